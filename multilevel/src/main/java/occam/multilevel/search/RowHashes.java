package occam.multilevel.search;

import java.util.Arrays;
import java.util.Optional;
import occam.core.Seeds;
import occam.core.data.Dataset;
import occam.core.fit.noise.Groups;
import occam.core.linalg.Dense;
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
        return Arrays.stream(keys).mapToInt(key -> (int) key).toArray();
    }

    /**
     * Returns the first of each set of equal rows, if rows recur far more often than chance explains. Where features
     * and target are all coarse, equal rows are separate observations, and none is a copy.
     */
    public Optional<int[]> withoutCopies() {
        Groups equal = groups(whole);
        if (equal.count() == whole.length) {
            return Optional.empty();
        }
        int[] distinct = equal.members().stream().mapToInt(rows -> rows[0]).toArray();
        double ofInputs = chanceOfMatch(
                groups(Arrays.stream(distinct).mapToLong(row -> inputs[row]).toArray()));
        double ofTargets = Math.max(chanceOfMatch(new Groups(Dense.picked(target, distinct))), chanceOnGrid());
        double twinsByChance = distinct.length * ofInputs * ofTargets;
        double twins = (double) whole.length / distinct.length - 1;
        // One value that fills many rows, such as a zero, is a block and no copy.
        boolean evenly = chanceOfMatch(equal) < Math.max(MOST_ALIKE, 2.0 / distinct.length);
        boolean copies = distinct.length >= FEWEST_DISTINCT
                && (!series || twins < MOST_TWINS_IN_SERIES)
                && twinsByChance < MOST_CHANCE_TWINS
                && twins > Math.max(FEWEST_COPIES, 5 * twinsByChance)
                && evenly;
        return copies ? Optional.of(distinct) : Optional.empty();
    }

    /** Returns the chance that two targets round to one value, if they spread evenly over the middle half of the values. */
    private double chanceOnGrid() {
        Ranks values = new Ranks(target);
        return values.step()
                / Math.max(
                        values.step(), 2 * (values.value(3 * values.count() / 4) - values.value(values.count() / 4)));
    }

    /** Groups by the 53 bits of each hash that a double holds. */
    private static Groups groups(long[] hashes) {
        return new Groups(Dense.tabulate(hashes.length, row -> (double) (hashes[row] >>> 11)));
    }

    /** Returns the share of pairs of rows that are of one group. */
    private static double chanceOfMatch(Groups groups) {
        int rows = groups.ofRow.length;
        return groups.tiedPairs() / Math.max(1, rows * (rows - 1.0) / 2);
    }

    private static void absorb(long[] hashes, double[] column) {
        for (int row = 0; row < hashes.length; row++) {
            hashes[row] = Seeds.derive(hashes[row], Double.doubleToRawLongBits(column[row] + 0.0));
        }
    }
}
