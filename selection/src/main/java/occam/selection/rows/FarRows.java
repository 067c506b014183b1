package occam.selection.rows;

import java.util.Arrays;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import occam.core.Execution;
import occam.core.data.Dataset;
import occam.core.data.Layout;
import occam.core.data.Rows;
import occam.core.stats.CrossProducts;

/**
 * The far rows of a design: those among the 2% most extreme of a column, beyond a gap three times the range of the rest,
 * that the best model of the other rows misses by more than five predictive sd.
 *
 * @param rows their numbers among the table's data rows, counted from 1
 * @param columns the columns in which they are extreme
 * @param kept the other rows, or all the rows if the far ones are too many to be slips
 */
public record FarRows(List<Long> rows, List<String> columns, Glance kept) {
    /** Fewer rows have such gaps by chance. */
    private static final int LEAST_ROWS = 10;

    private static final double MISS = 5;

    /** Reads the design again only if a column has such a gap. */
    public static FarRows of(Glance all, Pilot.Flat flat, Execution execution) {
        long size = all.products().rows();
        FarRows none = new FarRows(List.of(), List.of(), all);
        List<Tails.Fence> fences = size < LEAST_ROWS
                ? List.of()
                : all.tails().fences(size).stream()
                        .filter(fence -> measures(all, fence.column()))
                        .toList();
        if (fences.isEmpty()) {
            return none;
        }
        Dataset suspects = RowFilter.of(all.design(), rows -> row -> isOutside(fences, rows, row))
                .load(execution);
        if (2L * suspects.size() > size) {
            return none;
        }
        Pilot others = Pilot.of(
                CrossProducts.of(RowFilter.of(all.design(), rows -> row -> !isOutside(fences, rows, row)), execution),
                flat);
        int target = suspects.layout().width();
        List<Tails.Fence> ofFeatures =
                fences.stream().filter(fence -> fence.column() != target).toList();
        // The other rows cannot predict a level that they lack, nor an extreme target that goes with a rare flag.
        Dataset far = RowFilter.kept(
                suspects,
                row -> others.misses(suspects, row, MISS)
                        && others.newIn(suspects, row)
                                .allMatch(column ->
                                        isNumber(suspects.layout(), column) && isOutside(ofFeatures, suspects, row)));
        if (far.size() == 0) {
            return none;
        }
        List<Long> numbers = IntStream.range(0, far.size())
                .mapToObj(row -> far.sourceRow(row) + 1)
                .toList();
        List<String> columns = fences.stream()
                .filter(fence -> IntStream.range(0, far.size()).anyMatch(row -> fence.excludes(far, row)))
                .map(fence -> Rows.name(far.layout(), fence.column()))
                .toList();
        if (far.size() > Math.min(Tails.MOST, Math.max(3, size / 20))) {
            return new FarRows(numbers, columns, all);
        }
        Set<Long> gone = Set.copyOf(numbers);
        return new FarRows(
                numbers,
                columns,
                Glance.of(
                        RowFilter.of(all.design(), rows -> row -> !gone.contains(rows.sourceRow(row) + 1)), execution));
    }

    /** Returns whether a column is a number, and more than a flag whose gaps were filled with its mean. */
    private static boolean measures(Glance all, int column) {
        double[] values = all.sample().column(column);
        double[] few = Arrays.stream(values).distinct().limit(4).sorted().toArray();
        boolean filledFlag =
                few.length == 3 && Math.abs(few[1] - all.products().mean(column)) < 1e-6 * (few[2] - few[0]);
        return isNumber(all.sample().layout(), column) && !filledFlag;
    }

    /** A level's column, or a flag for gaps, has another name than its feature. */
    private static boolean isNumber(Layout layout, int column) {
        return column == layout.width()
                || layout.columns()
                        .get(column)
                        .equals(layout.terms().get(layout.termOf(column)).name());
    }

    private static boolean isOutside(List<Tails.Fence> fences, Dataset rows, int row) {
        for (Tails.Fence fence : fences) {
            if (fence.excludes(rows, row)) {
                return true;
            }
        }
        return false;
    }
}
