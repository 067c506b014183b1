package occam.selection;

import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;
import occam.core.data.Layout;
import occam.core.stats.CrossProducts;
import occam.core.stats.FlatProjection;
import occam.selection.forecast.FittedProducts;
import occam.selection.linear.Gram;
import occam.selection.linear.RowCache;
import occam.selection.linear.SweptModel;
import occam.selection.space.ModelSpace;
import occam.selection.space.Subset;

/**
 * How much of a forecast some features retain: the share of the variance of its fitted values that their projection on
 * those features has. Features are added greedily, each time the one that gains most.
 *
 * @param before for each feature, the share that those added before it retain
 * @param best the share that the best model's features retain
 * @param explained the share of the target's variance that the fitted values have
 */
public record Retention(Map<String, Double> before, double best, double explained) {
    /** Less than this share is rounding. */
    private static final double NOTHING = 1e-9;
    /** The multiplications after which a wide table's remaining features are no longer put in order. */
    private static final double BUDGET = 5e8;

    private static final int LEAST_ORDERED = 20;

    /** Copies the map. */
    public Retention {
        before = Map.copyOf(before);
    }

    /** Takes the forecast's weight on each column, and the features of the best model. */
    public static Retention of(CrossProducts products, double[] weights, SelectOptions options, List<String> best) {
        Layout layout = products.layout();
        int target = layout.width();
        CrossProducts fitted = new FittedProducts(products, weights, options.intercept());
        int[] forced = layout.columnsOf(new Grouping(layout, options).forcedTerms());
        FlatProjection flat = new FlatProjection(fitted, options.intercept(), forced, new int[] {target});
        double explained = flat.raw(target, target)
                / (options.intercept() ? products.centred(target, target) : products.uncentred(target, target));
        Map<String, Double> before = new HashMap<>();
        layout.termNames().forEach(name -> before.put(name, 1.0));
        if (!flat.isLeft(0) || flat.get(0, 0) <= NOTHING * flat.raw(target, target)) {
            return new Retention(before, 1, explained);
        }
        Candidates candidates = new Candidates(fitted, options, false);
        double[] byUnit = order(candidates, LEAST_ORDERED + 2 * best.size());
        Set<String> inBest = Set.copyOf(best);
        IntStream.Builder columns = IntStream.builder();
        for (int term = 0; term < layout.terms().size(); term++) {
            String name = layout.terms().get(term).name();
            if (candidates.unitOf(term) >= 0) {
                before.put(name, byUnit[candidates.unitOf(term)]);
                Arrays.stream(inBest.contains(name) ? layout.columnsOf(term) : new int[0])
                        .forEach(columns);
            }
        }
        Gram gram = candidates.gram();
        return new Retention(
                before,
                Math.max(
                        0,
                        1 - gram.baseShare() * gram.unexplained(columns.build().toArray())),
                explained);
    }

    /** Units that the budget leaves out all come next, so that a share beyond those ordered keeps every feature. */
    private static double[] order(Candidates candidates, int least) {
        Gram gram = candidates.gram();
        ModelSpace space = candidates.space();
        SweptModel model = new SweptModel(gram, space, space.units(unit -> true), new RowCache(gram));
        double[] before = new double[space.count()];
        double left = gram.baseShare();
        double work = 0;
        Subset taken = Subset.EMPTY;
        while (left > NOTHING && (taken.size() < least || work < BUDGET)) {
            int next = -1;
            double most = 0;
            for (int unit = 0; unit < before.length; unit++) {
                double gain = taken.contains(unit) ? 0 : model.gain(unit);
                if (gain > most) {
                    most = gain;
                    next = unit;
                }
            }
            if (next < 0) {
                break;
            }
            before[next] = Math.max(0, 1 - left);
            left -= gram.baseShare() * most;
            taken = taken.flip(next);
            model.moveTo(taken);
            work += 2.0
                    * space.unit(next).columns.length
                    * gram.target()
                    * (double) Math.min(gram.target(), gram.freedom());
        }
        for (int unit = 0; unit < before.length; unit++) {
            before[unit] = taken.contains(unit) ? before[unit] : left > NOTHING ? Math.max(0, 1 - left) : 1;
        }
        return before;
    }
}
