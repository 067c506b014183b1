package occam.core.glm;

import java.io.Serializable;
import java.util.List;

/** One family's log likelihood as a function of the linear predictors η. */
interface Likelihood extends Serializable {
    /** Returns how many linear predictors a row has. */
    default int outputs() {
        return 1;
    }

    /**
     * Returns the weighted log likelihood of some rows, without the terms that are free of η. It overwrites η with each row's
     * unweighted gradient.
     *
     * @param curvature receives minus the second derivative for each pair of outputs d ≤ c, at c(c + 1)/2 + d
     */
    double weigh(RowBlock rows, double[][] eta, double[][] curvature);

    /** Returns the weighted terms of the rows' log likelihood that are free of η. */
    default double constant(RowBlock rows) {
        return 0;
    }

    /** Returns the cuts between ordered classes, if it has any. */
    default List<Double> cuts() {
        return List.of();
    }

    /** Returns the likelihood whose curvature is its expectation over y. */
    default Likelihood expected() {
        return this;
    }

    /** Returns the likelihood with this extra spread, if it can have any. */
    default Likelihood withDispersion(double value) {
        return this;
    }
}
