package occam.core.table;

import java.math.BigDecimal;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.time.format.DateTimeParseException;
import java.util.Arrays;
import java.util.Locale;
import occam.core.Words;
import occam.core.cells.DateText;
import occam.core.cells.Notation;
import occam.core.cells.Numeral;
import occam.core.cells.Spelling;
import org.jspecify.annotations.Nullable;

/** Reads text that a program handed over: numbers as Java prints them, and ISO dates. A model also reads what is written as in its training file. */
public final class PlainCells {
    static final double SECONDS_A_DAY = 86_400;

    private PlainCells() {}

    /** Returns the finite number, or the date in days since 1970-01-01, or NaN if the text is not one. */
    public static double parse(Column.Type type, String text) {
        try {
            if (type != Column.Type.DATE) {
                double number = new BigDecimal(text).doubleValue();
                return Double.isFinite(number) ? number : Double.NaN;
            }
            return text.indexOf('T') < 0
                    ? (double) LocalDate.parse(text).toEpochDay()
                    : LocalDateTime.parse(text).toEpochSecond(ZoneOffset.UTC) / SECONDS_A_DAY;
        } catch (NumberFormatException | DateTimeParseException e) {
            return Double.NaN;
        }
    }

    /** Reads text as in training, if it is known how that was written. NaN is also for text that contradicts it. */
    public static double parse(Column.Type type, String text, @Nullable Notation trained) {
        double plain = parse(type, text);
        if (trained == null) {
            return plain;
        }
        if (type == Column.Type.DATE) {
            DateText date = Double.isNaN(plain) ? DateText.parse(Spelling.clean(text)) : null;
            return date == null ? plain : date.days(trained.order());
        }
        Numeral numeral = Double.isNaN(plain) || trained.mark() == Notation.Mark.COMMA
                ? Numeral.parse(Spelling.clean(text))
                : null;
        double value = numeral == null ? plain : valueOf(numeral, trained.mark());
        return trained.admits(numeral == null ? "" : numeral.unit(), value) ? value : Double.NaN;
    }

    /** Returns whether text that {@link #parse} cannot read is a gap, as cells of another kind were in training. */
    public static boolean isGap(Column.Type type, String text, @Nullable Notation trained) {
        String word = Spelling.clean(text);
        return trained != null
                && trained.strays()
                && !word.endsWith("Infinity")
                && (type == Column.Type.DATE ? DateText.parse(word) : Numeral.parse(word)) == null;
    }

    /** A point that cannot group thousands is Java's own decimal mark, whatever training had. */
    private static double valueOf(Numeral numeral, Notation.Mark mark) {
        return switch (mark) {
            case POINT -> numeral.withPoint();
            case COMMA -> Double.isNaN(numeral.withComma()) ? numeral.withPoint() : numeral.withComma();
            case UNKNOWN ->
                Math.abs(numeral.withPoint()) > Math.abs(numeral.withComma()) ? Double.NaN : numeral.withPoint();
        };
    }

    /** Returns the message for a cell that could not be read, in a row counted from 0. */
    public static String unreadable(Column column, long row, String text, @Nullable Notation trained) {
        return message(column, row, text, problem(column.type(), Spelling.clean(text), trained));
    }

    static String message(Column column, long row, String text, String problem) {
        return String.format(
                Locale.ROOT, "Column \"%s\", data row %d: \"%s\" %s", column.name(), row + 1, text, problem);
    }

    private static String problem(Column.Type type, String word, @Nullable Notation trained) {
        if (type == Column.Type.DATE) {
            if (trained == null || DateText.parse(word) == null) {
                return "is not a date such as 2024-01-31. Correct it or remove the row.";
            }
            return (trained.order() == Notation.Order.UNKNOWN
                            ? "is an ambiguous date."
                            : "is not a " + trained.order() + " date, as those in training were.")
                    + " Write it like 2024-01-31.";
        }
        Numeral numeral = Numeral.parse(word);
        if (trained == null || numeral == null) {
            return "is not a finite number. Correct it or remove the row.";
        }
        return trained.admits(numeral.unit(), numeral.value())
                ? "has a comma that the training data does not explain. Write it like 1234.5."
                : trained.mismatch(numeral.unit());
    }

    /** Returns a column of numbers as {@link Cells} hold that type: as it is, or spelled. */
    public static Object as(Column.Type type, double[] numbers) {
        String missing = type == Column.Type.VERBATIM ? "" : null;
        return type.isNumeric()
                ? numbers
                : Arrays.stream(numbers)
                        .mapToObj(number -> Double.isNaN(number) ? missing : Words.spelling(number))
                        .toArray(String[]::new);
    }
}
