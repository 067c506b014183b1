package occam.core.data;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.IntFunction;
import java.util.function.IntPredicate;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import occam.core.Execution;
import occam.core.InvalidInputException;
import occam.core.Seeds;
import occam.core.linalg.Dense;

/** A design in memory, column by column. The arrays it returns are not copies: leave them unchanged. */
public final class Dataset implements Design {

    /** A batch has enough rows to outweigh its merge, and few enough that a column stays in a core's cache. */
    private static final int MOST_BATCH_ROWS = 8192;

    private static final int LEAST_BATCH_ROWS = 1024;

    /** Wide rows come in shorter batches, so that a few thousand of them already keep several threads busy. */
    private static final int BATCH_CELLS = 1 << 19;

    private final Layout layout;
    private final double[][] columns;
    private final long[] sourceRows;

    private Dataset(Layout layout, double[][] columns, long[] sourceRows) {
        this.layout = layout;
        this.columns = columns;
        this.sourceRows = sourceRows;
    }

    /**
     * Wraps finite columns without copying or checking them.
     *
     * @param columns the features, then the target, then the roles
     * @param sourceRows each row's place among the data rows of the table it came from, counting from 0
     */
    public static Dataset wrap(Layout layout, double[][] columns, long[] sourceRows) {
        return new Dataset(layout, columns, sourceRows);
    }

    /** Copies rows of features, the target and one array for each of the layout's roles. */
    public static Dataset of(Layout layout, double[][] rows, double[] target, double[]... roles) {
        int width = layout.width();
        if (roles.length != layout.roles().size()) {
            throw new InvalidInputException(
                    "The layout has %d roles but %d were given.", layout.roles().size(), roles.length);
        }
        double[][] columns = new double[width + 1 + roles.length][];
        Arrays.setAll(
                columns,
                j -> j < width ? new double[rows.length] : (j == width ? target : roles[j - width - 1]).clone());
        for (int i = 0; i < rows.length; i++) {
            Rows.requireWidth(rows[i], width, i);
            for (int j = 0; j < width; j++) {
                columns[j][i] = rows[i][j];
            }
        }
        for (int j = 0; j < columns.length; j++) {
            Rows.requireColumn(layout, j, columns[j], rows.length);
        }
        return new Dataset(layout, columns, LongStream.range(0, rows.length).toArray());
    }

    /** Copies rows of features named x1, x2, … and a target named y. */
    public static Dataset of(double[][] rows, double[] target) {
        return of(Layout.numbered(rows.length == 0 ? 0 : rows[0].length), rows, target);
    }

    /** Returns the batches' rows one after another. */
    public static Dataset join(Layout layout, List<Dataset> batches) {
        long[] sourceRows = batches.stream()
                .flatMapToLong(batch -> Arrays.stream(batch.sourceRows))
                .toArray();
        double[][] columns = new double[layout.width() + 1 + layout.roles().size()][sourceRows.length];
        int start = 0;
        for (Dataset batch : batches) {
            for (int j = 0; j < columns.length; j++) {
                System.arraycopy(batch.columns[j], 0, columns[j], start, batch.size());
            }
            start += batch.size();
        }
        return new Dataset(layout, columns, sourceRows);
    }

    @Override
    public Layout layout() {
        return layout;
    }

    /** Returns the number of rows. */
    public int size() {
        return sourceRows.length;
    }

    /** Returns a feature column, or the target for column {@link Layout#width}. */
    public double[] column(int column) {
        return columns[column];
    }

    /** Returns the target. */
    public double[] target() {
        return columns[layout.width()];
    }

    /** Returns the values of the role that the named column plays. */
    public double[] role(String column) {
        return columns[layout.width() + 1 + layout.role(column)];
    }

    /** Returns one row's features in a new array. */
    public double[] features(int row) {
        return Dense.tabulate(layout.width(), j -> columns[j][row]);
    }

    /** Returns a row's place among the data rows of the table it came from, counting from 0. */
    public long sourceRow(int row) {
        return sourceRows[row];
    }

