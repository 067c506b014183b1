package occam.selection.search;

import java.io.Serializable;
import java.util.List;
import java.util.Optional;
import occam.selection.space.ModelSpace;
import occam.selection.space.Scored;
import occam.selection.space.SizePrior;
import occam.selection.space.Subset;
import occam.selection.space.TopModels;
import occam.selection.space.UnitOrder;
import occam.selection.space.UnitTotals;

/** Fits every allowed model on its own, with any scorer. */
public final class PlainEnumeration {
    private static final int MOST_SHARDS = 256;

    /** In nanoseconds: the least work that is worth a shard, and ten times what listing a model takes in each. */
    private static final double SHARD_COST = 3e6;

    private static final double LISTING_COST = 200;

    /** A model this many nats below the best so far cannot change a sum, so its posterior is not computed. */
    private static final double NEGLIGIBLE = 60;

    private PlainEnumeration() {}

    /** Returns empty if the deadline passes first, since nothing bounds what a general scorer has yet to find. */
    public static Optional<Outcome> run(Scorer scorer, Effort effort) {
        int[] order = UnitOrder.of(scorer.space(), Subset.EMPTY);
        Deadline deadline = effort.deadline();
        int kept = effort.kept();
        Sum total = new Sum(scorer);
        TopModels top = new TopModels(kept);
        int[] done = {0};
        int shards = (int) Math.ceil(Math.min(
                MOST_SHARDS,
                scorer.fitCost() * Math.min(1 / LISTING_COST, SizePrior.count(scorer.space()) / SHARD_COST)));
        effort.runner().run(shard -> new Walk(scorer, order, shard, shards, kept, deadline).run(), shards, part -> {
            total.add(part.sum());
            top.offerAll(part.top());
            effort.report("Scoring every model", ++done[0] / (double) shards);
        });
        if (total.interrupted) {
            return Optional.empty();
        }
        double logTotal = total.logUnit + Math.log(total.tally.mass);
        total.tally.scale(1 / total.tally.mass);
        return Optional.of(Outcome.enumerated(total.tally, top.ranked(), logTotal, total.models, 0, true));
    }

    private record Part(Sum sum, List<Scored> top) implements Serializable {}

    /** A tally in units of exp(logUnit), which follows the best score so that nothing overflows. */
    private static final class Sum implements Serializable {
        private static final long serialVersionUID = 1L;

        final Tally tally;
        double logUnit = -Double.MAX_VALUE;
        long models;
        boolean interrupted;

        Sum(Scorer scorer) {
            tally = new Tally(scorer);
        }

        double weightOf(double score) {
            if (score > logUnit) {
                tally.scale(Math.exp(logUnit - score));
                logUnit = score;
            }
            return Math.exp(score - logUnit);
        }

        void add(Sum other) {
            tally.add(other.tally, weightOf(other.logUnit));
            models += other.models;
            interrupted |= other.interrupted;
        }
    }

    /** Lists all the models, which is cheap, and fits those of one shard. */
    private static final class Walk {
        private final Scorer scorer;
        private final int[] order;
        private final int shard;
        private final int shards;
        private final Deadline deadline;
        private final Sum sum;
        private final TopModels top;
        private final boolean[] in;
        private final int[] chosen;
        private long listed;

        Walk(Scorer scorer, int[] order, int shard, int shards, int kept, Deadline deadline) {
            this.shards = shards;
            this.scorer = scorer;
            this.order = order;
            this.shard = shard;
            this.deadline = deadline;
            this.sum = new Sum(scorer);
            this.top = new TopModels(kept);
            this.in = new boolean[order.length];
            this.chosen = new int[order.length];
        }

        Part run() {
            list(0, 0, UnitTotals.NONE);
            return new Part(sum, top.ranked());
        }

        private void list(int from, int count, UnitTotals totals) {
            if (listed++ % shards == shard) {
                score(Subset.of(chosen, count), totals);
            }
            ModelSpace space = scorer.space();
            for (int at = from; at < order.length && space.spareSize(totals) > 0 && !sum.interrupted; at++) {
                int unit = order[at];
                UnitTotals larger = totals.plus(space.unit(unit), 1);
                if (space.spareSize(larger) >= 0 && space.unit(unit).isSupported(in)) {
                    chosen[count] = unit;
                    in[unit] = true;
                    list(at + 1, count + 1, larger);
                    in[unit] = false;
                }
            }
        }

        private void score(Subset subset, UnitTotals totals) {
            sum.interrupted = deadline.hasPassed() || Thread.currentThread().isInterrupted();
            scorer.fit(subset).ifPresent(fit -> {
                double score = fit.logBayesFactor() + scorer.space().logPrior(subset);
                sum.models++;
                top.offer(subset, score);
                if (score > sum.logUnit - NEGLIGIBLE) {
                    double weight = sum.weightOf(score);
                    sum.tally.addModel(subset, totals.size(), weight);
                    sum.tally.addCoefficients(fit.posterior().get(), weight);
                }
            });
        }
    }
}
