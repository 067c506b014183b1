package occam.core.table;

import java.math.BigDecimal;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.time.format.DateTimeParseException;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.function.Consumer;
import occam.core.Words;
import occam.core.cells.DateText;
import occam.core.cells.Notation;
import occam.core.cells.Numeral;
import occam.core.cells.Spelling;
import org.jspecify.annotations.Nullable;

/**
 * Reads text that a program handed over: numbers as Java prints them, and ISO dates. A model also reads what is written
 * as in its training file.
 */
public final class PlainCells {
    static final double SECONDS_A_DAY = 86_400;
    static final String NO_NUMBER = "is not a finite number. Correct it or remove the row.";

    private PlainCells() {}

    /**
     * Returns the finite number, or the date in days since 1970-01-01. NaN is a gap, as cells of another kind were in
     * training, or a cell whose message went to {@code refusal}.
     *
     * @param row counting from 0
     * @param trained how training wrote the column, if that is known
     */
    public static double read(
            Column column, long row, @Nullable String text, @Nullable Notation trained, Consumer<String> refusal) {
        if (text == null) {
            return Double.NaN;
        }
        double plain = parse(column.type(), text);
        Consumer<String> refuse = problem -> refusal.accept(message(column.name(), row, text, problem));
        if (column.type() == Column.Type.DATE) {
            return Double.isNaN(plain) ? date(Spelling.clean(text), trained, refuse) : plain;
        }
        return number(Spelling.clean(text), plain, trained, refuse);
    }

    private static double parse(Column.Type type, String text) {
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

    private static double date(String word, @Nullable Notation trained, Consumer<String> refuse) {
        DateText date = DateText.parse(word);
        if (trained == null || date == null) {
            return stray(word, trained, "is not a date such as 2024-01-31. Correct it or remove the row.", refuse);
        }
        double days = date.days(trained.order());
        if (Double.isNaN(days)) {
            refuse.accept((trained.order() == Notation.Order.UNKNOWN
                            ? "is an ambiguous date."
                            : "is not a " + trained.order() + " date, as those in training were.")
                    + " Write it like 2024-01-31.");
        }
        return days;
    }

    private static double number(String word, double plain, @Nullable Notation trained, Consumer<String> refuse) {
        boolean isPlain = trained == null || (!Double.isNaN(plain) && trained.mark() != Notation.Mark.COMMA);
        Numeral numeral =
                Objects.requireNonNullElse(isPlain ? null : Numeral.parse(word), new Numeral(plain, plain, ""));
        if (Double.isNaN(numeral.value())) {
            return stray(word, trained, NO_NUMBER, refuse);
        }
        if (trained != null && !trained.admits(numeral.unit(), numeral.value())) {
            refuse.accept(trained.mismatch(numeral.unit()));
            return Double.NaN;
        }
        double value = trained == null ? plain : valueOf(numeral, trained.mark());
        if (Double.isNaN(value)) {
            refuse.accept("has a comma that the training data does not explain. Write it like 1234.5.");
        }
        return value;
    }

    private static double stray(String word, @Nullable Notation trained, String problem, Consumer<String> refuse) {
        if (trained == null || !trained.strays() || word.endsWith("Infinity")) {
            refuse.accept(problem);
        }
        return Double.NaN;
    }

    /** A point that cannot group thousands is Java's own decimal mark, whatever training had. */
    private static double valueOf(Numeral numeral, Notation.Mark mark) {
        return switch (mark) {
            case POINT -> numeral.withPoint();
            case COMMA -> Double.isNaN(numeral.withComma()) ? numeral.withPoint() : numeral.withComma();
            case UNKNOWN -> numeral.withLikelyPoint();
        };
    }

    static String message(String column, long row, String text, String problem) {
        return String.format(Locale.ROOT, "Column \"%s\", data row %d: \"%s\" %s", column, row + 1, text, problem);
    }

    /** Returns a column of numbers as {@link Cells} hold that type: as it is, or spelled. */
    public static Object as(Column.Type type, double[] numbers) {
        String missing = type == Column.Type.VERBATIM ? "" : null;
        Map<Double, String> spelled = new HashMap<>();
        return type.isNumeric()
                ? numbers
                : Arrays.stream(numbers)
                        .mapToObj(number ->
                                Double.isNaN(number) ? missing : spelled.computeIfAbsent(number, Words::spelling))
                        .toArray(String[]::new);
    }
}
