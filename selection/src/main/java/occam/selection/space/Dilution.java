package occam.selection.space;

import java.io.Serializable;

/** A factor on a model's prior, at most 1, that depends on which units it holds and not only on how many. */
public interface Dilution extends Serializable {
    /** Returns the log of the factor, which is 0 for the base model. */
    double logFactor(Subset subset);

    /** Returns a follower that starts at the base model. */
    Follower follower();

    /** The factors of one model and of those one flip away. It is for one thread. */
    interface Follower {
        /** Moves to a possible model, and returns the log of its factor. */
        double moveTo(Subset subset);

        /** Returns the factor of the model with this unit flipped, over the current one's. */
        double ratio(int unit);
    }
}
