package occam.multilevel.search;

import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.function.IntToLongFunction;
import java.util.stream.IntStream;
import occam.core.Seeds;
import occam.core.data.Dataset;
import occam.multilevel.PartitionBy;

/** Knows rows by their contents, so as to find copies and to put rows in an order that owes nothing to the file's. */
public final class RowHashes {
    private static final int FEWEST_DISTINCT = 10;
    private static final double FEWEST_COPIES = 0.02;
    private static final double MOST_CHANCE_TWINS = 0.1;
    private static final double MOST_ALIKE = 0.01;

    /** In a series without features, longer runs of one value are steps without noise. */
    private static final double MOST_TWINS_IN_SERIES = 7;

    private final boolean series;
    private final double[] target;
    private final long[] inputs;
    private final long[] whole;

    public RowHashes(Dataset data, PartitionBy by) {
        boolean ordered = by.kind() == PartitionBy.Kind.ORDER;
        this.target = data.target();
        this.inputs = new long[data.size()];
        for (int j = 0; j < data.layout().width(); j++) {
            absorb(inputs, data.column(j));
        }
        // A copy has a place of its own in an order.
        this.series = ordered && data.layout().width() == 0;
        data.layout().roles().stream()
                .filter(role -> !ordered)
                .forEach(role -> absorb(inputs, data.role(role.column())));
        this.whole = inputs.clone();
        absorb(whole, target);
    }

    /** Returns the rows in the order of their hashes. */
    int[] shuffled() {
        long[] keys = new long[whole.length];
        Arrays.setAll(keys, row -> whole[row] << 32 | row);
        Arrays.sort(keys);
        int[] rows = new int[keys.length];
        Arrays.setAll(rows, i -> (int) keys[i]);
        return rows;
    }

    /**
     * Returns the first of each set of equal rows, if rows recur far more often than chance explains. Where features
     * and target are all coarse, equal rows are separate observations, and none is a copy.
     */
    public Optional<int[]> withoutCopies() {
        int[] all = IntStream.range(0, whole.length).toArray();
        if (chanceOfMatch(all, row -> whole[row]) == 0) {
            return Optional.empty();
        }
        Map<Long, Integer> first = new HashMap<>();
        int[] distinct = Arrays.stream(all)
                .filter(row -> first.putIfAbsent(whole[row], row) == null)
                .toArray();
        double twinsByChance = distinct.length
                * chanceOfMatch(distinct, row -> inputs[row])
                * Math.max(chanceOfMatch(distinct, row -> bits(target[row])), chanceOnGrid());
        double twins = (double) all.length / distinct.length - 1;
        boolean copies = distinct.length >= FEWEST_DISTINCT
                && (!series || twins < MOST_TWINS_IN_SERIES)
                && twinsByChance < MOST_CHANCE_TWINS
                && twins > Math.max(FEWEST_COPIES, 5 * twinsByChance)
                && evenly(distinct.length);
        return copies ? Optional.of(distinct) : Optional.empty();
    }

    /** Returns the chance that two targets round to one value, if they spread evenly over the middle half of the values. */
    private double chanceOnGrid() {
        Ranks values = new Ranks(target);
        return values.step()
                / Math.max(
                        values.step(), 2 * (values.value(3 * values.count() / 4) - values.value(values.count() / 4)));
    }

    /** Returns the share of pairs of rows whose keys are equal. */
    private static double chanceOfMatch(int[] rows, IntToLongFunction key) {
        long[] keys = new long[rows.length];
        Arrays.setAll(keys, i -> key.applyAsLong(rows[i]));
        Arrays.sort(keys);
        double pairs = 0;
        int earlier = 0;
        for (int i = 1; i < keys.length; i++) {
            earlier = keys[i] == keys[i - 1] ? earlier + 1 : 0;
            pairs += earlier;
        }
        return pairs / Math.max(1, keys.length * (keys.length - 1.0) / 2);
    }

    private static void absorb(long[] hashes, double[] column) {
        for (int row = 0; row < hashes.length; row++) {
            hashes[row] = Seeds.derive(hashes[row], bits(column[row]));
        }
    }

    private static long bits(double value) {
        return Double.doubleToRawLongBits(value + 0.0);
    }

    /** One value that fills many rows, such as a zero, is a block and no copy. */
    private boolean evenly(int distinct) {
        return chanceOfMatch(IntStream.range(0, whole.length).toArray(), row -> whole[row])
                < Math.max(MOST_ALIKE, 2.0 / distinct);
    }
}
