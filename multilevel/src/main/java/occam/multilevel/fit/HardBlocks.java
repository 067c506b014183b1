package occam.multilevel.fit;

import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import occam.core.linalg.Dense;
import occam.core.linalg.Vector;
import occam.core.predict.PooledPredictor;
import occam.core.predict.Predictor;
import occam.core.probability.LogSum;
import occam.multilevel.BlockCountScore;
import occam.multilevel.BlockFit;
import occam.multilevel.Explanation;
import occam.multilevel.MultilevelFit;
import occam.multilevel.PartitionBy;
import occam.multilevel.block.BlockPosterior;
import occam.multilevel.block.Moments;
import occam.multilevel.fit.Finalists.Weighed;
import occam.multilevel.gate.GatedPredictor;
import occam.multilevel.mixture.GateLearner;
import occam.multilevel.search.Findings;
import occam.multilevel.search.FoundPartition;
import occam.multilevel.search.PartitionTask;

/** Builds the fit in which each block's regression comes from the rows that the partition gives it. */
final class HardBlocks {
    /** A number of blocks that is this many nats behind has no say. */
    private static final double HOPELESS = 25;

    /** A partition this much less probable than the best is left out of forecasts. */
    private static final double LEAST_WEIGHT = 1e-4;

    private final PartitionTask task;
    private final Findings findings;
    private final Explanation chosen;
    private final double[] countProbabilities;
    final Finalists finalists;

    /** Takes the explanation to report, and those among whose numbers of blocks the partitions are ranked. */
    HardBlocks(PartitionTask task, Alternation search, Explanation chosen, List<Explanation> rivals) {
        this.task = task;
        this.findings = search.findings();
        this.chosen = chosen;
        this.countProbabilities = new double[search.mostBlocks() + 1];
        double total = LogSum.of(rivals.stream().mapToDouble(Explanation::score).toArray());
        int top = task.options().top();
        List<Weighed> ranked = new ArrayList<>();
        // Partitions with the same K share its probability as they do at the search's hyperparameters.
        for (BlockCountScore score : BlockCountScore.of(rivals)) {
            int count = score.blockCount();
            if (score.score() > total - HOPELESS) {
                countProbabilities[count] = Math.exp(score.score() - total);
                double offset = score.score() - total - findings.logTotal(count);
                for (FoundPartition partition : findings.ranked(count, top)) {
                    ranked.add(new Weighed(partition, Math.min(1, Math.exp(partition.score() + offset))));
                }
            }
        }
        ranked.sort(Comparator.comparingDouble(Weighed::probability).reversed());
        List<Integer> counts =
                ranked.stream().map(each -> each.partition().blockCount()).toList();
        Collections.rotate(ranked.subList(0, counts.indexOf(chosen.blockCount()) + 1), 1);
        this.finalists = new Finalists(
                task, ranked.stream().limit(top).toList(), findings.method(chosen.blockCount()), search.evidence());
    }

    MultilevelFit fit(List<Explanation> explanations, List<String> warnings) {
        List<Weighed> ranked = finalists.ranked();
        List<BlockFit> blocks = blocks(finalists.best(), false);
        List<Predictor> predictors = new ArrayList<>(List.of(forecast(finalists.best(), blocks)));
        for (Weighed other : ranked.subList(1, ranked.size())) {
            if (other.probability() >= LEAST_WEIGHT * ranked.get(0).probability()) {
                predictors.add(forecast(other.partition(), blocks(other.partition(), true)));
            }
        }
        Vector weights = Vector.tabulate(predictors.size(), i -> ranked.get(i).probability());
        return finalists.fit(
                blocks,
                findings.membership(blocks.size()),
                explanations,
                findings.changePoints(blocks.size(), countProbabilities),
                predictors.get(0),
                new PooledPredictor(weights, predictors),
                warnings);
    }

    private List<BlockFit> blocks(FoundPartition partition, boolean runnerUp) {
        int count = partition.blockCount();
        List<BlockPosterior> estimates = count > 1 && CommonWeights.arePartOf(chosen, task)
                ? CommonWeights.of(task, count, partition::membership, task.hinges(partition.blockOf()))
                : separate(task.sample().moments(count, partition.blockOf()));
        return new BlockRegressions(task, runnerUp).of(partition, estimates);
    }

    private List<BlockPosterior> separate(List<Moments> moments) {
        return BlockPosterior.of(moments, finalists.evidence().tuned(moments));
    }

    /** New rows come after the table's, so in its own order they are in the last block. Free rows need a gate learnt. */
    private Predictor forecast(FoundPartition partition, List<BlockFit> blocks) {
        PartitionBy by = task.options().by();
        if (by.equals(PartitionBy.ROWS)) {
            return GateLearner.predictor(
                    task, blocks, row -> Dense.tabulate(blocks.size(), k -> partition.membership(row, k)));
        }
        List<Predictor> each = blocks.stream().map(BlockFit::predictor).toList();
        return by.equals(PartitionBy.ORDER) ? each.get(each.size() - 1) : new GatedPredictor(partition.gate(), each);
    }
}
