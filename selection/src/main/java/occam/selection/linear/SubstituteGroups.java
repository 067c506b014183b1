package occam.selection.linear;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import occam.core.linalg.Cholesky;
import occam.core.linalg.Rounding;
import occam.core.linalg.Vector;
import occam.selection.space.ModelSpace;
import occam.selection.space.Subset;

/** Sorts units into sets that could stand in for each other, by their columns alone. */
public final class SubstituteGroups {
    private static final double LEAST_CORRELATION = 0.8;

    /** A column is made up of others if they leave this share of it, as rounding or a stray row may. */
    private static final double MADE_UP = 0.01;

    private final Gram gram;
    private final ModelSpace space;
    private final Subset best;

    /** Each unit's set, by the unit that names it. */
    private final Map<Integer, Integer> setOf = new LinkedHashMap<>();

    private final BitSet redundant = new BitSet();
    private final List<Independent> basis = new ArrayList<>();

    /** A column that adds to the earlier ones, with its row of L and its entry on the diagonal of (XᵀX)⁻¹. */
    private static final class Independent {
        final int unit;
        final int column;
        final double[] lower;
        double inflation;

        Independent(int unit, int column, double[] lower, double inflation) {
            this.unit = unit;
            this.column = column;
            this.lower = lower;
            this.inflation = inflation;
        }
    }

    /** Takes the units in order of preference, those of the best model first. */
    public SubstituteGroups(Gram gram, ModelSpace space, Subset best, List<Integer> ranked) {
        this.gram = gram;
        this.space = space;
        this.best = best;
        // Likeness to a leader, not to any member, so that a row of correlated neighbours does not become one set.
        List<Integer> leaders = new ArrayList<>();
        for (int unit : ranked) {
            int leader = leaders.stream()
                    .filter(other -> areAlike(other, unit))
                    .findFirst()
                    .orElse(unit);
            if (leader == unit) {
                leaders.add(unit);
            }
            setOf.put(unit, leader);
        }
        for (int unit : ranked) {
            boolean adds = best.contains(unit);
            for (int column : space.unit(unit).columns) {
                adds |= regress(unit, column) > Rounding.DEPENDENT_AFTER_UPDATES;
            }
            redundant.set(unit, !adds);
        }
    }

    /** Returns the sets of two or more, each in order of preference. */
    public List<List<Integer>> sets() {
        Map<Integer, List<Integer>> sets = new LinkedHashMap<>();
        setOf.forEach((unit, set) ->
                sets.computeIfAbsent(set, any -> new ArrayList<>()).add(unit));
        return sets.values().stream().filter(set -> set.size() > 1).toList();
    }

    /** Returns whether the unit is an exact combination of those preferred to it. */
    public boolean isRedundant(int unit) {
        return redundant.get(unit);
    }

    private boolean areAlike(int a, int b) {
        return likeness(a, b) >= LEAST_CORRELATION;
    }

    /** Returns the greatest correlation of a column of one unit with a column of the other, without its sign. */
    public double likeness(int a, int b) {
        double most = 0;
        for (int i : space.unit(a).columns) {
            for (int j : space.unit(b).columns) {
                most = Math.max(most, Math.abs(gram.get(i, j)));
            }
        }
        return most;
    }

    /** Returns the share of a column that the earlier ones leave, and joins it to those that make it up. */
    private double regress(int unit, int column) {
        int rank = basis.size();
        double[] row = new double[rank + 1];
        for (int j = 0; j < rank; j++) {
            double[] lower = basis.get(j).lower;
            row[j] = (gram.get(column, basis.get(j).column) - Vector.dot(row, lower, j)) / lower[j];
        }
        double left = 1 - Vector.dot(row, row, rank);
        double[] weights = Cholesky.solveUpper(
                basis.stream().map(each -> each.lower).toArray(double[][]::new), Arrays.copyOf(row, rank));
        if (left < MADE_UP) {
            List<Integer> parts = new ArrayList<>(List.of(unit));
            for (int j = 0; j < rank; j++) {
                // Without a part, what is left would at least double.
                if (weights[j] * weights[j] / basis.get(j).inflation
                        > Math.max(left, Rounding.DEPENDENT_AFTER_UPDATES)) {
                    parts.add(basis.get(j).unit);
                }
            }
            join(parts);
        }
        // With nearly as many columns as rows, any column would be made up of the others.
        if (left > Rounding.DEPENDENT_AFTER_UPDATES && 2L * rank < gram.freedom()) {
            for (int j = 0; j < rank; j++) {
                basis.get(j).inflation += weights[j] * weights[j] / left;
            }
            row[rank] = Math.sqrt(left);
            basis.add(new Independent(unit, column, row, 1 / left));
        }
        return left;
    }

    /** The levels of a category that the best model has no use for stay apart: their small chances would add up. */
    private void join(Collection<Integer> units) {
        if (units.stream().anyMatch(best::contains)) {
            List<Integer> sets = units.stream().map(setOf::get).distinct().toList();
            setOf.replaceAll((unit, set) -> sets.contains(set) ? sets.get(0) : set);
        }
    }
}
