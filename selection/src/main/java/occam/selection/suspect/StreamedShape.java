package occam.selection.suspect;

import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import occam.core.data.Dataset;
import occam.core.data.Layout;
import occam.core.stats.CrossProducts;
import occam.core.stats.ShapedProducts;
import occam.core.stats.Statistics;
import occam.selection.check.Scan;

/** The cross-products of a long table under serial or uneven noise, in one pass. Each batch starts the series afresh, which costs one pair of neighbours in thousands. */
public final class StreamedShape {
    private StreamedShape() {}

    /** Takes forms that {@link Suspect#streams}, and their hyperparameters. */
    public static CrossProducts products(Scan scan, List<Suspect> suspects, Map<String, Double> parameters) {
        CrossProducts plain = scan.products();
        int ones = plain.layout().width() + 1;
        double rho = parameters.getOrDefault("rho", 0.0);
        Layout wider = Layout.numbered(ones);
        Statistics white = Statistics.of(
                scan.design().mapped(wider, batch -> {
                    double[] roots =
                            Arrays.stream(scan.weights(batch)).map(Math::sqrt).toArray();
                    suspects.stream()
                            .flatMap(suspect -> suspect.axes().stream())
                            .forEach(axis -> {
                                double slope = parameters.getOrDefault("slope[" + axis.name() + "]", 0.0);
                                double[] scores = axis.values().apply(batch);
                                Arrays.setAll(roots, i -> roots[i] * Math.exp(-slope * scores[i] / 2));
                            });
                    double[][] columns = new double[ones + 1][];
                    Arrays.setAll(
                            columns,
                            j -> innovations(
                                    j == ones ? roots.clone() : scaled(batch.column(j), plain.mean(j), roots), rho));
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

    private static double[] scaled(double[] column, double mean, double[] roots) {
        double[] scaled = new double[column.length];
        Arrays.setAll(scaled, i -> (column[i] - mean) * roots[i]);
        return scaled;
    }

    private static double[] innovations(double[] values, double rho) {
        double scale = 1 / Math.sqrt((1 - rho) * (1 + rho));
        for (int i = values.length - 1; i > 0; i--) {
            values[i] = (values[i] - rho * values[i - 1]) * scale;
        }
        return values;
    }
}
