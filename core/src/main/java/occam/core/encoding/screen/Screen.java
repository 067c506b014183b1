package occam.core.encoding.screen;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.WeakHashMap;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import occam.core.Execution;
import occam.core.fit.noise.Groups;
import occam.core.linalg.Dense;

/**
 * Finds the curves and pairs that explain one response. Each round scores them all against the residuals, by sums that
 * build no product, then builds a short list and fits the best of it. Pairs wait until the single features are done.
 */
final class Screen {
    private static final int SINGLE_ROUNDS = 8;
    private static final int PAIR_ROUNDS = 4;
    private static final int SHORT_LIST = 20;
    private static final int CHEAP_CELLS = 50_000;
    private static final int WIDEST_PAIR = 150;

    /** What having an effect of its own counts for, as a chi-square, when not every feature can be paired. */
    private static final double HEAD_START = 10;

    private final List<Side> sides;
    private final ForwardFit fit;
    private final Execution execution;
    private final boolean strict;
    private final double[] roots;
    private final double featureCost;
    private final double pairCost;

    /** The features that were fitted, straight or curved. */
    final Set<Side> fitted = new HashSet<>();

    /** In the order found, those that came close, and whether each was taken. */
    final Map<Side, Boolean> curves = new LinkedHashMap<>();

    final Map<Pair, Boolean> pairs = new LinkedHashMap<>();

    /** The last round's blocks that were not taken, from which the fit has been projected out already. */
    private final Map<Side, ForwardFit.Block> open = new HashMap<>();

    /** Each column's weighted sum of squares. */
    private final Map<double[], Double> lengths = new WeakHashMap<>();

    private record Scored<T>(T item, double score) {}

    /** The pairs that were better with their curves. */
    final Set<Pair> curvedPairs = new HashSet<>();

    /** Takes the response times the roots of the rows' weights, those roots, and how many features the sides were picked from.
     * If it is strict, a curve that is not taken will not be offered, so a simple one is charged for one bend alone. */
    Screen(List<Side> sides, double[] response, double[] roots, int features, boolean strict, Execution execution) {
        this.strict = strict;
        this.sides = sides;
        this.roots = roots;
        this.fit = new ForwardFit(response, roots);
        this.execution = execution;
        this.featureCost = Math.log(features);
        this.pairCost = Math.log((double) pairsAmong(features));
    }

    /** Fits a column whatever it gains. */
    void hold(double[] column) {
        fit.hold(Pair.times(column, roots));
    }

    private List<double[]> weighted(List<double[]> columns) {
        return new ArrayList<>(
                columns.stream().map(column -> Pair.times(column, roots)).toList());
    }

    double variance() {
        return fit.variance();
    }

    static long pairsAmong(int features) {
        return features * (features - 1L) / 2;
    }

    /** Takes single features and pairs in turns, until neither gains. A curve or a pair is charged {@code margin} more nats. */
    void run(double margin, double work) {
        int round = 0;
        do {
            allSingles(margin);
        } while (round++ < PAIR_ROUNDS && pairs(margin, work));
    }

    void allSingles(double margin) {
        int round = 0;
        while (round < SINGLE_ROUNDS && singles(margin)) {
            round++;
        }
    }

    /** Returns whether what is left differs clearly between a number's codes, of which the fit spans so many already. */
    boolean showsCodes(Side number, int spanned, double margin) {
        double[] codes = number.codes();
        if (codes.length <= spanned || !fit.isOpen()) {
            return false;
        }
        Groups levels = number.levels();
        double[] sums = levels.sums(Pair.times(fit.residuals, roots));
        double[] variances = levels.sums(noise());
        double chiSquared = IntStream.range(0, sums.length)
                .filter(k -> Arrays.binarySearch(codes, levels.values[k]) >= 0)
                .mapToDouble(k -> sums[k] * sums[k] / variances[k])
                .sum();
        // The means understate what features that resemble the values have taken, so they only say whether to fit.
        return chiSquared - (codes.length - spanned) > featureCost
                && fit.gainOfEffects(weighted(number.tents())) > featureCost + margin;
    }

    /** Fits an effect for each of a number's codes. */
    void takeCodes(Side number) {
        number.roughen();
        number.alone(false).forEach(this::hold);
        open.remove(number);
        curves.put(number, true);
    }

    /** Returns the variance of each row's score, from halfway between its squared residual and the mean one. */
    private double[] noise() {
        double variance = fit.variance();
        double[] noise = Pair.times(fit.residuals, fit.residuals);
        for (int i = 0; i < noise.length; i++) {
            noise[i] = (noise[i] + variance) / 2 * roots[i] * roots[i];
        }
        return noise;
    }

    /** Runs a round of single features, each charged {@code margin} more nats, and returns whether it took any. */
    boolean singles(double margin) {
        if (!fit.isOpen()) {
            return false;
        }
        List<Scored<Side>> scored = new ArrayList<>();
        double[] scores = Dense.scale(Pair.times(fit.residuals, roots), 1 / Math.sqrt(fit.variance()));
        for (Side side : sides) {
            double straight = 0;
            double bent = 0;
            for (int c = 0; c < side.straight; c++) {
                straight += explained(side.values[c], scores) - 1;
            }
            for (double[] bend : side.bent()) {
                bent = Math.max(bent, explained(bend, scores));
            }
            scored.add(new Scored<>(side, straight + bent));
        }
        Map<Side, ForwardFit.Block> blocks = new LinkedHashMap<>();
        // Among near copies a feature may promise nothing and give much, so as many are tried as is cheap.
        for (Side side : leading(scored, Math.max(SHORT_LIST, CHEAP_CELLS / fit.residuals.length))) {
            blocks.put(
                    side,
                    open.computeIfAbsent(
                            side, any -> new ForwardFit.Block(weighted(side.alone(strict)), side.straight, strict)));
        }
        double before = fit.variance();
        open.clear();
        fit.take(blocks.values(), featureCost, featureCost + margin, execution);
        blocks.forEach((side, block) -> {
            if (block.taken) {
                fitted.add(side);
            } else {
                open.put(side, block);
            }
            if (block.close && block.curved) {
                curves.merge(side, block.taken, Boolean::logicalOr);
            }
        });
        return fit.variance() < before;
    }

