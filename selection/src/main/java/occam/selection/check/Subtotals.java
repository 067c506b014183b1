package occam.selection.check;

import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.Optional;
import java.util.function.IntUnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import occam.core.data.Dataset;

/** Finds the rows that a spreadsheet puts after or before each group, with its sums. They lie far out on the line, and so look like the best of evidence. */
public final class Subtotals implements RowCheck {
    /** Cells are rounded after their sum is taken. */
    private static final double ROUNDING = 1e-3;

    /** So many subtotals, each of several rows and in a feature as well as the target, are no chance. */
    private static final int LEAST = 2;

    private static final int MOST_COLUMNS = 50;

    @Override
    public Optional<Finding> on(Scan all, Setting setting) {
        Dataset rows = all.sample();
        if (!all.isWhole() || all.hasClasses()) {
            return Optional.empty();
        }
        List<double[]> columns = IntStream.range(0, rows.layout().width())
                .filter(j -> rows.layout().termAt(j).isNumber())
                .limit(MOST_COLUMNS)
                .mapToObj(rows::column)
                .toList();
        return Stream.<IntUnaryOperator>of(i -> i, i -> rows.size() - 1 - i)
                .flatMap(order -> columns.stream().map(column -> found(rows, column, order)))
                .filter(found -> !found.isEmpty())
                .findFirst()
                .map(found -> Copies.without(found::get, "subtotals", all, setting));
    }

    /** Returns the subtotals, if they leave no rows over. A sum of all the rows so far is a grand total. */
    private static BitSet found(Dataset rows, double[] column, IntUnaryOperator order) {
        double[][] both = {rows.target(), column};
        double[] group = new double[2];
        double[] whole = new double[2];
        BitSet found = new BitSet();
        int first = 0;
        int clear = 0;
        for (int i = 0; i < column.length; i++) {
            int row = order.applyAsInt(i);
            if (isSum(both, row, i > first ? group : whole)) {
                found.set(row);
                clear += i - first > 2 && group[0] != 0 && group[1] != 0 ? 1 : 0;
                first = i + 1;
                Arrays.fill(group, 0);
            } else {
                for (int j = 0; j < both.length; j++) {
                    group[j] += both[j][row];
                    whole[j] += both[j][row];
                }
            }
        }
        return first == column.length && clear >= Math.max(LEAST, found.cardinality() / 4) ? found : new BitSet();
    }

    private static boolean isSum(double[][] both, int row, double[] sums) {
        return (sums[0] != 0 || sums[1] != 0)
                && Math.abs(both[0][row] - sums[0]) <= ROUNDING * Math.abs(sums[0])
                && Math.abs(both[1][row] - sums[1]) <= ROUNDING * Math.abs(sums[1]);
    }
}
