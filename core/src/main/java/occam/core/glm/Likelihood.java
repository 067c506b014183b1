package occam.core.glm;

import java.io.Serializable;
import org.jspecify.annotations.Nullable;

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
    double weigh(double[] y, double @Nullable [] weights, double[][] eta, double[][] curvature);

    /** Returns the terms of a row's log likelihood that are free of η. */
    default double constant(double y) {
        return 0;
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
