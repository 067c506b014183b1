package occam.core.fit.prior;

import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import occam.core.fit.prior.Frame.Feature;
import occam.core.linalg.Dense;
import occam.core.linalg.Matrix;
import occam.core.linalg.Vector;
import occam.core.predict.LinearPosterior;
import occam.core.predict.LinearPredictor;
import occam.core.predict.LowRankPosterior;
import occam.core.stats.CrossProducts;

/**
 * A posterior of the reduced regression, put back in the user's units with its flat terms. Entry 0 is the fitted value
 * at the centre. Given the other weights w, the forced ones are N(regression of y − Xw on them, (βFᵀF)⁻¹).
 */
public final class Assembly {
    /** Up to this many weights a covariance is formed in full, whatever its rank. */
    private static final int ALWAYS_DENSE = 100;

    private final Reduced data;
    private final double beta;
    private final int[] included;
    private final int[] columns;
    private final List<Integer> columnList;
    private final Vector centres;
    private final int[] forcedAt;
    private final double[][] onForced;
    private final double[] mean;
    private final Covariance covariance;

    /** Takes the mean and covariance of the scaled weights, less their prior mean. */
    public Assembly(Reduced data, Vector scaledMean, Covariance scaled, double beta) {
        this.data = data;
        this.beta = beta;
        Frame frame = data.frame();
        included = IntStream.range(0, data.size())
                .filter(j -> feature(j).priorMean() != 0 || scaledMean.get(j) != 0 || scaled.varies(j))
                .toArray();
        columns = frame.with(Arrays.stream(included).mapToObj(this::feature).toList())
                .columns();
        columnList = Arrays.stream(columns).boxed().toList();
        centres = Vector.tabulate(columns.length, j -> centre(columns[j]));
        forcedAt = frame.forced().stream().mapToInt(this::position).toArray();
        onForced = new double[data.size()][];
        Arrays.stream(included).forEach(j -> onForced[j] = data.onForced(j));
        mean = mean(scaledMean);
        covariance = covariance(scaled);
    }

    public int[] columns() {
        return columns;
    }

    /** Returns where a column's weight stands, or 0 or less if the model leaves it out. */
    public int position(int column) {
        return Arrays.binarySearch(columns, column) + 1;
    }

    public double centre(int column) {
        return data.frame().intercept() ? data.products().mean(column) : 0;
    }

    public double[] mean() {
        return mean;
    }

    public Covariance covariance() {
        return covariance;
    }

    /** Returns the normal posterior, in whichever form is smaller. */
    public LinearPredictor predictor() {
        if (columns.length <= Math.max(ALWAYS_DENSE, 2 * covariance.core().length)) {
            return dense(Double.POSITIVE_INFINITY);
        }
        return new LowRankPosterior(
                columnList,
                centres,
                Vector.of(mean),
                Vector.of(covariance.diagonal()),
                Matrix.ofRows(covariance.directions()),
                Matrix.ofRows(covariance.core()),
                1 / beta);
    }

    public LinearPosterior dense(double degreesOfFreedom) {
        return new LinearPosterior(
                columnList, centres, Vector.of(mean), Matrix.ofRows(covariance.dense()), 1 / beta, degreesOfFreedom);
    }

    private Feature feature(int j) {
        return data.frame().features().get(j);
    }

    private double[] mean(Vector scaledMean) {
        double[] weights = unscaled(Dense.tabulate(
                data.size(),
                j -> scaledMean.get(j) + feature(j).priorMean() * feature(j).scale()));
        weights[0] = centre(data.products().layout().width());
        double[] alone = data.onForced(data.size());
        for (int f = 0; f < alone.length; f++) {
            weights[forcedAt[f]] += alone[f];
        }
        return weights;
    }

    /** Returns how all the weights move when the scaled ones do. */
    private double[] unscaled(double[] direction) {
        double[] moved = new double[columns.length + 1];
        for (int j : included) {
            if (direction[j] != 0) {
                double weight = direction[j] / feature(j).scale();
                moved[position(feature(j).column())] = weight;
                for (int f = 0; f < forcedAt.length; f++) {
                    moved[forcedAt[f]] -= weight * onForced[j][f];
                }
            }
        }
        return moved;
    }

    /**
     * After the scaled directions come two for each forced column: its own axis, and its covariance with the weights
     * that the diagonal part gives.
     */
    private Covariance covariance(Covariance scaled) {
        int rank = scaled.core().length;
        int forced = forcedAt.length;
        CrossProducts products = data.products();
        double[] diagonal = new double[columns.length + 1];
        double[][] directions = new double[rank + 2 * forced][];
        double[][] core = new double[directions.length][directions.length];
        diagonal[0] = data.frame().intercept() ? 1 / (beta * products.totalWeight()) : 0;
        for (int r = 0; r < directions.length; r++) {
            directions[r] = r < rank ? unscaled(scaled.directions()[r]) : new double[diagonal.length];
        }
        for (int r = 0; r < rank; r++) {
            System.arraycopy(scaled.core()[r], 0, core[r], 0, rank);
        }
        double[][] own = data.flat().inverse();
        for (double[] row : own) {
            Dense.scale(row, 1 / beta);
        }
        for (int j : included) {
            int at = position(feature(j).column());
            diagonal[at] =
                    scaled.diagonal()[j] / feature(j).scale() / feature(j).scale();
            for (int f = 0; f < forced; f++) {
                directions[rank + forced + f][at] = -diagonal[at] * onForced[j][f];
                Dense.addScaled(own[f], diagonal[at] * onForced[j][f], onForced[j], forced);
            }
        }
        for (int f = 0; f < forced; f++) {
            directions[rank + f][forcedAt[f]] = 1;
            System.arraycopy(own[f], 0, core[rank + f], rank, forced);
            core[rank + f][rank + forced + f] = 1;
            core[rank + forced + f][rank + f] = 1;
        }
        return new Covariance(diagonal, directions, core);
    }
}
