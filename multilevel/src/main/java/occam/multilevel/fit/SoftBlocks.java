package occam.multilevel.fit;

import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import occam.core.linalg.Dense;
import occam.multilevel.block.BlockEvidence;
import occam.multilevel.block.BlockPosterior;
import occam.multilevel.block.LogMath;
import occam.multilevel.block.Moments;
import occam.multilevel.mixture.Component;
import occam.multilevel.mixture.Em;
import occam.multilevel.mixture.MissingInformation;
import occam.multilevel.mixture.Mixtures;
import occam.multilevel.search.FoundPartition;

/**
 * The regressions of free rows, in which each row counts by its membership probabilities. Giving each row wholly to
 * one block would push overlapping regressions apart and understate their noise.
 *
 * @param em the rows
 * @param components the blocks' posterior means and noise
 * @param moments weighted by membership
 * @param evidence the hyperparameters that suit them
 * @param labels each row's most probable block
 */
@SuppressWarnings("ArrayRecordComponent") // never compared
record SoftBlocks(Em em, List<Component> components, List<Moments> moments, BlockEvidence evidence, int[] labels) {
    private static final int MOST_STEPS = 300;

    /** Lifts the floors on the noise, which served to choose K, and runs EM to the end. */
    static SoftBlocks polished(Em floored, Mixtures.Scored start) {
        Em em = floored.withoutFloors();
        int rows = em.sample().rows();
        List<Moments> moments =
                em.run(start.fit(), MOST_STEPS, 1e-4 + 2e-7 * rows).moments();
        BlockEvidence tuned = start.evidence().tuned(moments);
        List<Component> components = Component.of(moments, tuned);
        int[] labels = new int[rows];
        Arrays.setAll(labels, row -> LogMath.argMax(em.membership(components, row)));
        return new SoftBlocks(em, components, moments, tuned, labels);
    }

    /** Returns the block that stands for each of the partition's, if at least the given share of the rows then agree with it. */
    Optional<int[]> matching(FoundPartition partition, double agreement) {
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
        return agreeing < agreement * labels.length ? Optional.empty() : Optional.of(own);
    }

    /** Returns the posteriors of these blocks, which allow for not knowing each row's. */
    List<BlockPosterior> estimates(int[] blocks) {
        List<BlockPosterior> all =
                MissingInformation.widened(em, components, BlockPosterior.of(moments, evidence), evidence);
        return Arrays.stream(blocks).mapToObj(all::get).toList();
    }

    /** Returns a row's probability of being in each of these blocks. */
    double[] membership(int row, int[] blocks) {
        return Dense.picked(em.membership(components, row), blocks);
    }
}
