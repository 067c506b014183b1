package occam.core.glm;

import java.io.Serializable;
import java.util.List;
import java.util.Map;
import occam.core.Execution;
import occam.core.fit.noise.Hyperparameter;
import occam.core.linalg.Dense;
import occam.core.linalg.Vector;
import occam.core.stats.CrossProducts;
import occam.core.stats.Statistics;

/**
 * All that a family's analysis asks of the rows. They may be anywhere: a cluster keeps {@link RowBlock}s on its executors,
 * maps a {@link Summand} over them and adds the results. It is called from many threads.
 */
public interface Observations {
    /** Some numbers that add up over rows. */
    @FunctionalInterface
    interface Summand extends Serializable {
        /** Returns the sums over one block, in a new array whose length does not depend on the block. */
        double[] over(RowBlock rows);
    }

    /** Returns the cross-products under the rows' own weights, from which the blocks were centred. */
    CrossProducts products();

    /**
     * Adds up a summand over all the blocks, in a fixed order.
     *
     * @param workARow about how many multiplications a row takes
     */
    double[] total(Summand summand, double workARow);

    /** Returns the cross-products of one of the {@link Working} regressions. */
    default CrossProducts products(Working working) {
        int size = products().layout().width() + 1;
        double[] sums = total(
                block -> {
                    Statistics own = Statistics.weighted(working.rows(block), Working.WEIGHT, Execution.SERIAL);
                    double[] packed = new double[Derivatives.length(size)];
                    packed[0] = own.meanWeight() * own.totalWeight();
                    for (int i = 0; i < size; i++) {
                        packed[1 + i] = packed[0] * own.mean(i);
                        for (int j = 0; j <= i; j++) {
                            packed[1 + size + Dense.pair(i, j)] = own.meanWeight() * own.uncentred(i, j);
                        }
                    }
                    return packed;
                },
                size * (size / 4.0));
        return Statistics.ofSums(
                working.layout(),
                products().rows(),
                sums[0],
                0,
                Vector.tabulate(size, i -> sums[1 + i] / sums[0]),
                (i, j) -> sums[1 + size + Dense.pair(i, j)] - sums[1 + i] * sums[1 + j] / sums[0]);
    }

    /** Returns what {@link Tuning} may move in their noise, besides the dispersion. */
    default List<Hyperparameter> hyperparameters() {
        return List.of();
    }

    /** Returns the rows under other values of those, for fits that start near a point. */
    default Observations with(double[] theta, Point near) {
        return this;
    }

    /** Returns those as the user is told them, by name. */
    default Map<String, Double> parameters() {
        return Map.of();
    }

    /** Returns the log likelihood's derivatives at a point, along every column. */
    default Derivatives expand(Point point) {
        return point.derivatives(this, products().layout().allColumns());
    }

    /** Returns the log likelihood's derivatives at a point, along its own columns. */
    default Derivatives at(Point point) {
        return point.derivatives(this, point.columns);
    }

    /** Returns what the user should know about how the rows were taken. */
    default List<String> notes() {
        return List.of();
    }

    /** Returns a point with any parameters that each model has in its likelihood at their peak. */
    default Point settled(Point point) {
        return point;
    }
}
