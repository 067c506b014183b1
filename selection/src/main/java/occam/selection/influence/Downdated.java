package occam.selection.influence;

import java.util.Arrays;
import java.util.Optional;
import java.util.stream.IntStream;
import occam.core.data.Dataset;
import occam.core.data.Layout;
import occam.core.linalg.Dense;
import occam.core.linalg.Vector;
import occam.core.stats.CrossProducts;

/** The cross-products of independent rows less those of a few of them, worked out as they are asked for. */
public final class Downdated implements CrossProducts {
    /** A column that keeps less of its sum of squares than this has lost too many digits to the subtraction. */
    private static final double LEAST_KEPT = 1e-3;

    private final CrossProducts all;
    private final double[] weights;

    /** By column, then by row left out: its distance from the mean of all rows. */
    private final double[][] distances;

    private final double[] sums;
    private final double left;

    private Downdated(CrossProducts all, Dataset gone, double[] weights) {
        this.all = all;
        this.weights = weights;
        this.distances =
                Dense.tabulate(gone.layout().width() + 1, gone.size(), (j, i) -> gone.column(j)[i] - all.mean(j));
        this.sums = Arrays.stream(distances)
                .mapToDouble(column -> Vector.dot(column, weights, weights.length))
                .toArray();
        this.left = all.totalWeight() - Arrays.stream(weights).sum();
    }

    /** Takes the rows to leave out, with their weights scaled as in the products. It is empty if they all but make up some column. */
    public static Optional<CrossProducts> of(CrossProducts all, Dataset gone, double[] weights) {
        Downdated rest = new Downdated(all, gone, weights);
        return IntStream.range(0, rest.sums.length).allMatch(j -> rest.centred(j, j) >= LEAST_KEPT * all.centred(j, j))
                ? Optional.of(rest)
                : Optional.empty();
    }

    @Override
    public Layout layout() {
        return all.layout();
    }

    @Override
    public long rows() {
        return all.rows() - weights.length;
    }

    @Override
    public double totalWeight() {
        return (double) rows();
    }

    @Override
    public double logNoiseDeterminant() {
        return all.logNoiseDeterminant()
                - Arrays.stream(weights).map(Math::log).sum()
                + totalWeight() * Math.log(totalWeight() / left);
    }

    @Override
    public double mean(int column) {
        return all.mean(column) - sums[column] / left;
    }

    @Override
    public double centred(int i, int j) {
        return less(all.centred(i, j), i, j);
    }

    @Override
    public double[] centred(int column) {
        double[] products = all.centred(column);
        Arrays.setAll(products, j -> less(products[j], column, j));
        return products;
    }

    /** The weights that are left are scaled to mean 1 again. */
    private double less(double product, int i, int j) {
        double gone = sums[i] * sums[j] / left;
        for (int row = 0; row < weights.length; row++) {
            gone += weights[row] * distances[i][row] * distances[j][row];
        }
        return (product - gone) * totalWeight() / left;
    }
}
