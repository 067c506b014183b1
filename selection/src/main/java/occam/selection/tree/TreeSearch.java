package occam.selection.tree;

import static occam.selection.search.Pruner.ROUNDING;

import java.util.List;
import java.util.Optional;
import occam.selection.search.Effort;
import occam.selection.search.HeadStart;
import occam.selection.search.Outcome;
import occam.selection.search.Pruner;
import occam.selection.search.Tally;
import occam.selection.space.Scored;
import occam.selection.space.TopModels;

/** Plans and runs one search of the tree: for the probabilities within an error, or for the ranking alone. */
final class TreeSearch implements Pruner.Plan {

    /** An estimate can be too low, so the plan is to use this share of the error allowed. */
    private static final double AIM = 0.6;

    /** On growth data, skipping a weight of e takes a threshold about this many nats below log e. */
    private static final double TYPICAL_GAP = 16;

    /** Lanes are several times quicker a model than nodes are, but prune nothing. */
    private static final int BOUNDED_LANES = 8;

    private static final int EXACT_LANES = 11;

    /** Nanoseconds for a first estimate of the cost, which is all that a hopeless search should waste. */
    private static final double FIRST_LOOK = 2e6;

    /** A shard is long enough to hide the cost of starting it, and short enough to share out evenly. */
    private static final double SHARD_COST = 4e7;

    private static final int MOST_SHARDS = 2048;
    private static final int PIECES_PER_SHARD = 16;

    private final Tree tree;
    private final Effort effort;
    private final double tolerance;
    private final boolean planned;
    private final TopModels top;
    private final Optional<CostEstimate> estimated;
    private Pruning pruning;

    TreeSearch(Tree tree, Effort effort, HeadStart headStart, double tolerance, int kept) {
        this.tree = tree;
        this.effort = effort;
        this.tolerance = tolerance;
        this.top = new TopModels(kept);
        top.offerAll(headStart.top());
        boolean sums = tolerance < 1;
        int depth = Math.min(
                tolerance > ROUNDING ? BOUNDED_LANES : EXACT_LANES, tree.root().simplePlaces() - 4);
        this.planned = sums && tolerance > ROUNDING && !headStart.isSmall();
        // Unless it is planned, the threshold would hold even if every model were skipped on its own.
        double gap = planned ? TYPICAL_GAP : Math.log(2 * tree.modelsUnder(tree.root()));
        this.pruning = new Pruning(
                headStart.logTotal(),
                sums ? Math.log(tolerance) - gap : Double.POSITIVE_INFINITY,
                floor(),
                kept,
                sums && depth >= 4 && tree.scorer().space().dilution().isEmpty() ? depth : 0);
        this.estimated =
                headStart.isSmall() ? Optional.empty() : Optional.of(new CostEstimate(tree, pruning, effort.seed()));
        refine(FIRST_LOOK);
    }

    /** Two routes to one score differ by rounding, which must not lose the last of the top models. */
    private double floor() {
        return top.floor() - 1e-9 * (1000 + Math.abs(top.floor()));
    }

    private void refine(double nanos) {
        estimated.ifPresent(estimate -> {
            estimate.refine(nanos);
            if (planned) {
                pruning = pruning.withNegligible(estimate.skipping(AIM * tolerance));
            }
        });
    }

    @Override
    public double cost() {
        return estimated.map(estimate -> estimate.cost(pruning.logNegligible())).orElse(0.0);
    }

    @Override
    public boolean fits(double nanos) {
        if (cost() <= 10 * nanos) {
            refine(Math.min(1e9, Math.min(cost(), nanos) / (planned ? 50 : 500)));
        }
        return cost() <= nanos;
    }

    @Override
    public boolean hurry(double nanos) {
        if (!fits(nanos) && pruning.sums()) {
            pruning = pruning.withNegligible(estimated.orElseThrow().costing(nanos));
        }
        return cost() <= nanos;
    }

    @Override
    public Outcome run(String task, double mostWork) {
        for (; ; ) {
            Total total = walk(task, mostWork);
            List<Scored> ranked = tree.scorer().rescored(top.ranked(), effort.ranked());
            double error = total.outgrown || !(total.skipped < Double.MAX_VALUE) || total.sums.mass == 0
                    ? 1
                    : total.skipped / (total.sums.mass + total.skipped);
            if (error <= tolerance || total.cut || effort.deadline().hasPassed()) {
                double logTotal = pruning.logUnit() + Math.log(total.sums.mass + total.skipped);
                total.sums.scale(total.sums.mass > 0 ? 1 / total.sums.mass : 0);
                return Outcome.enumerated(
                        total.sums, ranked, logTotal, total.models, error <= ROUNDING ? 0 : error, !total.cut);
            }
            if (Double.isNaN(error)) {
                throw new IllegalStateException("The weights of the models could not be added up.");
            }
            pruning = again(total, error, ranked);
        }
    }

    /** The weight skipped falls about as the threshold to the power 0.7, so this step errs on the safe side. */
    private Pruning again(Total total, double error, List<Scored> ranked) {
        double logUnit = total.outgrown ? Scored.logMass(ranked) : pruning.logUnit();
        double lower = total.outgrown ? 0 : Math.log(error / (AIM * tolerance)) / 0.6;
        return new Pruning(logUnit, pruning.logNegligible() - lower, floor(), pruning.kept(), pruning.laneDepth());
    }

    private Total walk(String task, double mostWork) {
        int wanted = (int) Math.max(1, Math.min(MOST_SHARDS, cost() / SHARD_COST));
        List<boolean[]> pieces = Pieces.cut(tree, pruning, wanted == 1 ? 1 : wanted * PIECES_PER_SHARD);
        int shards = Math.min(wanted, pieces.size());
        Total total = new Total(new Tally(tree.scorer()));
        TreeWalk.Job job =
                new TreeWalk.Job(tree, pruning, pieces, shards, mostWork / Math.sqrt(shards), effort.deadline());
        effort.runner().run(job, shards, part -> {
            total.add(part);
            top.offerAll(part.top());
            effort.report(task, total.parts / (double) shards);
        });
        return total;
    }

    private static final class Total {
        final Tally sums;
        long models;
        double skipped;
        boolean outgrown;
        boolean cut;
        int parts;

        Total(Tally sums) {
            this.sums = sums;
        }

        void add(TreeTally.Part part) {
            sums.add(part.sums(), 1);
            models += part.models();
            skipped += part.skipped();
            outgrown |= part.outgrown();
            cut |= part.cut();
            parts++;
        }
    }
}
