package occam.multilevel.fit;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.function.Function;
import occam.core.linalg.Matrix;
import occam.core.linalg.Vector;
import occam.core.predict.PooledPredictor;
import occam.core.predict.Predictor;
import occam.multilevel.BlockCountScore;
import occam.multilevel.BlockFit;
import occam.multilevel.MultilevelFit;
import occam.multilevel.Partition;
import occam.multilevel.block.BlockPosterior;
import occam.multilevel.block.LogMath;
import occam.multilevel.block.Moments;
import occam.multilevel.gate.Gate;
import occam.multilevel.gate.GatedPredictor;
import occam.multilevel.search.FoundPartition;
import occam.multilevel.search.PartitionTask;
import occam.multilevel.veto.NoiseCheck;

/** Builds the fit in which each block's regression comes from the rows that the partition gives it. */
final class HardBlocks {
    /** A number of blocks whose best partition is this many nats behind the chosen one has no say. */
    private static final double HOPELESS = 25;

    /** A partition this much less probable than the best is left out of forecasts. */
    private static final double LEAST_WEIGHT = 1e-4;

    private record Weighed(FoundPartition partition, double probability) {}

    private final PartitionTask task;
    private final Alternation search;
    private final Alternation.Entry chosen;
    private final double[] countProbabilities;
    private final List<Weighed> ranked = new ArrayList<>();

    HardBlocks(PartitionTask task, Alternation search, boolean countIsFixed) {
        this.task = task;
        this.search = search;
        this.chosen = countIsFixed ? search.last() : search.leader();
        this.countProbabilities = new double[search.mostBlocks() + 1];
        rank(search.entries().stream()
                .filter(entry -> countIsFixed
                        ? entry.blockCount() == chosen.blockCount()
                        : entry.score() > chosen.score() - HOPELESS)
                .toList());
    }

    /** Partitions with the same K are compared at the search's hyperparameters, and each K by its own best score. */
    private void rank(List<Alternation.Entry> entries) {
        double[] totals = entries.stream()
                .mapToDouble(entry -> search.findings().logTotal(entry.blockCount()) + offset(entry))
                .toArray();
        double logTotal = LogMath.normalise(totals);
        int top = task.options().top();
        for (int i = 0; i < totals.length; i++) {
            Alternation.Entry entry = entries.get(i);
            countProbabilities[entry.blockCount()] = totals[i];
            for (FoundPartition partition : search.findings().ranked(entry.blockCount(), top)) {
                ranked.add(new Weighed(partition, Math.min(1, Math.exp(partition.score() + offset(entry) - logTotal))));
            }
        }
        ranked.sort(Comparator.comparingDouble(Weighed::probability).reversed());
        ranked.subList(Math.min(top, ranked.size()), ranked.size()).clear();
    }

    private static double offset(Alternation.Entry entry) {
        return entry.score() - entry.partition().score();
    }

    FoundPartition best() {
        return ranked.get(0).partition();
    }

    List<Partition> partitions() {
        return ranked.stream()
                .map(each -> task.partition(each.partition(), each.probability()))
                .toList();
    }

    MultilevelFit.Search method() {
        return search.findings().method(chosen.blockCount());
    }

    List<BlockCountScore> scores() {
        return search.entries().stream()
                .map(entry -> new BlockCountScore(
                        entry.blockCount(), entry.score(), entry.verdict().noise(), false))
                .toList();
    }

    /** Returns the fit; {@code learn} gives the gate of a partition's forecasts. */
    MultilevelFit fit(List<BlockCountScore> scores, List<String> warnings, Function<FoundPartition, Gate> learn) {
        List<BlockFit> blocks =
                new BlockRegressions(task, false).of(best(), BlockPosterior.of(momentsOf(best()), search.evidence()));
        List<Predictor> predictors = new ArrayList<>(List.of(predictor(learn.apply(best()), blocks)));
        for (Weighed other : ranked.subList(1, ranked.size())) {
            if (other.probability() >= LEAST_WEIGHT * ranked.get(0).probability()) {
                FoundPartition partition = other.partition();
                List<Moments> moments = momentsOf(partition);
                List<BlockPosterior> posteriors =
                        BlockPosterior.of(moments, search.evidence().tuned(moments));
                List<BlockFit> theirs = new BlockRegressions(task, true).of(partition, posteriors);
                predictors.add(predictor(learn.apply(partition), theirs));
            }
        }
        Matrix.Entries membership = search.findings().membership(chosen.blockCount());
        return new MultilevelFit(
                task.data().layout(),
                partitions(),
                blocks,
                task.byDataRow(membership),
                scores,
                task.logBayesFactor(scores, chosen.blockCount()),
                search.findings().changePoints(chosen.blockCount(), countProbabilities),
                method(),
                search.evidence().hyperparameters(),
                predictors.get(0),
                new PooledPredictor(
                        Vector.tabulate(predictors.size(), i -> ranked.get(i).probability()), predictors),
                warnings);
    }

    /** Returns what the user should know about how the number of blocks was chosen. */
    List<String> countWarnings() {
        List<String> warnings = new ArrayList<>();
        int underNormal = search.leaderUnderNormalNoise().blockCount();
        String noise = chosen.verdict().noise();
        if (!noise.equals(NoiseCheck.NORMAL)) {
            String fewer = underNormal > chosen.blockCount()
                    ? String.format(Locale.ROOT, ", and explains away what would look like %d blocks", underNormal)
                    : "";
            warnings.add("The noise is " + noise + " rather than independent and normal" + fewer
                    + ". Intervals assume normal noise; fit --noise "
                    + (noise.equals(NoiseCheck.HEAVY_TAILED) ? "robust" : "ar1") + " does not.");
        }
        task.limits().limitWarning(chosen.blockCount(), search.mostBlocks()).ifPresent(warnings::add);
        return warnings;
    }

    private List<Moments> momentsOf(FoundPartition partition) {
        return task.sample().moments(partition.blockCount(), partition.blockOf());
    }

    static Predictor predictor(Gate gate, List<BlockFit> blocks) {
        return new GatedPredictor(gate, blocks.stream().map(BlockFit::predictor).toList());
    }
}
