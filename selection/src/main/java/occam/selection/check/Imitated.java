package occam.selection.check;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import occam.core.data.Dataset;
import occam.core.data.Layout;
import occam.core.fit.noise.Groups;
import occam.core.linalg.Dense;
import occam.core.linalg.Vector;
import occam.selection.search.Lazy;

/**
 * A number in which some of a model's features curve, as many do in age. They soak up the target's own curve in it, so that the
 * residuals show none.
 *
 * @param number its term
 * @param imitators theirs
 * @param share the sum of the shares of their variances that curve with it
 */
public record Imitated(int number, List<Integer> imitators, double share) {
    /** So many of the numbers that are most related to the target are looked at, and so many of the model's. */
    private static final int MOST_NUMBERS = 20;

    private static final int MOST_ROWS = 2000;
    private static final double LEAST_SHARE = 0.15;

    /** In sd, the mean step of a function from one row to the next in the order of its argument. */
    private static final double SMOOTH = 0.1;

    /** Returns them, the most imitated first. Takes each term's log Bayes factor for the target on its own. */
    public static Stream<Imitated> among(Dataset sample, Set<String> used, double[] alone) {
        Dataset rows = sample.thinned(MOST_ROWS);
        Layout layout = rows.layout();
        List<Integer> related = IntStream.range(0, alone.length)
                .filter(term -> alone[term] > Math.log(alone.length)
                        && layout.terms().get(term).isNumber())
                .boxed()
                .sorted(Comparator.comparingDouble(term -> -alone[term]))
                .toList();
        Map<Integer, double[]> features = new LinkedHashMap<>();
        related.stream()
                .filter(term -> used.contains(layout.termNames().get(term)))
                .limit(MOST_NUMBERS)
                .forEach(term -> features.put(term, unit(rows, term)));
        return related.stream()
                .limit(MOST_NUMBERS)
                .map(number -> of(number, unit(rows, number), features))
                .filter(each -> !each.imitators.isEmpty())
                .sorted(Comparator.comparingDouble(each -> -each.share));
    }

    /** Returns a term's column with mean 0 and length 1. */
    private static double[] unit(Dataset rows, int term) {
        return Dense.unit(rows.column(rows.layout().columnsOf(term)[0]));
    }

    /** A feature curves by what lies between the number's bins, once its line is taken out. */
    private static Imitated of(int number, double[] x, Map<Integer, double[]> features) {
        Groups bins = Groups.binned(x);
        double[] line = bins.sums(x);
        Lazy<int[]> order = new Lazy<>(() -> Groups.sorted(x).order());
        List<Integer> imitators = new ArrayList<>();
        double total = 0;
        for (Map.Entry<Integer, double[]> feature : features.entrySet()) {
            double[] sums = bins.sums(feature.getValue());
            Dense.addScaled(sums, -Vector.dot(x, feature.getValue(), x.length), line, line.length);
            double share = ErrorSize.explained(bins, sums) - (double) sums.length / x.length;
            if (share > LEAST_SHARE && !isFunction(feature.getValue(), order.get())) {
                imitators.add(feature.getKey());
                total += share;
            }
        }
        return new Imitated(number, imitators, total);
    }

    /** A logarithm or a square that the table has is the curve itself. */
    private static boolean isFunction(double[] feature, int[] order) {
        double[] sorted = Dense.picked(feature, order);
        return IntStream.range(1, sorted.length)
                        .mapToDouble(i -> Math.abs(sorted[i] - sorted[i - 1]))
                        .sum()
                < SMOOTH * Math.sqrt(sorted.length);
    }
}
