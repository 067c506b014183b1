package occam.selection.search;

import java.io.Serializable;
import java.util.Arrays;
import java.util.function.IntPredicate;
import occam.core.Execution;
import occam.selection.space.Dilution;
import occam.selection.space.Subset;

/** A current model and the evidence for the models one flip away from it. It is for one thread. */
public interface Neighbourhood {
    /** Makes neighbourhoods of the base model, which may share what they compute. */
    @FunctionalInterface
    interface Source extends Serializable {
        Neighbourhood create();
    }

    /**
     * Flips that were weighed at once.
     *
     * @param logJoining the log of the factor that the odds of each unit that is out still lack
     * @param logLeaving the same for those that are in
     * @param others how many units were left to be scored one by one
     */
    record Batch(double logJoining, double logLeaving, int others) {
        /** Lists every unit among the others. */
        public static Batch none(int[] others) {
            Arrays.setAll(others, unit -> unit);
            return new Batch(0, 0, others.length);
        }
    }

    /** Writes the Bayes factors of flipping simple units free of heredity, if that is quicker at once, and lists the others. */
    default Batch weighAtOnce(double[] odds, int[] others) {
        return Batch.none(others);
    }

    /** Returns what follows a dilution beside this neighbourhood, and is moved after it. */
    default Dilution.Follower following(Dilution dilution) {
        return dilution.follower();
    }

    /** May score these flips on several threads, before they are asked for. */
    default void prepare(IntPredicate wanted, Execution execution) {}

    /** Returns another at the same model, for another thread. */
    Neighbourhood copy();

    /** Moves to a possible model. */
    void moveTo(Subset subset);

    /** Moves to the model with this unit flipped, which must be possible. */
    void flip(int unit);

    /** Returns the current model's log Bayes factor. */
    double logBayesFactor();

    /** Returns the log Bayes factor with this unit flipped, or −∞ if that model is impossible. */
    double flipped(int unit);

    /**
     * Adds the moments that the unit's coefficients have when it is in the current model, or joins it, and adds their weight
     * to its inclusion. That is {@code weight} times its conditional probability, or times whether it is in.
     */
    default void addCoefficients(int unit, double conditional, double weight, Tally tally) {
        throw new UnsupportedOperationException("This neighbourhood only proposes.");
    }
}
