package occam.core.encoding.screen;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import occam.core.Execution;

/**
 * Finds the curves and pairs that explain one response. Each round scores them all against the residuals, by sums that
 * build no product, then builds a short list and fits the best of it. Pairs wait until the single features are done.
 */
final class Screen {
    private static final int SHORT_LIST = 20;
    private static final int CHEAP_CELLS = 50_000;
    private static final int WIDEST_PAIR = 150;

    /** What having an effect of its own counts for, as a chi-square, when not every feature can be paired. */
    private static final double HEAD_START = 10;

    private final List<Side> sides;
    private final ForwardFit fit;
    private final Execution execution;
    private final double featureCost;

    /** The features that were fitted, straight or curved. */
    final Set<Side> fitted = new HashSet<>();

    /** In the order found, those that came close, and whether each was taken. */
    final Map<Side, Boolean> curves = new LinkedHashMap<>();

    final Map<Pair, Boolean> pairs = new LinkedHashMap<>();

    private record Scored<T>(T item, double score) {}

    Screen(List<Side> sides, double[] response, Execution execution) {
        this.sides = sides;
        this.fit = new ForwardFit(response);
        this.execution = execution;
        this.featureCost = Math.log(sides.size());
    }

    /** Returns whether a feature's curve, or a pair with it, was taken. */
    boolean took(Side side) {
        for (Map.Entry<Pair, Boolean> pair : pairs.entrySet()) {
            if (pair.getValue()
                    && (pair.getKey().first().equals(side)
                            || pair.getKey().second().equals(side))) {
                return true;
            }
        }
        return curves.getOrDefault(side, false);
    }

    static long pairsAmong(List<Side> sides) {
        return sides.size() * (sides.size() - 1L) / 2;
    }

    /** Runs a round of single features, each charged {@code margin} more nats, and returns whether it took any. */
    boolean singles(double margin) {
        if (!fit.isOpen()) {
            return false;
        }
        List<Scored<Side>> scored = new ArrayList<>();
        for (Side side : sides) {
            double straight = 0;
            double bent = 0;
            for (int c = 0; c < side.straight; c++) {
                straight += explained(side.values[c]) - 1;
            }
            for (int c = 0; c < side.bends.size(); c++) {
                bent = Math.max(bent, explained(side.bend(c)));
            }
            scored.add(new Scored<>(side, straight + bent));
        }
        Map<Side, ForwardFit.Block> blocks = new LinkedHashMap<>();
        // Among near copies a feature may promise nothing and give much, so a full screen tries as many as is cheap.
        int count = margin > 0 ? SHORT_LIST : Math.max(SHORT_LIST, CHEAP_CELLS / fit.residuals.length);
        for (Side side : leading(scored, count, margin > 0 ? 2 * featureCost + margin : Double.NEGATIVE_INFINITY)) {
            blocks.put(side, new ForwardFit.Block(side.alone(), side.straight, featureCost, featureCost + margin));
        }
        double before = fit.variance();
        fit.take(blocks.values());
        blocks.forEach((side, block) -> {
            if (block.taken) {
                fitted.add(side);
            }
            if (block.close && block.curved) {
                curves.merge(side, block.taken, Boolean::logicalOr);
            }
        });
        return fit.variance() < before;
    }

    /** Runs a round of pairs in about {@code work} multiplications, and returns whether it took any. */
    boolean pairs(double margin, double work) {
        if (!fit.isOpen()) {
            return false;
        }
        double variance = fit.variance();
        double[] noise = Pair.times(fit.residuals, fit.residuals);
        for (int i = 0; i < noise.length; i++) {
            noise[i] = (noise[i] + variance) / 2;
        }
        List<Side> paired = within(Math.sqrt(work / noise.length), noise);
        List<double[][]> squares = new ArrayList<>();
        for (Side side : paired) {
            double[][] own = new double[side.values.length][];
            Arrays.setAll(own, c -> Pair.times(side.values[c], side.values[c]));
            squares.add(own);
        }
        double cost = Math.log((double) pairsAmong(sides)) + margin;
        List<Scored<Pair>> scored = new ArrayList<>();
        execution.forEach(
                paired.size(), a -> partners(paired, squares, a, noise, margin > 0 ? cost : 0), scored::addAll);
        Map<Pair, ForwardFit.Block> blocks = new LinkedHashMap<>();
        for (Pair pair : leading(scored, SHORT_LIST, 0)) {
            if (pair.isNew()) {
                blocks.put(pair, new ForwardFit.Block(pair.columns(), pair.straight(), cost, 0));
            }
        }
        fit.take(blocks.values());
        blocks.forEach((pair, block) -> {
            if (block.close) {
                pairs.merge(pair, block.taken, Boolean::logicalOr);
            }
        });
        return fit.variance() < variance;
    }

    /** Scores a feature with each later one. Columns u and v give the chi-square (Σ r u v)² / Σ noise u² v². */
    private List<Scored<Pair>> partners(
            List<Side> paired, List<double[][]> squares, int a, double[] noise, double least) {
        Side first = paired.get(a);
        double[] sums = new double[paired.size()];
        for (int c = 0; c < first.values.length; c++) {
            double[] signal = Pair.times(first.values[c], fit.residuals);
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
            if (score > least) {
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
        double[] excess = new Bends("", noise)
                .line().stream().map(line -> line.at(noise)).findAny().orElse(new double[noise.length]);
        List<Scored<Side>> scored = new ArrayList<>();
        for (Side side : sides) {
            double[] squares = Pair.times(side.values[0], side.values[0]);
            double sum = ForwardFit.dot(squares, excess);
            double spread = sum * sum / (ForwardFit.dot(squares, squares) + Double.MIN_NORMAL);
            scored.add(new Scored<>(side, (spread + (fitted.contains(side) ? HEAD_START : 0)) / side.straight));
        }
        scored.sort((a, b) -> Double.compare(b.score, a.score));
        Set<Side> kept = new HashSet<>();
        double room = columns;
        for (Scored<Side> each : scored) {
            if (each.item.values.length <= room) {
                kept.add(each.item);
                room -= each.item.values.length;
            }
        }
        return sides.stream().filter(kept::contains).toList();
    }

    /** Returns the chi-square of one centred column. */
    private double explained(double[] column) {
        double sum = ForwardFit.dot(column, fit.residuals);
        return sum == 0 ? 0 : sum * sum / ForwardFit.dot(column, column) / fit.variance();
    }

    private static <T> List<T> leading(List<Scored<T>> scored, int count, double least) {
        scored.sort((a, b) -> Double.compare(b.score, a.score));
        List<T> leading = new ArrayList<>();
        for (int i = 0; i < Math.min(count, scored.size()) && scored.get(i).score > least; i++) {
            leading.add(scored.get(i).item);
        }
        return leading;
    }
}
