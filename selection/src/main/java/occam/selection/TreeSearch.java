package occam.selection;

import java.util.List;
import java.util.Optional;
import occam.core.Execution;

/** Plans and runs one search of the tree: for the probabilities within an error, or for the ranking alone. */
final class TreeSearch {
    /** An error this small is lost in the rounding of a probability. */
    static final double ROUNDING = 1e-15;

    /** A tree of no more models than this is walked whole, without a forecast. */
    private static final double SMALL = 1 << 20;

    /** A forecast can be too low, so the plan is to use this share of the error allowed. */
    private static final double AIM = 0.6;

    /** On growth data, skipping a weight of e takes a threshold about this many nats below log e. */
    private static final double TYPICAL_GAP = 16;

    /** Lanes are several times quicker a model than nodes are, but prune nothing. */
    private static final int BOUNDED_LANES = 8;

    private static final int EXACT_LANES = 11;

    private static final double FIRST_LOOK = 2e6;
    private static final double SHARD_COST = 4e7;
    private static final int MOST_SHARDS = 2048;
    private static final int PIECES_PER_SHARD = 16;

    private final Tree tree;
    private final Effort effort;
    private final double tolerance;
    private final boolean planned;
    private final TopModels top;
    private final Optional<Forecast> forecast;
    private Pruning pruning;

    /**
     * What a search found.
     *
     * @param complete whether it ran to its end, which proves the ranking
     */
    record Found(Tally means, List<Scored> top, double logTotal, long models, double error, boolean complete) {}

    private TreeSearch(Tree tree, Effort effort, Lead lead, double tolerance, int kept) {
        this.tree = tree;
        this.effort = effort;
        this.tolerance = tolerance;
        this.top = new TopModels(kept);
        top.offerAll(lead.top());
        boolean sums = tolerance < 1;
        int depth = Math.min(
                tolerance > ROUNDING ? BOUNDED_LANES : EXACT_LANES, tree.root().simplePlaces() - 4);
        this.planned = sums && tolerance > ROUNDING && !lead.isSmall();
        // Unless it is planned, the threshold would hold even if every model were skipped on its own.
        double gap = planned ? TYPICAL_GAP : Math.log(2 * tree.modelsUnder(tree.root()));
        this.pruning = new Pruning(
                lead.logTotal(),
                sums ? Math.log(tolerance) - gap : Double.POSITIVE_INFINITY,
                floor(),
                kept,
                sums && depth >= 4 ? depth : 0);
        this.forecast = lead.isSmall() ? Optional.empty() : Optional.of(new Forecast(tree, pruning, effort.seed()));
        refine(FIRST_LOOK);
    }

    /** Plans a search that bounds the error of every probability. */
    static TreeSearch within(double tolerance, Tree tree, Effort effort, Lead lead) {
        return new TreeSearch(tree, effort, lead, Math.max(ROUNDING, tolerance), effort.kept());
    }

    /** Plans branch and bound for the top models alone. */
    static TreeSearch ranking(Tree tree, Effort effort, Lead lead) {
        return new TreeSearch(tree, effort, lead, 1, effort.ranked());
    }

    /** Returns whether the tree is too small to be worth planning for. */
    static boolean isSmall(ModelSpace space) {
        return space.columnCount() <= 64 && SizePrior.count(space) <= SMALL;
    }

    /** Returns log Σ exp(score) over all the models, if there is a tree and it is small. */
    static Optional<Double> logTotalIfSmall(Target target) {
        Effort brief = new Effort(0, 1, 1, 0, Deadline.NEVER, Execution.SERIAL, ShardRunner.local(Execution.SERIAL));
        Lead base = Lead.ofSmall(List.of(new Scored(Subset.EMPTY, 0)));
        return isSmall(target.space())
                ? Tree.of(target, Subset.EMPTY)
                        .map(tree -> within(0, tree, brief, base)
                                .run("", Double.POSITIVE_INFINITY)
                                .logTotal())
                : Optional.empty();
    }

    /** Two routes to one score differ by rounding, which must not lose the last of the top models. */
    private double floor() {
        return top.floor() - 1e-9 * (1000 + Math.abs(top.floor()));
    }

    private void refine(double nanos) {
        forecast.ifPresent(estimate -> {
            estimate.refine(nanos);
            if (planned) {
                pruning = pruning.withNegligible(estimate.skipping(AIM * tolerance));
            }
        });
    }

    /** Returns about how many nanoseconds of one core the search takes. */
    double cost() {
        return forecast.map(estimate -> estimate.cost(pruning.logNegligible())).orElse(0.0);
    }

    /** Returns whether it takes at most this long, after a closer look unless that is hopeless. */
    boolean fits(double nanos) {
        if (cost() <= 10 * nanos) {
            refine(Math.min(1e9, Math.min(cost(), nanos) / (planned ? 50 : 500)));
        }
        return cost() <= nanos;
    }

    /** Skips more, so that the search takes about this long; returns false if even the top models take longer. */
    boolean hurry(double nanos) {
        if (!fits(nanos) && pruning.sums()) {
            pruning = pruning.withNegligible(forecast.orElseThrow().costing(nanos));
        }
        return cost() <= nanos;
    }

    /** Searches until the error is within the tolerance, or the deadline or this much estimated work cuts it short. */
    Found run(String task, double mostWork) {
        for (; ; ) {
            Total total = walk(task, mostWork);
            List<Scored> ranked = tree.target().rescored(top.ranked());
            double error = total.outgrown || !(total.skipped < Double.MAX_VALUE) || total.sums.mass == 0
                    ? 1
                    : total.skipped / (total.sums.mass + total.skipped);
            if (error <= tolerance || total.cut || effort.deadline().hasPassed()) {
                double logTotal = pruning.logUnit() + Math.log(total.sums.mass + total.skipped);
                total.sums.scale(total.sums.mass > 0 ? 1 / total.sums.mass : 0);
                return new Found(total.sums, ranked, logTotal, total.models, error, !total.cut);
            }
            if (Double.isNaN(error)) {
                throw new IllegalStateException("The weights of the models could not be added up.");
            }
            pruning = again(total, error, ranked);
        }
    }

    /** The weight skipped falls about as the threshold to the power 0.7, so this step errs on the safe side. */
    private Pruning again(Total total, double error, List<Scored> ranked) {
        double logUnit = total.outgrown ? Outcome.logMass(ranked) : pruning.logUnit();
        double lower = total.outgrown ? 0 : Math.log(error / (AIM * tolerance)) / 0.6;
        return new Pruning(logUnit, pruning.logNegligible() - lower, floor(), pruning.kept(), pruning.laneDepth());
    }

    private Total walk(String task, double mostWork) {
        int wanted = (int) Math.max(1, Math.min(MOST_SHARDS, cost() / SHARD_COST));
        List<boolean[]> pieces = Pieces.cut(tree, pruning, wanted == 1 ? 1 : wanted * PIECES_PER_SHARD);
        int shards = Math.min(wanted, pieces.size());
        Total total = new Total(new Tally(tree.target()));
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