    /** Returns the given rows, in the given order. */
    public Dataset rows(int[] rows) {
        return with(
                j -> Dense.picked(columns[j], rows),
                Arrays.stream(rows).mapToLong(row -> sourceRows[row]).toArray());
    }

    /** Returns the same rows with other values, by column. The arrays are not copied. */
    public Dataset with(IntFunction<double[]> column) {
        return with(column, sourceRows);
    }

    /** Returns the same rows with another target. The array is not copied. */
    public Dataset withTarget(double[] target) {
        return with(j -> j == layout.width() ? target : columns[j]);
    }

    /** Returns the rows with one more feature, which is 0. */
    public Dataset plus(Term term) {
        List<double[]> all = new ArrayList<>(List.of(columns));
        all.addAll(layout.width(), Collections.nCopies(term.columns().size(), new double[size()]));
        return wrap(layout.plus(List.of(term)), all.toArray(double[][]::new), sourceRows);
    }

    /** Returns the rows with a column in this role, in place of any role that the column had. The array is not copied. */
    public Dataset withRole(Role role, double[] values) {
        List<Role> others = layout.roles().stream()
                .filter(other -> !other.column().equals(role.column()))
                .toList();
        double[][] all = Arrays.copyOf(columns, layout.width() + others.size() + 2);
        for (int r = 0; r < others.size(); r++) {
            all[layout.width() + 1 + r] = role(others.get(r).column());
        }
        all[all.length - 1] = values;
        return wrap(
                new Layout(
                        layout.target(),
                        layout.terms(),
                        Stream.concat(others.stream(), Stream.of(role)).toList()),
                all,
                sourceRows);
    }

    @Override
    public <R> void scan(Execution execution, Function<Dataset, R> work, Consumer<R> inOrder) {
        int step = batchRows(columns.length);
        int batches = (size() + step - 1) / step;
        execution.forEach(
                batches,
                b -> work.apply(batches == 1 ? this : batch(b * step, Math.min(size(), (b + 1) * step))),
                inOrder);
    }

    /** Returns how many rows of so many columns make a batch. It is fixed, so that sums do not depend on the number of threads. */
    public static int batchRows(int columns) {
        return Math.max(LEAST_BATCH_ROWS, Math.min(MOST_BATCH_ROWS, BATCH_CELLS / columns));
    }

    @Override
    public Dataset mapped(Layout changed, UnaryOperator<Dataset> change) {
        return change.apply(this);
    }

    /** Returns the places of about so many of the rows, which are picked by a hash of their places in the table. */
    public int[] picks(int most) {
        return IntStream.range(0, size())
                .filter(row -> Math.floorMod(Seeds.derive(Seeds.DEFAULT, sourceRows[row]), size()) < most)
                .toArray();
    }

    /** Returns the rows at those {@link #picks}. */
    public Dataset thinned(int most) {
        return most >= size() ? this : rows(picks(most));
    }

    /** Returns the rows that pass a test. */
    public Dataset where(IntPredicate keeps) {
        int[] kept = IntStream.range(0, size()).filter(keeps).toArray();
        return kept.length == size() ? this : rows(kept);
    }

    @Override
    public Dataset load(Execution execution) {
        return this;
    }

    private Dataset batch(int from, int to) {
        return with(j -> Arrays.copyOfRange(columns[j], from, to), Arrays.copyOfRange(sourceRows, from, to));
    }

    private Dataset with(IntFunction<double[]> column, long[] newSourceRows) {
        double[][] newColumns = new double[columns.length][];
        Arrays.setAll(newColumns, column);
        return new Dataset(layout, newColumns, newSourceRows);
    }

    /** Returns each row's level of a category, or −1 if it was filled in. */
    public double[] levels(int term) {
        int[] own = layout.columnsOf(term);
        double[] codes = new double[size()];
        for (int level = 1; level <= layout.terms().get(term).contrasts(); level++) {
            double[] indicator = column(own[level - 1]);
            for (int i = 0; i < codes.length; i++) {
                codes[i] = indicator[i] == 0 ? codes[i] : indicator[i] == 1 ? level : -1;
            }
        }
        return codes;
    }
}
