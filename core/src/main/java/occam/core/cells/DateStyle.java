package occam.core.cells;

import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.format.DateTimeFormatter;
import java.time.temporal.ChronoUnit;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Stream;

/**
 * How a column's dates were written, so that results can be written in the same way: 1972Q3, and not 1972-07-01.
 *
 * @param pattern as {@link DateTimeFormatter} reads it
 */
public record DateStyle(String pattern) {
    /** Dates as 1972-07-01, for a column whose own style is not known. */
    public static final DateStyle ISO = new DateStyle("uuuu-MM-dd");

    private static final double MILLIS_A_DAY = 86_400_000;

    /** The fields that a date may be written with. Of two that fit every cell, the earlier is taken. */
    private static final List<String> FIELDS =
            List.of("uuuu", "uuuuMMdd", "MM", "dd", "M", "d", "uu", "MMM", "MMMM", "EEE", "EEEE");

    /** Returns the style that writes each of these days as its cell has it. A time of day, or any mixture, gives {@link #ISO}. */
    public static DateStyle of(Map<String, Double> daysByCell) {
        return daysByCell.entrySet().stream().findFirst().stream()
                .flatMap(first ->
                        patterns(first.getKey(), moment(first.getValue()).toLocalDate()))
                .sorted(Comparator.comparing(DateStyle::padsOnlyOne))
                .map(DateStyle::new)
                .filter(style -> daysByCell.entrySet().stream()
                        .allMatch(cell -> style.write(cell.getValue()).equalsIgnoreCase(cell.getKey())))
                .findFirst()
                .orElse(ISO);
    }

    /** Whoever writes March as 3 writes the third as 3, though no cell may show it. */
    private static boolean padsOnlyOne(String pattern) {
        List<String> fields = List.of(pattern.split("[^Md]+", -1));
        return (fields.contains("M") && fields.contains("dd")) || (fields.contains("MM") && fields.contains("d"));
    }

    /** Returns every pattern that writes the date as this text. */
    private static Stream<String> patterns(String text, LocalDate date) {
        List<String> patterns = List.of("");
        String before = "";
        for (String token :
                text.split("(?<=\\d)(?=\\D)|(?<=\\D)(?=\\d)|(?<=[A-Za-z])(?![A-Za-z])|(?<![A-Za-z])(?=[A-Za-z])", -1)) {
            List<String> fields =
                    before.equalsIgnoreCase("Q") ? List.of("Q") : before.equalsIgnoreCase("W") ? List.of("ww") : FIELDS;
            List<String> fitting = text.matches("\\d{4}-?[Ww]\\d\\d") && token.length() == 4
                    ? List.of("YYYY")
                    : fields.stream()
                            .filter(field -> formatter(field).format(date).equalsIgnoreCase(token))
                            .toList();
            List<String> options = !fitting.isEmpty()
                    ? fitting
                    : List.of(token.matches("[-/., ]*") ? token : "'" + token.replace("'", "''") + "'");
            patterns = patterns.stream()
                    .flatMap(start -> options.stream().map(option -> start + option))
                    .limit(1000)
                    .toList();
            before = token;
        }
        // Two literals in a row would read as one with an apostrophe in it.
        return patterns.stream().map(pattern -> pattern.replace("''", ""));
    }

    /** Writes days since 1970-01-01, with the time of day if there is one. */
    public String write(double days) {
        LocalDateTime time = moment(days);
        return time.toLocalTime().equals(LocalTime.MIDNIGHT)
                ? formatter(pattern).format(time)
                : time.toString();
    }

    /** Returns about how many days apart two dates must be to be written differently. */
    public int leastDays() {
        String fields = pattern.replaceAll("'[^']*'", "");
        return fields.contains("d") ? 0 : fields.contains("w") ? 7 : fields.contains("Q") ? 90 : 30;
    }

    private static LocalDateTime moment(double days) {
        return LocalDate.EPOCH.atStartOfDay().plus(Math.round(days * MILLIS_A_DAY), ChronoUnit.MILLIS);
    }

    /** Names are English, and weeks those of ISO 8601. */
    private static DateTimeFormatter formatter(String pattern) {
        return DateTimeFormatter.ofPattern(
                pattern, pattern.contains("ww") || pattern.equals("YYYY") ? Locale.UK : Locale.US);
    }
}
