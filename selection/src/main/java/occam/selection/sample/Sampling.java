package occam.selection.sample;

import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import occam.selection.search.Effort;
import occam.selection.search.Neighbourhood;
import occam.selection.search.Outcome;
import occam.selection.search.Scorer;
import occam.selection.search.Stepwise;
import occam.selection.search.Tally;
import occam.selection.space.Scored;
import occam.selection.space.Subset;
import occam.selection.space.TopModels;
import org.apache.commons.math3.stat.descriptive.moment.Variance;

/** Runs independent chains in rounds, until their spread shows the Monte Carlo error to be within the tolerance. */
public abstract class Sampling {
    /** Enough for their spread to give a standard error to about a fifth. */
    static final int CHAINS = 16;

    /** Finding a model this many nats better than any before shows that the chains had not settled. */
    static final double DISCOVERY = 4;

    /** A chain this far below the others is stuck where there is no probability. */
    static final double LOST = 20;

    /** Estimated nanoseconds of work for all the rounds, unless a time limit says otherwise. */
    static final double TOTAL_COST = 12e10;

    /** The standard error of a probability of which nothing is known. */
    private static final double UNKNOWN_ERROR = 0.5;

    /** Among more units than this, nearly all the work of weighing every flip goes to hopeless ones. */
    static final int WIDE = 1500;

    final Scorer scorer;
    final Effort effort;
    final TopModels top;

    /** Starts the chains around the best of the known models. */
    Sampling(Scorer scorer, Effort effort, List<Scored> known) {
        this.scorer = scorer;
        this.effort = effort;
        this.top = new TopModels(effort.kept());
        top.offerAll(known);
    }

    /** Returns the sampler that suits a scorer whose fits are cheap. Only the one that weighs every flip can tell whether a rival end is reached. */
    public static Sampling from(Stepwise.Path path, Scorer scorer, Neighbourhood.Source neighbourhoods, Effort effort) {
        Scored best = path.top().get(0);
        return scorer.oneByOne(best.subset())
                .filter(any -> scorer.space().count() > WIDE
                        && effort.isFrugal()
                        && path.rival().score() > best.score() - LOST / 2)
                .<Sampling>map(proposer -> new CheckedSampler(scorer, proposer, effort, path.top()))
                .orElseGet(() -> new Sampler(scorer, neighbourhoods, effort, path.top()).doubting(path.rival()));
    }

    /** Makes sure that there is a tally, taken after the chains forgot their starts. */
    abstract void settle();

    /** Runs another round, given how many times too large the error is. */
    abstract void extend(double excess);

    /** Returns each chain's own means. */
    abstract List<Tally> estimates();

    /** Returns the estimated nanoseconds of work so far. */
    abstract double spent();

    /** Returns the work of the shortest further round, which may be foreseen. */
    double ahead() {
        return 0;
    }

    /** Returns the outcome, with a standard error of at least this. */
    abstract Outcome outcome(double leastError);

    /** Returns about how many nanoseconds the shortest run takes, beyond fitting the models that it meets once. */
    public double leastCost() {
        return 0;
    }

    /** Takes note of models that another search found. */
    public void learn(List<Scored> models) {
        top.offerAll(models);
    }

    /** Warms up and takes one short round, whatever error that leaves. */
    public final Outcome briefly() {
        settle();
        return effort.deadline().hasPassed() ? cutShort() : outcome(0);
    }

    /** Carries on until the error is within the tolerance, or the time or the work allowed runs out. */
    public final Outcome toTolerance() {
        settle();
        if (effort.deadline().hasPassed()) {
            return cutShort();
        }
        for (; !isOver(); settle()) {
            double excess =
                    Outcome.STANDARD_ERRORS * largestError(estimates()) / effort.toleranceAfter(spent() + ahead());
            if (excess <= 1) {
                break;
            }
            effort.report(
                    "Sampling",
                    Math.max(1 / (excess * excess), effort.deadline().isSet() ? 0 : spent() / TOTAL_COST));
            extend(excess);
        }
        return outcome(0);
    }

    /** Chains that the deadline stopped in their first round may agree only because they have hardly moved, or not be where they point. */
    private Outcome cutShort() {
        List<Tally> estimates = estimates();
        int[] likely = IntStream.range(0, scorer.space().count())
                .filter(unit -> estimates.stream()
                                .mapToDouble(each -> each.inclusion[unit])
                                .sum()
                        > CHAINS / 2.0)
                .toArray();
        Subset median = Subset.of(likely);
        top.offerAll(Stream.of(new Scored(median, scorer.score(median)))
                .filter(model -> model.score() > Double.NEGATIVE_INFINITY)
                .toList());
        return outcome(UNKNOWN_ERROR);
    }

    final boolean isOver() {
        return effort.deadline().isSet() ? effort.deadline().hasPassed() : spent() > TOTAL_COST;
    }

    final double largestError(List<Tally> estimates) {
        double largest = 0;
        for (int unit = 0; unit < scorer.space().count(); unit++) {
            Variance spread = new Variance();
            for (Tally estimate : estimates) {
                spread.increment(estimate.inclusion[unit]);
            }
            largest = Math.max(largest, spread.getResult());
        }
        return Math.sqrt(largest / CHAINS);
    }
}
