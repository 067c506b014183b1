package occam.selection.suspect;

import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import occam.core.data.Dataset;
import occam.core.data.Layout;
import occam.core.fit.noise.JointNoise;
import occam.core.stats.CrossProducts;
import occam.core.stats.ShapedProducts;
import occam.core.stats.Statistics;
import occam.selection.check.Scan;
import org.jspecify.annotations.Nullable;

/** The cross-products of a long table under serial or uneven noise, in one pass. Each batch starts the series afresh, which costs one pair of neighbours in thousands. */
public final class StreamedShape {
    private StreamedShape() {}

    /** Takes forms that {@link Suspect#streams}, and their hyperparameters. */
    public static CrossProducts products(Scan scan, List<Suspect> suspects, Map<String, Double> parameters) {
        CrossProducts plain = scan.products();
        int ones = plain.layout().width() + 1;
        Layout wider = Layout.numbered(ones);
        Statistics white = Statistics.of(
                scan.design().mapped(wider, batch -> {
                    double[] weights = scan.weights(batch);
                    suspects.stream()
                            .flatMap(suspect -> suspect.axes().stream())
                            .forEach(axis -> {
                                double slope = parameters.getOrDefault("slope[" + axis.name() + "]", 0.0);
                                double[] scores = axis.values().apply(batch);
                                Arrays.setAll(weights, i -> weights[i] * Math.exp(-slope * scores[i]));
                            });
                    Filter filter = new Filter(
                            weights,
                            parameters.getOrDefault("rho", 0.0),
                            parameters.get("share[" + JointNoise.ROW + "]"));
                    double[][] columns = new double[ones + 1][];
                    Arrays.setAll(
                            columns,
                            j -> j == ones
                                    ? filter.innovations(new double[batch.size()], -1)
                                    : filter.innovations(batch.column(j), plain.mean(j)));
                    return Dataset.wrap(wider, columns, new long[batch.size()]);
                }),
                scan.execution());
        double total = white.uncentred(ones, ones);
        return new ShapedProducts(
                plain.layout(),
                plain.rows(),
                total,
                0,
                IntStream.range(0, ones).toArray(),
                j -> plain.mean(j) + white.uncentred(ones, j) / total,
                (i, j) -> white.uncentred(i, j) - white.uncentred(ones, i) / total * white.uncentred(ones, j));
    }

    /** Kalman's filter for the noise aᵢ + eᵢ/√wᵢ, where a is AR(1) and the independent e has a share of the variance. Without e it is aᵢ/√wᵢ. */
    private static final class Filter {
        private final double rho;
        private final double[] roots;
        private final double[] gains;
        private final double[] scales;

        Filter(double[] weights, double rho, @Nullable Double nugget) {
            double share = nugget == null ? 0 : nugget;
            this.rho = rho;
            roots = Arrays.stream(weights)
                    .map(weight -> nugget == null ? Math.sqrt(weight) : 1)
                    .toArray();
            gains = new double[weights.length];
            scales = new double[weights.length];
            double unknown = 1 - share;
            for (int i = 0; i < gains.length; i++) {
                double variance = unknown + share / weights[i];
                gains[i] = unknown / variance;
                scales[i] = 1 / Math.sqrt(variance);
                unknown = rho * rho * unknown * (1 - gains[i]) + (1 - rho) * (1 + rho) * (1 - share);
            }
        }

        double[] innovations(double[] column, double mean) {
            double[] innovations = new double[column.length];
            double state = 0;
            for (int i = 0; i < column.length; i++) {
                double surprise = (column[i] - mean) * roots[i] - state;
                innovations[i] = surprise * scales[i];
                state = rho * (state + gains[i] * surprise);
            }
            return innovations;
        }
    }
}
