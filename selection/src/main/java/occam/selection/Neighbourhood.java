package occam.selection;

import java.util.Optional;

/** A current model and the evidence for the models one flip away from it. It is for one thread. */
interface Neighbourhood {
    /** Returns one for the base model. */
    static Neighbourhood of(Target target, RowCache rows) {
        return target.zellner()
                .<Neighbourhood>map(scorer -> new SweptNeighbourhood(target, scorer, rows))
                .orElseGet(() -> new PlainNeighbourhood(target));
    }

    /** Returns the least-squares fit of the current model, if the evidence depends on that alone. */
    default Optional<Sweep> sweep() {
        return Optional.empty();
    }

    /** Moves to a possible model. */
    void moveTo(Subset subset);

    /** Moves to the model with this unit flipped, which must be possible. */
    void flip(int unit);

    /** Returns the current model's log Bayes factor. */
    double logBayesFactor();

    /** Returns the log Bayes factor with this unit flipped, or −∞ if that model is impossible. */
    double flipped(int unit);

    /** Adds the moments that the unit's coefficients have when it is in the current model, or joins it. */
    void addCoefficients(int unit, double weight, Tally tally);
}
