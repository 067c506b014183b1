package occam.core.data;

import java.util.Arrays;
import java.util.Locale;
import java.util.Optional;
import java.util.function.DoubleUnaryOperator;
import java.util.stream.Stream;
import occam.core.InvalidInputException;
import occam.core.Words;
import occam.core.cells.Numeral;

/**
 * What makes times come round again.
 *
 * @param name {@code hour}, {@code weekday} or {@code month} of a date, or a period in the time's own units
 */
public record Cycle(String name) {
    /** Phases are rounded to this share of a unit, since a twelfth of a year has no exact decimal. */
    private static final double PHASES_A_UNIT = 1000;

    /** Checks the name, and spells it in one way. */
    public Cycle {
        Numeral period = Numeral.parse(name);
        if (period == null ? part(name).isEmpty() : !(period.value() > 0 && Double.isFinite(period.value()))) {
            throw new InvalidInputException(
                    "A season's cycle is hour, weekday, month or a positive period, not \"%s\". Write it as in --noise season:date/month or season:t/12.",
                    name);
        }
        name = period == null ? name.toLowerCase(Locale.ROOT) : Words.spelling(period.value());
    }

    private static Optional<DatePart> part(String name) {
        return Stream.of(DatePart.values())
                .filter(part -> part.name().equalsIgnoreCase(name))
                .findAny();
    }

    /** Returns whether it is a part of a date. */
    public boolean needsDates() {
        return part(name).isPresent();
    }

    /** Returns where in the cycle each time lies. NaN stays NaN, and a missing date keeps its key. */
    public double[] phases(double... times) {
        long length = Math.max(1, Math.round(period() * PHASES_A_UNIT));
        DoubleUnaryOperator phase = part(name)
                .<DoubleUnaryOperator>map(part -> days -> DatePart.isDay(days) ? part.of(days) : days)
                .orElse(time -> Double.isNaN(time)
                        ? time
                        : Math.floorMod(Math.round(time * PHASES_A_UNIT), length) / PHASES_A_UNIT);
        return Arrays.stream(times).map(phase).toArray();
    }

    /** Returns the time in which it comes round, which for a date is in days. */
    public double period() {
        return part(name).map(part -> part.period).orElseGet(() -> Double.parseDouble(name));
    }
}
