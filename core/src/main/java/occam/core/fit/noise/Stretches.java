package occam.core.fit.noise;

import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.Collections;
import java.util.Deque;
import java.util.List;
import java.util.OptionalInt;
import java.util.SortedSet;
import java.util.TreeSet;
import java.util.stream.IntStream;
import occam.core.InvalidInputException;
import occam.core.Saved;
import occam.core.data.Dataset;
import occam.core.data.Layout;
import occam.core.data.Role;
import occam.core.linalg.Dense;

/**
 * An effect for each stretch of rows between two places where features jump, as they do where files were stacked. A new row is of a new batch.
 *
 * @param starts the data rows, counted from 1, at which each batch but the first begins
 */
@Saved("batch")
public record Stretches(@Saved.Increasing List<Double> starts) implements Piece {
    /** A table with more is a series. */
    public static final int MOST = 60;

    /** Rows that have their {@link #codes} in this role are not split again. */
    public static final Role ROLE = Role.number("(batch)");

    private static final int LEAST_ROWS = 8;
    private static final int MOST_COLUMNS = 200;

    /** A feature's chi-square for a jump counts by what it has beyond this, which for one that has none is 0.08 on average. */
    private static final double CHANCE = 4;

    /** Copies the list. */
    public Stretches {
        starts = List.copyOf(starts);
    }

    /** Splits the rows again and again where the ranks of the table's own features differ most. Neither the target nor a counter has a say. */
    public static Stretches in(Dataset rows) {
        Layout layout = rows.layout();
        List<double[]> ranks = IntStream.range(0, layout.width())
                .filter(j -> layout.termAt(j).isStraight() && !RowOrder.isSteady(rows.column(j)))
                .limit(MOST_COLUMNS)
                .mapToObj(j -> Groups.sorted(rows.column(j)))
                .map(values -> Dense.picked(values.ranks(), values.ofRow))
                .toList();
        SortedSet<Double> starts = new TreeSet<>();
        Deque<int[]> stretches = new ArrayDeque<>(List.of(new int[] {0, rows.size()}));
        while (!stretches.isEmpty() && starts.size() < MOST) {
            int[] ends = stretches.remove();
            jump(ranks, ends[0], ends[1], rows.size()).ifPresent(row -> {
                starts.add(rows.sourceRow(row) + 1.0);
                stretches.add(new int[] {ends[0], row});
                stretches.add(new int[] {row, ends[1]});
            });
        }
        return new Stretches(List.copyOf(starts));
    }

    /** Returns whether some columns seem to jump anywhere, at a small share of the cost of finding where. */
    public static boolean showIn(List<double[]> columns) {
        return columns.stream()
                .anyMatch(column ->
                        jump(List.of(column), 0, column.length, column.length).isPresent());
    }

    /** The first k of n centred values, with sum S, have the chi-square n² S² / (k (n − k) Σ x²). */
    private static OptionalInt jump(List<double[]> columns, int from, int to, int rows) {
        int n = to - from;
        double[] evidence = new double[n];
        double[] scales = Dense.tabulate(n, k -> (double) n * n / k / (n - k));
        columns.forEach(column -> addJumps(evidence, Dense.unit(Arrays.copyOfRange(column, from, to)), scales));
        double least = 2 * Math.log(Math.max(1, rows)) + CHANCE + columns.size() / 3.0;
        return IntStream.rangeClosed(LEAST_ROWS, n - LEAST_ROWS)
                .filter(k -> evidence[k] > least)
                .reduce((a, b) -> evidence[b] > evidence[a] ? b : a)
                .stream()
                .map(k -> from + k)
                .findAny();
    }

    private static void addJumps(double[] evidence, double[] values, double[] scales) {
        double sum = 0;
        for (int k = 1; k < values.length; k++) {
            sum += values[k - 1];
            double beyond = sum * sum * scales[k] - CHANCE;
            evidence[k] += (beyond + Math.abs(beyond)) / 2;
        }
    }

    /** Returns the effects of the batches of some rows. */
    public static RandomEffects.Smooth of(Dataset rows) {
        Stretches found = rows.layout().roles().contains(ROLE) ? marked(rows) : in(rows);
        if (found.starts.isEmpty()) {
            throw new InvalidInputException(
                    "The features jump at no row, so there are no batches. Keep the rows in the order in which they were collected, or label each batch and name clusters:COL in --noise.");
        }
        return new RandomEffects.Smooth("batches", List.of(found));
    }

    private static Stretches marked(Dataset rows) {
        double[] codes = rows.role(ROLE.column());
        return new Stretches(IntStream.range(1, codes.length)
                .filter(i -> codes[i] != codes[i - 1])
                .mapToObj(i -> rows.sourceRow(i) + 1.0)
                .toList());
    }

    /** Returns each row's batch. */
    public double[] codes(Dataset rows) {
        return at(new double[][] {numbers(rows)})[0];
    }

    /** Returns the rows' values of the role that it reads. */
    static double[] numbers(Dataset rows) {
        return Dense.tabulate(rows.size(), row -> rows.sourceRow(row) + 1.0);
    }

    @Override
    public List<Integer> roles() {
        return List.of(JointNoise.ROW_ROLE);
    }

    @Override
    public double[][] at(double[][] values) {
        double[] codes = Arrays.stream(values[0])
                .map(row -> Double.isNaN(row) ? row : -1 - Collections.binarySearch(starts, row + 0.5))
                .toArray();
        return new double[][] {codes, Dense.ones(codes.length)};
    }
}
