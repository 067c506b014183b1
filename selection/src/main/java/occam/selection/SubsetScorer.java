package occam.selection;

import java.util.Optional;
import occam.core.predict.Posterior;

/** Gives the evidence for a subset of the feature columns. Any search can run on one; it is called from many threads. */
@FunctionalInterface
public interface SubsetScorer {
    /** One subset's fit. */
    interface Fit {
        /** Returns the log Bayes factor against the base model, which has the intercept and the forced features. */
        double logBayesFactor();

        /** Returns the posterior, forced features included. It is asked for far less often than the Bayes factor. */
        Posterior posterior();
    }

    /**
     * Fits a model.
     *
     * @param columns the layout's columns that the model has besides the forced ones
     * @return empty if the model is impossible, as it is when its columns depend on each other
     */
    Optional<Fit> fit(int[] columns);
}
