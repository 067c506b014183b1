package occam.core.data;

import java.time.LocalDate;

/** A part of a date that comes round again. */
public enum DatePart {
    /** The hour of the day. */
    HOUR(1),
    /** The day of the week. */
    WEEKDAY(7),
    /** The month of the year. */
    MONTH(365.2425);

    private static final int SECONDS_A_DAY = 86_400;

    /** The days in which it does so. */
    final double period;

    DatePart(double period) {
        this.period = period;
    }

    /** Returns the level of a date. It is rounded to the second, since a whole hour is no exact share of a day. */
    public int of(double days) {
        long seconds = Math.round(days * SECONDS_A_DAY);
        long day = Math.floorDiv(seconds, SECONDS_A_DAY);
        // The calendar repeats every 146,097 days, which keeps any number within the years that a date can have.
        LocalDate date = LocalDate.ofEpochDay(day % 146_097);
        return switch (this) {
            case HOUR -> Math.floorMod(seconds, SECONDS_A_DAY) / 3600;
            case WEEKDAY -> date.getDayOfWeek().getValue();
            case MONTH -> date.getMonthValue();
        };
    }

    /** A missing date that must be kept has a key far beyond any day, so that its row is on its own. */
    public static boolean isDay(double key) {
        return Math.abs(key) < 1e7;
    }
}
