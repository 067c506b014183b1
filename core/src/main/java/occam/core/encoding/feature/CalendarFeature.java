package occam.core.encoding.feature;

import java.util.List;
import java.util.function.ToIntFunction;
import occam.core.InvalidInputException;
import occam.core.Saved;
import occam.core.Words;
import occam.core.data.DatePart;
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
        DatePart part,
        List<Integer> levels,
        @Saved.Share List<Double> shares,
        @Nullable Double fill) implements Feature {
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
