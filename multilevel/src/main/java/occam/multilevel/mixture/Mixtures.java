package occam.multilevel.mixture;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import occam.core.Execution;
import occam.core.Seeds;
import occam.multilevel.block.BlockEvidence;
import occam.multilevel.block.Moments;
import occam.multilevel.block.RowRuns;
import occam.multilevel.block.ScaledRows;
import occam.multilevel.search.PartitionTask;
import occam.multilevel.sets.SetPartitions;
import org.apache.commons.rng.UniformRandomProvider;

/**
 * The best mixture of regressions found for each K. Many starts race on a thinned sample, and only the winner goes on
 * to all the rows, so that time is linear in the rows with a small constant.
 */
public final class Mixtures {
    private static final int FEWEST_THINNED_ROWS = 800;
    private static final int THINNED_ROWS_PER_WEIGHT = 80;
    private static final double RANDOM_START_WORK = 4e5;
    private static final int FEWEST_RANDOM_STARTS = 2;
    private static final int MOST_RANDOM_STARTS = 24;
    private static final int HEAT_STEPS = 8;
    private static final int FINAL_STEPS = 100;

    private final PartitionTask task;
    private final SetPartitions space;
    private final Em full;
    private final Em thinned;
    private final Map<Integer, MixtureFit> onThinned = new TreeMap<>();
    private final Map<Integer, Scored> best = new TreeMap<>();

    /** A mixture, the hyperparameters that suit it, and its log evidence summed over partitions with their prior. */
    public record Scored(MixtureFit fit, BlockEvidence evidence, double score) {}

    /** Starts with the single regression. No component will hold fewer rows than given. */
    public Mixtures(SetPartitions space, int fewestRows) {
        this.task = space.task();
        this.space = space;
        ScaledRows sample = task.sample();
        this.full = new Em(sample, task.evidence().roundingVariance(), true, fewestRows, task.execution());
        ScaledRows few = sample.thinned(Math.max(FEWEST_THINNED_ROWS, THINNED_ROWS_PER_WEIGHT * sample.size()));
        this.thinned = few.rows() == sample.rows() ? full : full.on(few, task.minRows());
        onThinned.put(1, thinned.single());
        best.put(1, scored(full.single()));
    }

    public Em em() {
        return full;
    }

    /** Returns the mixtures found, ascending in K. A K for which every run lost a component is missing. */
    public List<Scored> all() {
        return List.copyOf(best.values());
    }

    public Optional<Scored> withCount(int count) {
        return Optional.ofNullable(best.get(count));
    }

    public Scored leader() {
        return all().stream().reduce((a, b) -> b.score() > a.score() ? b : a).orElseThrow();
    }

    /** Fits K components, after all smaller numbers. */
    public void add(int count) {
        Optional<MixtureFit> winner = race(thinned, starts(count), 3);
        winner.ifPresent(fit -> onThinned.put(count, fit));
        if (thinned.sample().rows() == full.sample().rows()) {
            winner.ifPresent(this::offer);
            return;
        }
        winner.flatMap(fit -> race(full, List.of(fit.components()), 1)).ifPresent(this::offer);
        if (leader().fit().size() == count - 1) {
            // A regime may be too faint or too rare to show in the thinned sample.
            race(full, new MixtureStarts(full).grown(leader().fit()), 1).ifPresent(this::offer);
        }
    }

    /** The leader may lead only because the runs with one component fewer were unlucky: tries dropping each of its. */
    public void prune() {
        for (int count = leader().fit().size(); count > 2; count--) {
            if (leader().fit().size() == count) {
                race(thinned, MixtureStarts.shrunk(leader().fit()), 1)
                        .flatMap(fit -> race(full, List.of(fit.components()), 1))
                        .ifPresent(this::offer);
            }
        }
    }

    /**
     * The evidence is convex in the moments, so by Jensen's inequality the evidence of the weighted moments, with the
     * prior at the expected sizes and the memberships' entropy, is a lower bound on the sum over partitions.
     */
    Scored scored(MixtureFit fit) {
        BlockEvidence tuned = task.evidence().tuned(fit.moments());
        double logPrior = space.countPrior(fit.size());
        for (Moments moments : fit.moments()) {
            logPrior += space.blockPrior(moments.count());
        }
        return new Scored(fit, tuned, tuned.sum(fit.moments()) + logPrior + fit.entropy());
    }

    private void offer(MixtureFit fit) {
        best.merge(fit.size(), scored(fit), (old, other) -> other.score() > old.score() ? other : old);
    }

    private List<List<Component>> starts(int count) {
        MixtureStarts starts = new MixtureStarts(thinned);
        MixtureFit fewer = onThinned.get(count - 1);
        List<List<Component>> all = new ArrayList<>(fewer == null ? List.of() : starts.grown(fewer));
        UniformRandomProvider random = Seeds.generator(task.options().seed(), -count);
        ScaledRows sample = thinned.sample();
        double affordable = RANDOM_START_WORK / (sample.rows() * RowRuns.cost(sample, sample.rows()));
        double variance = all().get(0).fit().components().get(0).variance();
        for (int i = 0; i < Math.max(FEWEST_RANDOM_STARTS, Math.min(MOST_RANDOM_STARTS, affordable)); i++) {
            all.add(
                    fewer == null || i % 2 == 0
                            ? starts.random(count, variance / count, random)
                            : starts.withRandom(fewer, random));
        }
        return all;
    }

    /** Runs every start a few steps, then the best few to the end. */
    private Optional<MixtureFit> race(Em em, List<List<Component>> starts, int finalists) {
        // A run on thinned rows need only come near its peak, since it goes on to the full rows.
        double tolerance =
                Math.max(thinned.equals(full) ? 0.01 : 0.1, 5e-5 * em.sample().rows());
        // Over many rows each pass has the threads instead.
        Execution execution =
                em.equals(thinned) ? task.execution() : task.execution().withThreads(1);
        int steps = em.equals(thinned) ? HEAT_STEPS : HEAT_STEPS / 4;
        List<MixtureFit> heats =
                execution
                        .map(starts.size(), i -> em.run(em.expect(em.floored(starts.get(i))), steps, tolerance))
                        .stream()
                        .filter(fit -> fit.fewestRows() >= em.fewestRows())
                        .sorted(MixtureFit.BEST_FIRST)
                        .limit(finalists)
                        .toList();
        return execution.map(heats.size(), i -> em.run(heats.get(i), FINAL_STEPS, tolerance)).stream()
                .min(MixtureFit.BEST_FIRST);
    }
}
