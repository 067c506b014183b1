package occam.multilevel.fit;

import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.function.Function;
import java.util.function.IntPredicate;
import occam.core.linalg.Matrix;
import occam.core.linalg.Vector;
import occam.core.predict.PooledPredictor;
import occam.core.predict.Predictor;
import occam.core.probability.LogSum;
import occam.multilevel.BlockCountScore;
import occam.multilevel.BlockFit;
import occam.multilevel.Explanation;
import occam.multilevel.MultilevelFit;
import occam.multilevel.Partition;
import occam.multilevel.PartitionBy;
import occam.multilevel.block.BlockPosterior;
import occam.multilevel.block.Moments;
import occam.multilevel.gate.Gate;
import occam.multilevel.gate.GatedPredictor;
import occam.multilevel.search.FoundPartition;
import occam.multilevel.search.PartitionTask;

/** Builds the fit in which each block's regression comes from the rows that the partition gives it. */
final class HardBlocks {
    /** A number of blocks that is this many nats behind has no say. */
    private static final double HOPELESS = 25;

    /** A partition this much less probable than the best is left out of forecasts. */
    private static final double LEAST_WEIGHT = 1e-4;

    private record Weighed(FoundPartition partition, double probability) {}

    private final PartitionTask task;
    private final Alternation search;
    private final Explanation chosen;
    private final double[] countProbabilities;
    private final List<Weighed> ranked = new ArrayList<>();

    /** Takes the explanation to report, and the scores of the numbers of blocks whose partitions are ranked. */
    HardBlocks(PartitionTask task, Alternation search, Explanation chosen, List<BlockCountScore> scores) {
        this.task = task;
        this.search = search;
        this.chosen = chosen;
        this.countProbabilities = new double[search.mostBlocks() + 1];
        double total =
                LogSum.of(scores.stream().mapToDouble(BlockCountScore::score).toArray());
        int top = task.options().top();
        // Partitions with the same K share its probability as they do at the search's hyperparameters.
        for (BlockCountScore score : scores) {
            int count = score.blockCount();
            if (score.score() > total - HOPELESS) {
                countProbabilities[count] = Math.exp(score.score() - total);
                double offset = score.score() - total - search.findings().logTotal(count);
                search.findings()
                        .ranked(count, top)
                        .forEach(partition ->
                                ranked.add(new Weighed(partition, Math.min(1, Math.exp(partition.score() + offset)))));
            }
        }
        ranked.sort(Comparator.comparingDouble(Weighed::probability).reversed());
        int best = ranked.stream()
                .map(each -> each.partition().blockCount())
                .toList()
                .indexOf(chosen.blockCount());
        Collections.rotate(ranked.subList(0, best + 1), 1);
        ranked.subList(Math.min(top, ranked.size()), ranked.size()).clear();
    }

    /** Keeps to one number of blocks. */
    HardBlocks(PartitionTask task, Alternation search, Explanation chosen) {
        this(task, search, chosen, BlockCountScore.of(List.of(chosen)));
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

    /** Returns the fit; {@code learn} gives the gate of a partition's forecasts. */
    MultilevelFit fit(List<Explanation> explanations, List<String> warnings, Function<FoundPartition, Gate> learn) {
        List<BlockFit> blocks = new BlockRegressions(task, false).of(best(), estimates(best()));
        List<Predictor> predictors = new ArrayList<>(List.of(forecast(learn.apply(best()), blocks)));
        for (Weighed other : ranked.subList(1, ranked.size())) {
            if (other.probability() >= LEAST_WEIGHT * ranked.get(0).probability()) {
                FoundPartition partition = other.partition();
                List<BlockFit> theirs = new BlockRegressions(task, true).of(partition, estimates(partition));
                predictors.add(forecast(learn.apply(partition), theirs));
            }
        }
        Matrix.Entries membership = search.findings().membership(chosen.blockCount());
        return new MultilevelFit(
                task.data().layout(),
                partitions(),
                blocks,
                task.byDataRow(membership),
                explanations,
                task.logBayesFactor(explanations, chosen.blockCount()),
                search.findings().changePoints(chosen.blockCount(), countProbabilities),
                method(),
                search.evidence().hyperparameters(),
                predictors.get(0),
                new PooledPredictor(
                        Vector.tabulate(predictors.size(), i -> ranked.get(i).probability()), predictors),
                warnings);
    }

    private List<BlockPosterior> estimates(FoundPartition partition) {
        int count = partition.blockCount();
        if (count > 1 && shares(task, chosen)) {
            return CommonWeights.of(
                    task,
                    count,
                    (row, k) -> partition.blockOf().applyAsInt(row) == k ? 1 : 0,
                    own(task),
                    task.hinges(partition.blockOf()));
        }
        List<Moments> moments = task.sample().moments(count, partition.blockOf());
        return BlockPosterior.of(moments, search.evidence().tuned(moments));
    }

    /** Returns whether the blocks have weights in common, by the user's choice or the evidence's. */
    static boolean shares(PartitionTask task, Explanation explanation) {
        return task.isConstrained() || explanation.traits().contains(Explanation.Trait.SHARED_SLOPES);
    }

    /** Returns the weights that are then the blocks' own. */
    static IntPredicate own(PartitionTask task) {
        return j -> task.isConstrained() ? !task.isShared(j) : j == 0;
    }

    /** New rows come after the table's, so in its own order they are in the last block. */
    private Predictor forecast(Gate gate, List<BlockFit> blocks) {
        return task.options().by().equals(PartitionBy.ORDER)
                ? blocks.get(blocks.size() - 1).predictor()
                : predictor(gate, blocks);
    }

    static Predictor predictor(Gate gate, List<BlockFit> blocks) {
        return new GatedPredictor(gate, blocks.stream().map(BlockFit::predictor).toList());
    }
}
