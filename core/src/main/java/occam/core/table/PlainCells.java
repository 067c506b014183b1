package occam.core.table;

import java.math.BigDecimal;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.time.format.DateTimeParseException;
import java.util.Locale;

/** Reads text that a program handed over: numbers as Java prints them, and ISO dates. Files allow many more spellings. */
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

    /** Returns the message for a cell that is not of its column's type, in a row counted from 0. */
    public static String unreadable(Column column, long row, String text) {
        return String.format(
                Locale.ROOT,
                "Column \"%s\", data row %d: \"%s\" is not a %s. Correct it or remove the row.",
                column.name(),
                row + 1,
                text,
                column.type() == Column.Type.DATE ? "date such as 2024-01-31" : "finite number");
    }
}
