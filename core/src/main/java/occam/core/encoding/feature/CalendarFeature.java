package occam.core.encoding.feature;

import java.time.LocalDate;
import java.util.List;
import java.util.function.ToIntFunction;
import occam.core.InvalidInputException;
import occam.core.Saved;
import occam.core.Words;
import occam.core.data.Term;
import org.jspecify.annotations.Nullable;

/**
 * A date's hour, weekday or month, as a category whose first level is the baseline. An imputed date, or one at a level
 * that training hardly saw, takes the levels' shares.
 *
 * @param column the encoded column of days since 1970-01-01
 * @param part which of the three it is
 * @param levels hours from 0, weekdays from Monday as 1, or months from January as 1
 * @param shares each level's share of the training rows
 * @param fill what stands in for a missing date, if anything does
 */
@Saved("calendar")
public record CalendarFeature(
        String column,
        Part part,
        List<Integer> levels,
        @Saved.Share List<Double> shares,
        @Nullable Double fill) implements Feature {
    private static final int SECONDS_A_DAY = 86_400;

    /** A part of a date that comes round again. */
    public enum Part {
        /** The hour of the day. */
        HOUR,
        /** The day of the week. */
        WEEKDAY,
        /** The month of the year. */
        MONTH;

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
    }

    /** Checks that the sizes agree. */
    public CalendarFeature {
        levels = List.copyOf(levels);
        shares = List.copyOf(shares);
        if (levels.size() < 2 || shares.size() != levels.size()) {
            throw new InvalidInputException("A part of the date \"%s\" needs levels, and one share for each.", column);
        }
    }

    @Override
    public String name() {
        return Words.spelling(part) + "(" + column + ")";
    }

    @Override
    public Term term() {
        List<String> names =
                levels.stream().skip(1).map(level -> name() + "=" + level).toList();
        return new Term(name(), names, List.of(), levels.size() >= CategoricalFeature.MANY_LEVELS, names.size());
    }

    @Override
    public List<String> sources() {
        return List.of(column);
    }

    @Override
    public TermEncoder encoder(int first, ToIntFunction<String> placeOf) {
        return (cells, input, rows, encoded, unseen) -> {
            double[][] indicators = at(encoded[placeOf.applyAsInt(column)]);
            System.arraycopy(indicators, 0, encoded, first, indicators.length);
        };
    }

    /** Returns its columns for these dates. */
    public double[][] at(double[] days) {
        double[][] indicators = new double[levels.size() - 1][days.length];
        for (int i = 0; i < days.length; i++) {
            int level = fill != null && days[i] == fill ? -1 : levels.indexOf(part.of(days[i]));
            for (int c = 0; c < indicators.length; c++) {
                indicators[c][i] =
                        Double.isNaN(days[i]) ? Double.NaN : level < 0 ? shares.get(c + 1) : level == c + 1 ? 1 : 0;
            }
        }
        return indicators;
    }
}
