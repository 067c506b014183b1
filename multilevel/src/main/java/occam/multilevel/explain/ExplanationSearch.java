package occam.multilevel.explain;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.IntUnaryOperator;
import occam.core.fit.noise.Groups;
import occam.core.linalg.Dense;
import occam.core.probability.LogSum;
import occam.multilevel.BlockCountScore;
import occam.multilevel.Explanation;
import occam.multilevel.Explanation.Trait;
import occam.multilevel.PartitionBy;
import occam.multilevel.block.BlockEvidence;
import occam.multilevel.block.LogMath;
import occam.multilevel.block.ScaledRows;
import occam.multilevel.mixture.Component;
import occam.multilevel.search.PartitionTask;
import occam.selection.suspect.Clusters;
import org.jspecify.annotations.Nullable;

/**
 * Ranks numbers of blocks together with traits. Each K starts from its separate lines, whose evidence is known, and
 * takes on the best trait for as long as that raises its score. Every model met on the way is an explanation.
 */
public final class ExplanationSearch {
    /** From this many rows on, traits are tried more sparingly. */
    public static final int MANY_ROWS = 1000;

    /** An explanation this many nats behind has no say. */
    public static final double DECISIVE = 30;

    private static final int FEW_BLOCKS = 4;

    /** Fewer levels are kinds, and no sample from a distribution. */
    private static final int LEAST_LEVELS = 6;

    private static final int MOST_ROUNDS = 12;
    private static final int MOST_SPREADS = 3;
    private static final int MOST_WAVES = 3;

    /** More blocks must lead by this factor: breaks that cannot be placed add to their probability, and describe nothing. */
    private static final double CAUTION = 5;

    /** A trait that cannot come within this many nats of the model without it is dropped. */
    private static final double HOPELESS = 4;

    /**
     * K separate lines with normal noise.
     *
     * @param blockOf each row's block, or null if the rows are free
     * @param score their log evidence and log prior, summed over partitions
     */
    public record Start(@Nullable IntUnaryOperator blockOf, List<Component> lines, BlockEvidence prior, double score) {}

    private record Entry(int blockCount, List<Trait> traits, double score, BlockModel model) {}

    private final PartitionTask task;
    private final ScaledRows sample;
    private final Regressors regressors;
    private final Start leader;
    private boolean plainNoise;
    private final Map<List<Object>, Entry> entries = new LinkedHashMap<>();

    /** Takes starts ascending in K. On a sample of the task's rows, scores are relative to that of the best start. */
    public ExplanationSearch(PartitionTask task, ScaledRows sample, List<Start> starts) {
        this(task, sample, starts, task.weighsTraits());
    }

    /** Ranks the starts alone, unless traits are wanted. */
    public ExplanationSearch(PartitionTask task, ScaledRows sample, List<Start> starts, boolean withTraits) {
        this.task = task;
        this.sample = sample;
        this.regressors = new Regressors(task);
        this.leader = Collections.max(starts, Comparator.comparingDouble(Start::score));
        boolean thinned = sample.rows() < task.sample().rows();
        double shift = thinned ? leader.score() - onSample(leader) : 0;
        List<Start> left = new ArrayList<>(starts);
        if (withTraits && isClearCut()) {
            left.remove(leader);
            explore(leader, leader.score(), true);
            plainNoise = List.of(Trait.SHARED_SLOPES).containsAll(best().traits());
        }
        for (Start next = withTraits && !left.isEmpty() ? left.get(0) : null;
                next != null;
                next = left.stream().filter(this::isPromising).findFirst().orElse(null)) {
            left.remove(next);
            explore(next, thinned ? shift + onSample(next) : next.score(), true);
        }
        left.forEach(start ->
                explore(start, thinned ? Math.min(start.score(), shift + onSample(start)) : start.score(), false));
    }

    /** A few large blocks, if their own residuals show no trait, cannot have been made by the noise. */
    private boolean isClearCut() {
        return leader.blockOf() != null
                && sample.rows() >= MANY_ROWS
                && leader.lines().size() <= FEW_BLOCKS
                && leader.lines().stream().allMatch(line -> line.share() * sample.rows() >= 10L * task.minRows());
    }

