package occam.selection;

import java.io.Serializable;
import java.util.List;
import java.util.Optional;

/** Fits every allowed model on its own, with any scorer. */
final class PlainEnumeration {
    private static final int SHARDS = 256;

    /** A model this many nats below the best so far cannot change a sum, so its posterior is not computed. */
    private static final double NEGLIGIBLE = 60;

    private PlainEnumeration() {}

    /** Returns empty if the deadline passes first, since nothing bounds what a general scorer has yet to find. */
    static Optional<Outcome> run(Target target, Effort effort) {
        int[] order = UnitOrder.of(target.space(), Subset.EMPTY);
        Deadline deadline = effort.deadline();
        int kept = effort.kept();
        Sum total = new Sum(target);
        TopModels top = new TopModels(kept);
        int[] done = {0};
        effort.runner().run(shard -> new Walk(target, order, shard, kept, deadline).run(), SHARDS, part -> {
            total.add(part.sum());
            top.offerAll(part.top());
            effort.report("Scoring every model", ++done[0] / (double) SHARDS);
        });
        if (total.interrupted) {
            return Optional.empty();
        }
        double logTotal = total.logUnit + Math.log(total.tally.mass);
        total.tally.scale(1 / total.tally.mass);
        return Optional.of(
                Outcome.enumerated(Search.EXHAUSTIVE, total.tally, top.ranked(), logTotal, total.models, 0, true));
    }

    private record Part(Sum sum, List<Scored> top) implements Serializable {}

    /** A tally in units of exp(logUnit), which follows the best score so that nothing overflows. */
    private static final class Sum implements Serializable {
        private static final long serialVersionUID = 1L;

        final Tally tally;
        double logUnit = -Double.MAX_VALUE;
        long models;
        boolean interrupted;

        Sum(Target target) {
            tally = new Tally(target);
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

    /** Lists all the models, which is cheap, and fits every {@link #SHARDS}-th. */
    private static final class Walk {
        private final Target target;
        private final int[] order;
        private final int shard;
        private final Deadline deadline;
        private final Sum sum;
        private final TopModels top;
        private final boolean[] in;
        private final int[] chosen;
        private long listed;

        Walk(Target target, int[] order, int shard, int kept, Deadline deadline) {
            this.target = target;
            this.order = order;
            this.shard = shard;
            this.deadline = deadline;
            this.sum = new Sum(target);
            this.top = new TopModels(kept);
            this.in = new boolean[order.length];
            this.chosen = new int[order.length];
        }

        Part run() {
            list(0, 0, Load.NONE);
            return new Part(sum, top.ranked());
        }

        private void list(int from, int count, Load load) {
            if (listed++ % SHARDS == shard) {
                score(Subset.of(chosen, count), load);
            }
            ModelSpace space = target.space();
            for (int at = from; at < order.length && space.room(load) > 0 && !sum.interrupted; at++) {
                int unit = order[at];
                Load larger = load.plus(space.unit(unit), 1);
                if (space.room(larger) >= 0 && space.unit(unit).isSupported(in)) {
                    chosen[count] = unit;
                    in[unit] = true;
                    list(at + 1, count + 1, larger);
                    in[unit] = false;
                }
            }
        }

        private void score(Subset subset, Load load) {
            sum.interrupted = deadline.hasPassed() || Thread.currentThread().isInterrupted();
            target.fit(subset).ifPresent(fit -> {
                double score = fit.logBayesFactor() + target.space().logPrior(load);
                sum.models++;
                top.offer(subset, score);
                if (score > sum.logUnit - NEGLIGIBLE) {
                    double weight = sum.weightOf(score);
                    sum.tally.addModel(subset, load.size(), weight);
                    sum.tally.addCoefficients(fit.posterior(), weight);
                }
            });
        }
    }
}
