package occam.selection;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;
import occam.core.data.Dataset;
import occam.core.data.LevelEffects;
import occam.core.data.Term;
import occam.selection.check.Reference;
import occam.selection.check.Scan;
import occam.selection.search.Scorer;
import occam.selection.suspect.Suspect;

/** A quick stand-in for the best model of some rows under some noise. It is all that the stages know of the target's family. */
interface Pilot extends Reference {
    /** Returns whether it has rows to spare, and so can judge others. */
    boolean canJudge();

    /** Returns whether its own residuals are more than rounding. */
    default boolean leavesNoise() {
        return true;
    }

    /** Returns what it leaves of each row in the target's units, if errors add to that. */
    default Optional<double[]> errors(Dataset rows) {
        return Optional.empty();
    }

    /** Returns what shared effects add to each row's link, if it has one link and they are in it. */
    default Optional<double[]> shared() {
        return Optional.empty();
    }

    /** Returns a form of the noise that only its family can suggest. */
    default Optional<Suspect> suspect() {
        return Optional.empty();
    }

    @Override
    Pilot among(Predicate<Term> offered);

    /** Returns its features, under the forms of the noise that it has. */
    Set<String> features();

    /** Returns the same model with these forms of the noise too, which are fitted to the scan's sample when they are needed. */
    default Pilot under(Scan rows, List<Suspect> suspects) {
        return under(rows, suspects, Suspect.apart(suspects, rows.sample()), this);
    }

    /** The same, with the forms first fitted beside only some terms, and perhaps from the estimates of a pilot that has some of them. */
    Pilot under(Scan rows, List<Suspect> suspects, Predicate<Term> offered, Pilot fewer);

    /** Returns the log evidence that those forms gain, before any charge. */
    double gain();

    /** Returns about the most that they can add to those of the pilot with fewer, if that is quicker to tell than their gain. */
    default double mostAdded() {
        return Double.POSITIVE_INFINITY;
    }

    /** Returns their hyperparameters, by name. */
    Map<String, Double> parameters();

    /** Returns what weights that pass for precisions really are, if they are not. A family's never do. */
    default Optional<SamplingWeights> sampling() {
        return Optional.empty();
    }

    /** Returns the scale that is named for the target, or those that its residuals suggest. A family has its link. */
    default Stream<ScaledTarget> scales() {
        return Stream.empty();
    }

    /** Returns its log evidence and prior without the chosen forms, given the log Jacobian of an average row. Only those of other {@link #scales} are compared. */
    default double evidence(double logSlope) {
        return 0;
    }

    /** Settles the hyperparameters, and searches. */
    Searched search();

    /** Returns the forecasts under the noise that was named, given some features that matter. */
    Forecasts forecasts(List<String> likely);

    /** Returns the effects of the levels of the forms that were taken, and for a family those of the named ones too. */
    List<LevelEffects> effects(List<Suspect> taken);

    /** Returns what a search would score, with the hyperparameters held where they suit a good model. */
    Contest contest(List<String> good);

    /** Returns about how many nanoseconds that takes, if it cannot be had by subtracting rows from the cross-products. */
    OptionalDouble contestCost();

    /** Returns for each output the weighted regression that stands for the rows near the best model. */
    List<Working> working(Dataset rows);

    /** What competes, and its evidence. */
    record Contest(Candidates candidates, Scorer scorer) {}

    /** A target, and its precision in each row. */
    @SuppressWarnings("ArrayRecordComponent")
    record Working(double[] target, double[] weights) {}
}
