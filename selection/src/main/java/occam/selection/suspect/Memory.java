package occam.selection.suspect;

import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.function.IntPredicate;
import java.util.function.IntToDoubleFunction;
import java.util.stream.IntStream;
import occam.core.linalg.Dense;
import occam.core.linalg.Vector;

/**
 * About the log likelihood that values gain from being forecast by the ones before them in their series.
 *
 * @param ofLast by the last one alone, as under AR(1) noise
 * @param ofMany by the best fading average of them, which does better where independent noise lies on top
 * @param rises whether they then go with the ones before, and not against them
 */
record Memory(double ofLast, double ofMany, boolean rises) {

    /** The shares of an average that are left after a step. */
    private static final double[] FADES = {0, 0.3, 0.55, 0.8, 0.92};

    /** If the steps of a feature and of the errors both correlate by less, a slope's variance is understated by under a fifth. */
    private static final double SMOOTH = 0.3;

    /**
     * Weighs each output.
     *
     * @param order the rows in order of time
     * @param previous by row, the one before it in its series, or −1
     * @param bias the correlation that the values would have without any memory
     */
    static Memory of(List<double[]> outputs, int[] order, int[] previous, double bias) {
        double[] gains = new double[FADES.length];
        double together = 0;
        for (int f = 0; f < gains.length; f++) {
            // How many values' worth the averages hold in all, each of which brings the bias.
            double weight = bias == 0
                    ? 0
                    : Arrays.stream(faded(Dense.ones(previous.length), order, previous, FADES[f]))
                            .sum();
            for (double[] values : outputs) {
                double[] averages = faded(values, order, previous, FADES[f]);
                double pairs = 0;
                double products = 0;
                double own = 0;
                double others = 0;

                for (int row : order) {
                    if (previous[row] >= 0) {
                        pairs++;
                        products += values[row] * averages[row];
                        own += values[row] * values[row];
                        others += averages[row] * averages[row];
                    }
                }
                double correlation =
                        own * others > 0 ? (products - bias * weight * own / pairs) / Math.sqrt(own * others) : 0;
                gains[f] -= f > 0 && correlation < 0
                        ? 0
                        : pairs * Math.log1p(-Math.min(1 - 1e-9, correlation * correlation)) / 2;
                together += f == 0 ? correlation : 0;
            }
        }
        return new Memory(gains[0], Arrays.stream(gains).max().orElseThrow(), together > 0);
    }

    private static double[] faded(double[] values, int[] order, int[] previous, double fade) {
        double[] sums = new double[values.length];
        for (int row : order) {
            sums[row] = previous[row] < 0 ? 0 : values[previous[row]] + fade * sums[previous[row]];
        }
        return sums;
    }

    /** Returns what the best of those forecasts leaves of some values. */
    static double[] less(double[] values, int[] order, int[] previous) {
        return Arrays.stream(FADES)
                .mapToObj(fade -> {
                    double[] sums = faded(values, order, previous, fade);
                    double[] left = values.clone();
                    Dense.addScaled(
                            left,
                            -Vector.dot(values, sums, left.length) / (Dense.squares(sums) + Double.MIN_NORMAL),
                            sums,
                            left.length);
                    return left;
                })
                .min(Comparator.comparingDouble(Dense::squares))
                .orElseThrow();
    }

    /** Weighs one series, in which a row may be too far from the one before it. */
    static Memory of(List<double[]> outputs, int[] order, IntPredicate follows) {
        int[] previous = new int[order.length];
        for (int i = 0; i < order.length; i++) {
            previous[order[i]] = i > 0 && follows.test(i) ? order[i - 1] : -1;
        }
        return of(outputs, order, previous, 0);
    }

    /** Returns whether values change at most steps, both ways, and yet correlate by more than ½ with the ones before. */
    static boolean drifts(double[] values) {
        double mean = Vector.mean(values);
        double spread = 0;
        int rises = 0;
        int falls = 0;
        for (int i = 1; i < values.length; i++) {
            double step = values[i] - values[i - 1];
            spread += (values[i] - mean) * (values[i] - mean) - step * step;
            rises += step > 0 ? 1 : 0;
            falls += step < 0 ? 1 : 0;
        }
        return spread > 0 && rises > 0 && falls > 0 && 2 * (rises + falls) > values.length;
    }

    /** Returns whether a column's steps clearly go with the ones before them, as those of a running total or a moving average do. */
    static boolean isSmooth(double[] values, int[] previous) {
        int[] rows = IntStream.range(0, values.length)
                .filter(i -> previous[i] >= 0 && previous[previous[i]] >= 0)
                .toArray();
        IntToDoubleFunction step = i -> values[i] - values[previous[i]];
        double[] later = Dense.tabulate(rows.length, r -> step.applyAsDouble(rows[r]));
        double[] earlier = Dense.tabulate(rows.length, r -> step.applyAsDouble(previous[rows[r]]));
        return rows.length > 2
                && Vector.dot(Dense.unit(later), Dense.unit(earlier), rows.length)
                        > SMOOTH + 1 / Math.sqrt(rows.length);
    }

    /** Returns it with so much more gain. */
    Memory plus(double gain) {
        return new Memory(ofLast + gain, ofMany + gain, rises);
    }
}
