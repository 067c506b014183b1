package occam.core.cells;

import java.time.DayOfWeek;
import java.time.LocalDate;
import java.time.Month;
import java.time.YearMonth;
import java.time.temporal.IsoFields;
import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** A date as people write it, read in each order as days since 1970-01-01. A reading that is ruled out is NaN. */
public record DateText(double dayFirst, double monthFirst, double yearFirst) {
    private static final int SHORTEST = 6;
    private static final int LONGEST = 60;
    private static final String NAMES = "JAN FEB MAR APR MAY JUN JUL AUG SEP OCT NOV DEC MON TUE WED THU FRI SAT SUN";
    private static final double SECONDS_A_DAY = 86_400;

    /** Two-digit years run from 1969 to 2068, as in POSIX. */
    private static final int FIRST_SHORT_YEAR = 1969;

    /** Returns the date that a clean word spells, or null. */
    public static @Nullable DateText parse(String word) {
        if (word.length() < SHORTEST || word.length() > LONGEST || !Spelling.hasDigit(word)) {
            return null;
        }
        String text = Spelling.typewritten(word).toUpperCase(Locale.ROOT);
        if (!startsLikeDate(text)) {
            return null;
        }
        double time = 0;
        if (text.indexOf(':') >= 0) {
            Matcher timed = Grammar.TIMED.matcher(text);
            if (!timed.matches()) {
                return null;
            }
            text = timed.group(1);
            time = seconds(timed) / SECONDS_A_DAY;
        }
        DateText day = day(text);
        DateText moment = new DateText(day.dayFirst + time, day.monthFirst + time, day.yearFirst + time);
        return Double.isNaN(moment.dayFirst) && Double.isNaN(moment.monthFirst) && Double.isNaN(moment.yearFirst)
                ? null
                : moment;
    }

    /** Returns its reading in an order. Without one, that is NaN if the possible readings differ. */
    public double days(Notation.Order order) {
        return switch (order) {
            case DAY_FIRST -> dayFirst;
            case MONTH_FIRST -> monthFirst;
            case YEAR_FIRST -> yearFirst;
            case UNKNOWN ->
                days(List.of(Notation.Order.DAY_FIRST, Notation.Order.MONTH_FIRST, Notation.Order.YEAR_FIRST));
        };
    }

    /** Returns the reading on which those of the orders that allow it agree, or NaN. */
    public double days(List<Notation.Order> orders) {
        double days = Double.NaN;
        for (Notation.Order order : orders) {
            double reading = days(order);
            if (reading < days || reading > days) {
                return Double.NaN;
            }
            days = Double.isNaN(reading) ? days : reading;
        }
        return days;
    }

    /** Returns whether the order makes a difference. */
    public boolean needsOrder() {
        return dayFirst != monthFirst || dayFirst != yearFirst;
    }

    /** Spares most labels the patterns. */
    private static boolean startsLikeDate(String text) {
        return Character.isDigit(text.charAt(0)) || text.charAt(0) == 'Q' || NAMES.contains(text.substring(0, 3));
    }

    private static DateText day(String text) {
        Matcher numeric = Grammar.NUMERIC.matcher(text);
        if (numeric.matches()) {
            String first = numeric.group(1);
            String second = numeric.group(3);
            String third = numeric.group(4);
            // 1.2.10 is a version or a section.
            boolean dotted = numeric.group(2).equals(".") && third.length() == 2;
            if (dotted && (first.length() == 1 || second.length() == 1)) {
                return always(Double.NaN);
            }
            return new DateText(days(third, second, first), days(third, first, second), days(first, second, third));
        }
        for (Form form : Grammar.FORMS) {
            Matcher parts = form.pattern().matcher(text);
            if (parts.matches()) {
                return always(days(parts.group("y"), parts.group("m"), form.hasDay() ? parts.group("d") : "1"));
            }
        }
        Matcher week = Grammar.WEEK.matcher(text);
        return always(
                week.matches() ? monday(Integer.parseInt(week.group(1)), Integer.parseInt(week.group(2))) : Double.NaN);
    }

    /** In ISO 8601 the first week of a year is the one that holds 4 January. */
    private static double monday(int year, int week) {
        LocalDate day = LocalDate.of(year, 1, 4).with(DayOfWeek.MONDAY).plusWeeks(week - 1L);
        return day.get(IsoFields.WEEK_BASED_YEAR) == year ? (double) day.toEpochDay() : Double.NaN;
    }

    private static DateText always(double days) {
        return new DateText(days, days, days);
    }