    /** Traits are tried next to the best number of lines so far, and on the best start. Mixtures cost more, so they get less. */
    private boolean isPromising(Start start) {
        Entry winner = Collections.max(entries.values(), Comparator.comparingDouble(Entry::score));
        int count = start.lines().size();
        int distance = Math.abs(count - winner.model.regimes().length);
        if (start.blockOf() == null) {
            return count <= Math.max(2, leader.lines().size()) && (distance <= 1 || start.score() > winner.score);
        }
        return start.equals(leader) || (distance <= 2 && count <= leader.lines().size() + 1);
    }

    /** Returns the lines' score on the sample alone, with ½ log m for each one's share and noise. */
    private double onSample(Start start) {
        return new BlockModel(task, sample, start).fitted(Double.POSITIVE_INFINITY).score
                - start.lines().size() * Math.log(sample.rows());
    }

    private void explore(Start start, double score, boolean withTraits) {
        int count = start.lines().size();
        BlockModel model = new BlockModel(task, sample, start);
        // Shared slopes take half the prior of the blocks that may have them.
        double plain = score - (mayShare(count) ? LogMath.LOG_2 : 0);
        if (!withTraits && !task.isConstrained()) {
            offer(model, plain);
            return;
        }
        double offset = plain - model.fitted(LogMath.NEVER).score;
        BlockModel best = task.isConstrained() ? model.constrained().fitted(LogMath.NEVER) : model;
        offer(best, best.score + offset);
        if (withTraits && sample.rows() >= MANY_ROWS && start.blockOf() != null && mayShare(count)) {
            // Settling this first saves a round of all the other traits.
            BlockModel shared = best.with(Trait.SHARED_SLOPES, 0).fitted(best.score - HOPELESS);
            offer(shared, shared.score + offset);
            best = shared.score > best.score ? shared : best;
        }
        List<BlockModel> steps = withTraits ? steps(best) : List.of();
        if (withTraits
                && start.blockOf() == null
                && count > 1
                && count < leader.lines().size()) {
            // Under normal noise some lines go to the tails, so the largest lines of more may be the better start.
            List<Component> largest = leader.lines().stream()
                    .sorted(Comparator.comparingDouble(Component::share).reversed())
                    .limit(count)
                    .toList();
            BlockModel rival = new BlockModel(task, sample, new Start(null, largest, start.prior(), score));
            steps.add(rival.constrained().with(Trait.HEAVY_TAILED, 1));
        }
        for (int round = 0; round < MOST_ROUNDS && !steps.isEmpty(); round++) {
            BlockModel parent = best;
            List<BlockModel> tried = steps;
            for (BlockModel step :
                    task.execution().map(tried.size(), i -> tried.get(i).fitted(parent.score - HOPELESS))) {
                offer(step, step.score + offset);
                best = step.score > best.score ? step : best;
            }
            boolean behind = sample.rows() >= MANY_ROWS
                    && best.score + offset + 3 * (best.score - parent.score) < leader.score() - DECISIVE;
            steps = best.equals(parent) || behind ? List.of() : steps(best);
        }
        if (withTraits && task.options().by().kind() == PartitionBy.Kind.GROUPS) {
            offerOwnLevels(best, best.score + offset);
        }
    }

    /** Levels from one normal distribution fill as many blocks as the rows can tell apart. Each variance of levels pays ½ log of their number, and a slope's for its column too. */
    private void offerOwnLevels(BlockModel model, double score) {
        double[] column = task.data().role(task.options().by().column());
        Groups levels = new Groups(Dense.picked(column, task.order()));
        double[] left = model.residuals;
        double total = Dense.squares(left);
        double gain = 0;
        for (int j = 0; j < sample.size() && levels.count() >= LEAST_LEVELS; j++) {
            int own = j;
            double[] raw = Dense.tabulate(left.length, row -> sample.value(row, own));
            double[] x = own == 0 ? raw : levels.within(raw);
            gain += Math.max(
                    0,
                    Clusters.gain(
                                    levels.sums(Dense.multiply(new double[x.length], x, left)),
                                    levels.sums(Dense.multiply(new double[x.length], x, x)),
                                    total,
                                    x.length)
                            - Math.log(levels.count()) / 2
                            - (j == 0 ? 0 : Math.log(sample.size())));
        }
        if (gain > 0) {
            offer(model.with(Trait.OWN_LEVELS, 0), score + gain);
        }
    }

