package occam.selection.linear;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Collection;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.IntStream;
import occam.core.linalg.Basis;
import occam.core.linalg.Rounding;

/** Finds the columns that repeat others, and those that all but do. */
public final class Redundancy {
    /** A column is fragile if what others leave of it keeps fewer than about eight of its sixteen digits. */
    private static final double FRAGILE = 1e-8 / Rounding.PRODUCTS;

    /** Factoring more columns than this at once would show in the time, so only pairs are looked at. */
    private static final int MOST_FACTORED = 600;

    /** In the order of their correlations with the target, near copies are among this many neighbours. */
    private static final int NEIGHBOURS = 6;

    private final Gram gram;
    private final BitSet fragile = new BitSet();
    private final Map<Integer, int[]> dependences = new TreeMap<>();

    public Redundancy(Gram gram, int[] columns) {
        this.gram = gram;
        comparePairs(columns);
        if (columns.length <= Math.min(MOST_FACTORED, gram.freedom() - 1)) {
            // Near copies come last, so that they blur nobody else's slopes.
            examine(Arrays.stream(columns)
                    .boxed()
                    .sorted(Comparator.comparing(fragile::get))
                    .mapToInt(c -> c)
                    .toArray());
        }
    }

    /** Returns sets of columns whose first is a combination of the others. */
    public Collection<int[]> dependences() {
        return dependences.values();
    }

    /** Returns those sets among some columns, given their basis. */
    public static List<int[]> dependences(Gram gram, int[] columns, Basis basis) {
        int[] kept = basis.pick(columns);
        List<int[]> sets = new ArrayList<>();
        for (int i = 0, next = 0; i < columns.length; i++) {
            int column = columns[i];
            if (next < kept.length && kept[next] == column) {
                next++;
            } else {
                double[] loadings = basis.loadings(j -> gram.get(column, columns[j]));
                double[] slopes = basis.slopes(loadings);
                double rounding = Math.min(1e-6, basis.rounding(loadings, gram.rounding(column)));
                IntStream parts = IntStream.range(0, next).filter(j -> slopes[j] * slopes[j] > rounding);
                sets.add(IntStream.concat(IntStream.of(column), parts.map(j -> kept[j]))
                        .toArray());
            }
        }
        return sets;
    }

    /**
     * Returns whether a column is so nearly a combination of others that rounding shows in the evidence. Taken first,
     * such columns round alike in every model, and the odds between models stay right.
     */
    public boolean isFragile(int column) {
        return fragile.get(column) || FRAGILE * gram.rounding(column) > 1;
    }

    private void comparePairs(int[] columns) {
        double[] strength = gram.row(gram.target());
        Arrays.setAll(strength, j -> Math.abs(strength[j]));
        int[] order = Arrays.stream(columns)
                .boxed()
                .sorted(Comparator.comparingDouble(c -> strength[c]))
                .mapToInt(c -> c)
                .toArray();
        for (int i = 1; i < order.length; i++) {
            for (int j = Math.max(0, i - NEIGHBOURS); j < i; j++) {
                int a = Math.min(order[i], order[j]);
                int b = Math.max(order[i], order[j]);
                double reach = FRAGILE * (gram.rounding(a) + gram.rounding(b));
                if (Math.pow(strength[a] - strength[b], 2) < reach && 1 - Math.pow(gram.get(a, b), 2) < reach) {
                    examine(new int[] {a, b});
                }
            }
        }
    }

    private void examine(int[] columns) {
        Basis basis = gram.basis(columns);
        for (int[] set : dependences(gram, columns, basis)) {
            dependences.merge(set[0], set, (pair, again) -> again.length == 2 ? again : pair);
        }
        int[] kept = basis.pick(columns);
        double[][] inverse = basis.factor().inverse();
        for (int i = 0; i < kept.length; i++) {
            if (inverse[i][i] * FRAGILE * gram.rounding(kept[i]) > 1) {
                fragile.set(kept[i]);
            }
        }
    }
}
