package occam.parquet;

import java.time.Instant;
import java.time.LocalDate;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.function.LongFunction;
import occam.core.InvalidInputException;

/** The periods of pandas, which are stored as a count from the one around 1 January 1970, a Thursday. */
final class Periods {
    private static final List<String> MONTHS = List.of("JAN FEB MAR APR MAY JUN JUL AUG SEP OCT NOV DEC".split(" "));
    private static final List<String> DAYS = List.of("SUN MON TUE WED THU FRI SAT".split(" "));
    private static final LocalDate FIRST_MONDAY = LocalDate.of(1969, 12, 29);

    private Periods() {}

    /**
     * Returns what gives a period's start or, for years, the year.
     *
     * @param frequency such as {@code M}, {@code 15min}, or {@code Q-MAR} for the quarters of a year that ends in March
     */
    static LongFunction<Object> starts(String column, String frequency) {
        String[] parts = frequency.replaceFirst("^\\d+", "").split("-", -1); // a multiple is counted in single units
        String end = parts[parts.length - 1];
        return switch (parts[0]) {
            case "Y", "A" -> count -> LocalDate.EPOCH.getYear() + count;
            case "Q" -> count -> LocalDate.EPOCH.plusMonths(3 * count + MONTHS.indexOf(end) - 11);
            case "M" -> LocalDate.EPOCH::plusMonths;
            case "W" -> count -> FIRST_MONDAY.plusWeeks(count - 1).plusDays(DAYS.indexOf(end));
            case "B" ->
                count -> FIRST_MONDAY.plusWeeks(Math.floorDiv(count + 3, 5)).plusDays(Math.floorMod(count + 3, 5));
            case "D" -> LocalDate::ofEpochDay;
            case "h", "H" -> moments(ChronoUnit.HOURS);
            case "min", "T" -> moments(ChronoUnit.MINUTES);
            case "s", "S" -> moments(ChronoUnit.SECONDS);
            case "ms", "L" -> moments(ChronoUnit.MILLIS);
            case "us", "U" -> moments(ChronoUnit.MICROS);
            case "ns", "N" -> moments(ChronoUnit.NANOS);
            default ->
                throw new InvalidInputException(
                        "Column \"%s\" holds periods of the unknown frequency \"%s\". Convert it with to_timestamp() in pandas.",
                        column, frequency);
        };
    }

    private static LongFunction<Object> moments(ChronoUnit unit) {
        return count -> Instant.EPOCH.plus(count, unit);
    }
}
