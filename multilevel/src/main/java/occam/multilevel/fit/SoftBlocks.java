package occam.multilevel.fit;

import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.function.IntFunction;
import occam.core.linalg.Vector;
import occam.core.predict.Predictor;
import occam.multilevel.BlockFit;
import occam.multilevel.Explanation;
import occam.multilevel.MultilevelFit;
import occam.multilevel.Partition;
import occam.multilevel.block.BlockEvidence;
import occam.multilevel.block.BlockPosterior;
import occam.multilevel.block.LogMath;
import occam.multilevel.block.Moments;
import occam.multilevel.mixture.Component;
import occam.multilevel.mixture.Em;
import occam.multilevel.mixture.GateLearner;
import occam.multilevel.mixture.MissingInformation;
import occam.multilevel.mixture.MixtureFit;
import occam.multilevel.search.FoundPartition;
import occam.multilevel.search.PartitionTask;

/**
 * The regressions of free rows, in which each row counts by its membership probabilities. Giving each row wholly to
 * one block would push overlapping regressions apart and understate their noise.
 *
 * @param em the rows
 * @param components the blocks' posterior means and noise
 * @param moments weighted by membership
 * @param evidence the hyperparameters that suit them
 */
record SoftBlocks(Em em, List<Component> components, List<Moments> moments, BlockEvidence evidence) {
    private static final int MOST_STEPS = 300;

    /** Lifts the floors on the noise, which served to choose K, and runs EM to the end. */
    static SoftBlocks polished(Em floored, MixtureFit start, BlockEvidence evidence, int fewestRows) {
        Em em = floored.with(Em.Form.FREE, fewestRows);
        List<Moments> moments =
                em.run(start, MOST_STEPS, 1e-4 + 2e-7 * em.sample().rows()).moments();
        BlockEvidence tuned = evidence.tuned(moments);
        return new SoftBlocks(em, Component.of(moments, tuned), moments, tuned);
    }

    /** Returns each row's most probable block. */
    int[] labels() {
        int[] labels = new int[em.sample().rows()];
        Arrays.setAll(labels, row -> LogMath.argMax(em.membership(components, row)));
        return labels;
    }

    /** Returns the blocks numbered as in the partition, if at least the given share of the rows then agree with it. */
    Optional<SoftBlocks> matching(FoundPartition partition, int[] labels, double agreement) {
        int count = components.size();
        double[] overlaps = new double[count * count];
        for (int row = 0; row < labels.length; row++) {
            overlaps[partition.blockOf().applyAsInt(row) * count + labels[row]]++;
        }
        int[] own = new int[count];
        double agreeing = 0;
        for (int matched = 0; matched < count; matched++) {
            int pair = LogMath.argMax(overlaps);
            agreeing += overlaps[pair];
            own[pair / count] = pair % count;
            for (int k = 0; k < count; k++) {
                overlaps[pair / count * count + k] = -1;
                overlaps[k * count + pair % count] = -1;
            }
        }
        return agreeing < agreement * labels.length
                ? Optional.empty()
                : Optional.of(new SoftBlocks(
                        em,
                        Arrays.stream(own).mapToObj(components::get).toList(),
                        Arrays.stream(own).mapToObj(moments::get).toList(),
                        evidence));
    }

    /** Returns the fit. Memberships already average over the partitions, so one predictor is both best and average. */
    MultilevelFit fit(
            PartitionTask task,
            FoundPartition best,
            List<Partition> ranked,
            MultilevelFit.Search search,
            BlockEvidence searched,
            List<Explanation> explanations,
            List<String> warnings) {
        List<BlockPosterior> estimates =
                MissingInformation.widened(em, components, BlockPosterior.of(moments, evidence), evidence);
        return fit(
                task,
                best,
                ranked,
                search,
                searched,
                explanations,
                warnings,
                estimates,
                row -> em.membership(components, row));
    }

    /** Returns the fit of any soft blocks. */
    static MultilevelFit fit(
            PartitionTask task,
            FoundPartition best,
            List<Partition> ranked,
            MultilevelFit.Search search,
            BlockEvidence searched,
            List<Explanation> explanations,
            List<String> warnings,
            List<BlockPosterior> estimates,
            IntFunction<double[]> membership) {
        List<BlockFit> blocks = new BlockRegressions(task, false).of(best, estimates);
        Vector shares = Vector.tabulate(blocks.size(), k -> blocks.get(k).share());
        Predictor predictor = HardBlocks.predictor(GateLearner.learn(task, shares, membership), blocks);
        return new MultilevelFit(
                task.data().layout(),
                ranked,
                blocks,
                task.byDataRow((row, block) -> membership.apply(row)[block]),
                explanations,
                task.logBayesFactor(explanations, blocks.size()),
                Optional.empty(),
                search,
                searched.hyperparameters(),
                predictor,
                predictor,
                warnings);
    }
}