    private static double days(String yearText, String monthText, String dayText) {
        int written = Integer.parseInt(yearText);
        int year = yearText.length() == 2 ? FIRST_SHORT_YEAR + Math.floorMod(written - FIRST_SHORT_YEAR, 100) : written;
        int month = month(monthText);
        int day = Integer.parseInt(dayText);
        boolean valid = yearText.length() >= 2
                && month >= 1
                && month <= 12
                && YearMonth.of(year, month).isValidDay(day);
        return valid ? (double) LocalDate.of(year, month, day).toEpochDay() : Double.NaN;
    }

    /** Reads a month's number, its English name or a quarter, which stands for its first month; or gives 0. */
    private static int month(String text) {
        if (Character.isDigit(text.charAt(text.length() - 1))) {
            return text.charAt(0) == 'Q' ? 3 * Integer.parseInt(text.substring(1)) - 2 : Integer.parseInt(text);
        }
        for (Month month : Month.values()) {
            if (month.name().startsWith(text)) {
                return month.getValue();
            }
        }
        return 0;
    }

    /** Returns the seconds since midnight in UTC, or NaN. A time without an offset is taken as UTC. */
    private static double seconds(Matcher timed) {
        double hour = number(timed.group("hour"));
        double minute = number(timed.group("minute"));
        double second = number(timed.group("second"));
        String half = timed.group("half");
        if (hour > (half == null ? 24 : 12) || minute >= 60 || second >= 61) {
            return Double.NaN;
        }
        if (half != null) {
            hour = hour % 12 + (half.equals("P") ? 12 : 0);
        }
        double offset = 60 * number(timed.group("offsetHours")) + number(timed.group("offsetMinutes"));
        return 60 * (60 * hour + minute - ("-".equals(timed.group("sign")) ? -offset : offset)) + second;
    }

    private static double number(@Nullable String digits) {
        return digits == null ? 0 : Double.parseDouble(digits.replace(',', '.'));
    }

    /** A spelling that has one reading. */
    private record Form(Pattern pattern, boolean hasDay) {
        static Form of(String pattern) {
            return new Form(Pattern.compile(pattern), pattern.contains("<d>"));
        }
    }

    /** Compiled only once a cell could be a date. */
    private static final class Grammar {
        static final Pattern TIMED = Pattern.compile("(.+?)(?:T|,? +)(?<hour>\\d\\d?):(?<minute>\\d\\d)"
                + "(?::(?<second>\\d\\d(?:[.,]\\d+)?))? ?(?:(?<half>[AP])\\.?M\\.?)? ?(?:Z|UTC|GMT)?"
                + "(?:(?<sign>[-+])(?<offsetHours>\\d\\d)(?::?(?<offsetMinutes>\\d\\d))?)?");
        static final Pattern NUMERIC = Pattern.compile("(\\d\\d?)([-/.]) ?(\\d\\d?)\\2 ?(\\d{4}|\\d\\d)");

        static final Pattern WEEK = Pattern.compile("([12]\\d{3})-?W(\\d\\d)");

        private static final String WEEKDAY = "(?:(?:MON|TUE|WED|THU|FRI|SAT|SUN)[A-Z]*\\.?,? )?";
        private static final String DAY = "(?<d>\\d\\d?)(?:ST|ND|RD|TH|\\.)?";
        private static final String MONTH = "(?<m>[A-Z]{3,9})\\.?";
        private static final String YEAR = "(?<y>[12]\\d{3})";

        static final List<Form> FORMS = List.of(
                Form.of("(?<y>\\d{4})([-/.]) ?(?<m>\\d\\d?|[A-Z]{3,9})\\2 ?(?<d>\\d\\d?)\\.?"),
                Form.of(WEEKDAY + DAY + "[-/ ]?" + MONTH + "[-/, ]*(?<y>\\d{4}|\\d\\d)"),
                Form.of(WEEKDAY + MONTH + "[-/ ]" + DAY + "[-/, ]+(?<y>\\d{4}|\\d\\d)"),
                Form.of(YEAR + "(?<m>\\d\\d)(?<d>\\d\\d)"),
                Form.of(YEAR + "[年년] ?(?<m>\\d\\d?)[月월] ?(?<d>\\d\\d?)[日일]"),
                Form.of(YEAR + "[-/M](?<m>\\d\\d)"),
                Form.of(YEAR + "[- ]?(?<m>Q[1-4]|[A-Z]{3,9})"),
                Form.of("(?<m>Q[1-4]|[A-Z]{3,9}|\\d\\d?(?=/))[-/ ]" + YEAR));
    }
}
