package occam.core.fit.noise;

import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.IntFunction;
import java.util.function.IntToDoubleFunction;
import occam.core.Execution;
import occam.core.data.Dataset;
import occam.core.linalg.Matrix;
import occam.core.linalg.Vector;
import occam.core.predict.LinearPredictor;
import occam.core.predict.NoiseLaw;
import occam.core.predict.SeenRows;
import occam.core.stats.ColumnProducts.Shape;
import occam.core.stats.CrossProducts;

/**
 * A form of B = βW(θ). It sees the weights only through the objective that it climbs, so it works with every form of A.
 * The parameters θ are on whatever scale suits its search.
 */
public interface NoiseForm {
    /**
     * Some rows may be so few that the weights can fit them whatever their targets. As their precision grows, the evidence
     * then tends to a limit, which it has reached once that precision is this many times m that of the other rows.
     */
    double SATURATED = 100;

    /** Returns the θ to start from, which holds the user's fixed values. */
    default double[] start() {
        return new double[0];
    }

    /** Returns how many hyperparameters the evidence chooses, besides β. */
    default int freeParameters() {
        return 0;
    }

    /** Returns whether there is a θ to search for. */
    default boolean searches() {
        return freeParameters() > 0;
    }

    /** Returns the cross-products of the columns and the target under W(θ). */
    CrossProducts products(double[] theta, int[] columns, Execution execution);

    /** Searches for the best θ, which the climb records, and returns whether the search converged. */
    default boolean maximise(Climb climb) {
        return LineSearch.climb(climb, grids());
    }

    /** Returns the hyperparameters under the names that users see and fix. */
    default Map<String, Double> describe(double[] theta, double beta) {
        return Map.of();
    }

    /** Returns the variances of any random effects and of what they leave, as standard deviations, with their correlations. */
    default Map<String, Double> deviations(double[] theta, double beta) {
        return Map.of();
    }

    /** Returns what a new row's noise is like, for models within these columns, of which one leads. */
    NoiseLaw law(double[] theta, int[] columns, LinearPredictor leading);

    /** Returns for each entry of θ some points to try, whose ends are its bounds, or none if it is not free. */
    default List<double[]> grids() {
        return List.of();
    }

    /** Returns the log density of θ's prior, up to a constant, for integrating it out. */
    default double logPrior(double[] theta) {
        return 0;
    }

    /** Returns W(θ), for a form that correlates the rows of a joint one. */
    default Shape shape(double[] theta) {
        return Shape.PLAIN;
    }

    /**
     * Rows less their absorbed effects.
     *
     * @param column gives a column's residuals
     * @param leverage gives the variance of a row's effects, times β
     */
    record Within(IntFunction<double[]> column, IntToDoubleFunction leverage) {}

    /** Returns what absorbed levels leave of the columns and the target under a diagonal W(θ), if there are any. */
    default Optional<Within> within(double[] theta, int[] columns) {
        return Optional.empty();
    }

    /** Returns what to add to the Gaussian log evidence under W(θ). */
    default double correction(double[] theta) {
        return 0;
    }

    /** Returns the diagonal of W(θ), if it is estimated row by row. */
    default Optional<Vector> rowWeights(double[] theta) {
        return Optional.empty();
    }

    /** Returns the data rows, counted from 1, that count for little, the least first. */
    default List<Long> outliers(double[] theta) {
        return List.of();
    }

    /** Returns what the user should know about this θ. */
    default List<String> warnings(double[] theta) {
        return List.of();
    }

    /** Returns {@code count} rows whose entries are given by data column, the target being column width. */
    static SeenRows seen(Dataset data, int[] columns, int count, Matrix.Entries entries) {
        int target = data.layout().width();
        return new SeenRows(
                Arrays.stream(columns).boxed().toList(),
                Matrix.tabulate(
                        count, columns.length + 1, (i, j) -> entries.get(i, j < columns.length ? columns[j] : target)));
    }

    /** Returns whether its products at each θ take some milliseconds to factor. */
    default boolean isSlow() {
        return false;
    }

    /** Returns θ as hyperparameters to fix, so that a joint form with more parts holds these. */
    default Map<String, Double> asFixed(double[] theta) {
        return Map.of();
    }
}
