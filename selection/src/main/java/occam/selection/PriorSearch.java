package occam.selection;

import java.util.List;
import java.util.Optional;
import occam.core.Execution;
import occam.core.ShardRunner;
import occam.core.predict.Posterior;
import occam.selection.sample.Sampler;
import occam.selection.search.Deadline;
import occam.selection.search.Effort;
import occam.selection.search.Neighbourhood;
import occam.selection.search.Outcome;
import occam.selection.search.PlainEnumeration;
import occam.selection.search.Scorer;
import occam.selection.search.Tally;
import occam.selection.space.Scored;
import occam.selection.space.SizePrior;
import occam.selection.space.Subset;

/** Sums the prior over the models, as a search under evidence that is the same for all of them. */
final class PriorSearch extends Scorer {
    private static final long serialVersionUID = 1L;

    /** So many models are listed in about a third of a second. */
    private static final int MOST_LISTED = 1 << 16;

    /** The nanoseconds after which an estimate may be rough. */
    private static final double BUDGET = 3e8;

    private final int width;
    private final transient Posterior base;

    /** Probabilities by unit and by size, and the largest standard error if they were sampled. */
    @SuppressWarnings("ArrayRecordComponent") // never compared
    record Sums(double[] inclusion, double[] sizes, double error) {}

    private PriorSearch(Scorer scorer) {
        super(scorer.space());
        this.width = scorer.width();
        this.base = scorer.posterior(Subset.EMPTY);
    }

    static Sums run(Scorer scorer, long seed) {
        PriorSearch flat = new PriorSearch(scorer);
        Effort effort = new Effort(
                0.01, 1, 64, seed, Deadline.NEVER, Execution.SERIAL, ShardRunner.local(Execution.SERIAL), BUDGET);
        Outcome outcome = SizePrior.count(scorer.space()) <= MOST_LISTED
                ? PlainEnumeration.run(flat, effort).orElseThrow()
                : new Sampler(flat, flat.neighbourhoods(), effort, List.of(new Scored(Subset.EMPTY, 0))).toTolerance();
        return new Sums(outcome.means().inclusion, outcome.means().sizes, outcome.error());
    }

    @Override
    public Optional<Fit> fit(Subset subset) {
        return Optional.of(new Fit(0, () -> base));
    }

    @Override
    public int width() {
        return width;
    }

    @Override
    public int[] forced() {
        return new int[0];
    }

    @Override
    public double fitCost() {
        return 100;
    }

    @Override
    public Neighbourhood.Source neighbourhoods() {
        return Level::new;
    }

    private static final class Level implements Neighbourhood {
        @Override
        public Neighbourhood copy() {
            return this;
        }

        @Override
        public void moveTo(Subset subset) {}

        @Override
        public void flip(int unit) {}

        @Override
        public double logBayesFactor() {
            return 0;
        }

        @Override
        public double flipped(int unit) {
            return 0;
        }

        @Override
        public void addCoefficients(int unit, double conditional, double weight, Tally tally) {
            tally.inclusion[unit] += conditional * weight;
        }
    }
}
