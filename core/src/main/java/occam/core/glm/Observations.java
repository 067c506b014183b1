package occam.core.glm;

import java.io.Serializable;
import java.util.stream.IntStream;
import occam.core.stats.CrossProducts;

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

    /** Returns the log likelihood's derivatives at a point, along every column. */
    default Derivatives expand(Point point) {
        return point.derivatives(
                this, IntStream.rangeClosed(0, products().layout().width()).toArray());
    }
}