    /** Runs a round of pairs in about {@code work} multiplications, and returns whether it took any. */
    private boolean pairs(double margin, double work) {
        if (!fit.isOpen()) {
            return false;
        }
        double variance = fit.variance();
        Map<Pair, ForwardFit.Block> blocks = new LinkedHashMap<>();
        for (Pair pair : leading(scoredPairs(work), SHORT_LIST)) {
            if (pair.isNew()) {
                ForwardFit.Block block = new ForwardFit.Block(weighted(pair.columns()), pair.straight(), false);
                // Where a pair needs its sides, one with a mere likeness of the right side must pay for bringing it in.
                long lacking = Stream.of(pair.first(), pair.second())
                        .filter(side -> strict && !fitted.contains(side))
                        .count();
                block.surcharge = Math.max(0, (double) lacking * (featureCost + Math.log(roots.length) / 2) - margin);
                blocks.put(pair, block);
            }
        }
        fit.take(blocks.values(), pairCost + margin, 0, execution);
        blocks.forEach((pair, block) -> {
            if (block.close) {
                pairs.merge(pair, block.taken, Boolean::logicalOr);
            }
            if (block.taken && block.curved) {
                curvedPairs.add(pair);
            }
        });
        return fit.variance() < variance;
    }

    /** Returns by how many nats the most promising pair passes its prior odds. Nothing is fitted. */
    double promiseOfPairs(double work) {
        return scoredPairs(work).stream().mapToDouble(Scored::score).max().orElse(0) / 2 - pairCost;
    }

    private List<Scored<Pair>> scoredPairs(double work) {
        double[] noise = noise();
        List<Side> paired = within(Math.sqrt(work / noise.length), noise);
        List<double[][]> squares = paired.stream().map(Side::squares).toList();
        double[] scores = Pair.times(fit.residuals, roots);
        List<Scored<Pair>> scored = new ArrayList<>();
        execution.forEach(paired.size(), a -> partners(paired, squares, a, scores, noise), scored::addAll);
        return scored;
    }

    /** Scores a feature with each later one. Columns u and v give the chi-square (Σ r u v)² / Σ noise u² v². */
    private List<Scored<Pair>> partners(
            List<Side> paired, List<double[][]> squares, int a, double[] scores, double[] noise) {
        Side first = paired.get(a);
        double[] sums = new double[paired.size()];
        for (int c = 0; c < first.values.length; c++) {
            double[] signal = Pair.times(first.values[c], scores);
            double[] spread = Pair.times(squares.get(a)[c], noise);
            for (int b = a + 1; b < sums.length; b++) {
                double[][] others = paired.get(b).values;
                for (int d = 0; d < others.length && first.values.length * others.length <= WIDEST_PAIR; d++) {
                    double sum = ForwardFit.dot(signal, others[d]);
                    sums[b] += sum == 0 ? 0 : sum * sum / ForwardFit.dot(spread, squares.get(b)[d]);
                }
            }
        }
        List<Scored<Pair>> scored = new ArrayList<>();
        for (int b = a + 1; b < sums.length; b++) {
            Pair pair = new Pair(first, paired.get(b));
            double score = sums[b] - pair.width() - (pair.straight() - 1) * Math.log(noise.length) / 2;
            if (score > 0) {
                scored.add(new Scored<>(pair, score));
            }
        }
        return scored;
    }

    /**
     * Returns features with at most so many columns between them. If some must go, those stay that were fitted or along
     * which the residuals spread, as they do along each half of a missing pair.
     */
    private List<Side> within(double columns, double[] noise) {
        if (sides.stream().mapToInt(side -> side.values.length).sum() <= columns) {
            return sides;
        }
        double[] excess = Dense.scale(Dense.unit(noise), Math.sqrt(noise.length));
        List<Scored<Side>> scored = new ArrayList<>();
        for (Side side : sides) {
            double[] squares = Pair.times(side.values[0], side.values[0]);
            double sum = ForwardFit.dot(squares, excess);
            double spread = sum * sum / (Dense.squares(squares) + Double.MIN_NORMAL);
            scored.add(new Scored<>(side, (spread + (fitted.contains(side) ? HEAD_START : 0)) / side.straight));
        }
        Set<Side> kept = new HashSet<>();
        double room = columns;
        for (Side side : leading(scored, scored.size())) {
            if (side.values.length <= room) {
                kept.add(side);
                room -= side.values.length;
            }
        }
        return sides.stream().filter(kept::contains).toList();
    }

    /** Returns the chi-square of one centred column. */
    private double explained(double[] column, double[] scores) {
        double sum = ForwardFit.dot(column, scores);
        return sum == 0
                ? 0
                : sum * sum / lengths.computeIfAbsent(column, any -> Dense.squares(Pair.times(column, roots)));
    }

    private static <T> List<T> leading(List<Scored<T>> scored, int count) {
        scored.sort((a, b) -> Double.compare(b.score, a.score));
        return scored.stream().limit(count).map(Scored::item).toList();
    }
}