    /** Returns the models with one more trait or column. A column pays for having been chosen among several. */
    private List<BlockModel> steps(BlockModel model) {
        List<BlockModel> steps = new ArrayList<>();
        boolean ordered = task.options().by().kind() == PartitionBy.Kind.ORDER && !plainNoise;
        if (mayShare(model.regimes().length) && !model.traits.contains(Trait.SHARED_SLOPES)) {
            steps.add(model.with(Trait.SHARED_SLOPES, 0));
        }
        if (plainNoise && model.regimes().length > 1) {
            return steps;
        }
        for (Trait trait : List.of(Trait.HEAVY_TAILED, Trait.SKEWED, Trait.SERIAL)) {
            if (!model.traits.contains(trait)
                    && (trait == Trait.SERIAL ? ordered : !plainNoise && !model.traits.contains(Trait.SKEWED))) {
                // The Occam factor of the skew, taken at known rungs, pays for the length of its tail too.
                steps.add(model.with(trait, trait == Trait.SKEWED ? 0 : 1));
            }
        }
        for (Trait trait : List.of(Trait.CURVE, Trait.TREND, Trait.GROWING)) {
            boolean ofNoise = trait == Trait.GROWING;
            if (regressors.count(trait) > 0 && (!ofNoise || model.spreads.size() < MOST_SPREADS)) {
                BlockModel step = model.with(trait, ofNoise ? 1 : 0);
                step.trends.set(step.columns.size(), trait == Trait.TREND);
                (ofNoise ? step.spreads : step.columns)
                        .add(regressors.best(trait, sample, ofNoise ? model.squares : model.residuals));
                step.charge += Math.log(regressors.count(trait));
                steps.add(step);
            }
        }
        if (ordered && model.waves < MOST_WAVES) {
            // A frequency is known to within m^(−3/2), so it counts as three parameters.
            BlockModel step = model.with(Trait.PERIODIC, 3);
            step.waves++;
            step.columns.addAll(regressors.wave(model.residuals));
            steps.add(step);
        }
        return steps;
    }

    private boolean mayShare(int count) {
        return count > 1
                && sample.size() > 1
                && task.weighsTraits()
                && task.options().intercept()
                && !task.isConstrained()
                && !task.options().select();
    }

    /** Adds the best start again, with what it gains when the features tell each row's block. */
    public void offerPlaced(double gain) {
        offer(new BlockModel(task, sample, leader).with(Trait.PLACED, 0), leader.score() + gain);
    }

    private void offer(BlockModel model, double score) {
        int[] regimes = model.regimes();
        int count = task.weighsTraits() ? Arrays.stream(regimes).max().orElseThrow() + 1 : regimes.length;
        List<Trait> traits = Arrays.stream(Trait.values())
                .filter(trait -> trait == Trait.IRREGULAR
                        ? count < regimes.length
                        : model.traits.contains(trait) && (count > 1 || trait != Trait.SHARED_SLOPES))
                .toList();
        if (Double.isFinite(score)) {
            entries.merge(
                    List.of(count, traits),
                    new Entry(count, traits, score, model),
                    (old, other) -> other.score > old.score ? other : old);
        }
    }

    /** Returns the explanations, best first. */
    public List<Explanation> explanations() {
        return ranked(entries.values().stream()
                .map(entry -> new Explanation(entry.blockCount, entry.traits, entry.score, 0))
                .toList());
    }

    /** Returns explanations best first, with the probabilities that their scores give them. */
    public static List<Explanation> ranked(List<Explanation> scored) {
        double total = LogSum.of(scored.stream().mapToDouble(Explanation::score).toArray());
        return scored.stream()
                .sorted(Comparator.comparingDouble(Explanation::score).reversed())
                .map(each -> new Explanation(
                        each.blockCount(), each.traits(), each.score(), Math.min(1, Math.exp(each.score() - total))))
                .toList();
    }

    /** Returns the best explanation with this many blocks, if there is one. */
    public Optional<Explanation> best(int blockCount) {
        return explanations().stream()
                .filter(each -> each.blockCount() == blockCount)
                .findFirst();
    }

    /** Returns the best explanation with the fewest blocks that are nearly as probable as any number. */
    public Explanation best() {
        List<BlockCountScore> scores = BlockCountScore.of(explanations());
        double most =
                scores.stream().mapToDouble(BlockCountScore::probability).max().orElseThrow();
        return scores.stream()
                .filter(score -> CAUTION * score.probability() >= most)
                .findFirst()
                .orElseThrow()
                .best();
    }

    /** Returns the fitted model of an explanation. */
    public BlockModel model(Explanation explanation) {
        return Objects.requireNonNull(entries.get(List.of(explanation.blockCount(), explanation.traits()))).model;
    }
}
