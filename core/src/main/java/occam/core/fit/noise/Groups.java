package occam.core.fit.noise;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.IntToDoubleFunction;
import occam.core.Seeds;
import occam.core.linalg.Dense;
import occam.core.linalg.OrderStatistics;

/** The rows that have equal values. Its arrays are not copies: leave them unchanged. */
public class Groups {
    private static final int BINS = 8;

    public final int[] ofRow;
    public final int[] sizes;
    public final double[] values;

    /** Numbers the groups in the order of their first rows. It hashes by open addressing, since every column of a table may be grouped. */
    public Groups(double[] column) {
        int[] slots = new int[4 * Integer.highestOneBit(column.length + 1)];
        double[] met = new double[column.length];
        int[] counts = new int[column.length];
        int groups = 0;
        ofRow = new int[column.length];
        for (int i = 0; i < column.length; i++) {
            double value = column[i] + 0.0;
            int slot = (int) Seeds.derive(0, Double.doubleToRawLongBits(value)) & (slots.length - 1);
            while (slots[slot] > 0 && met[slots[slot] - 1] != value) {
                slot = (slot + 1) & (slots.length - 1);
            }
            if (slots[slot] == 0) {
                met[groups++] = value;
                slots[slot] = groups;
            }
            ofRow[i] = slots[slot] - 1;
            counts[ofRow[i]]++;
        }
        sizes = Arrays.copyOf(counts, groups);
        values = Arrays.copyOf(met, groups);
    }

    /** Takes over each row's group, among so many, some of which may be empty. */
    public Groups(int[] ofRow, int count) {
        this.ofRow = ofRow;
        sizes = new int[count];
        values = new double[count];
        Arrays.setAll(values, group -> group);
        for (int group : ofRow) {
            sizes[group]++;
        }
    }

    /** Numbers the same groups in the order of their values. */
    public Groups(Groups any) {
        values = any.values.clone();
        Arrays.sort(values);
        int[] places = new int[values.length];
        sizes = new int[values.length];
        for (int group = 0; group < places.length; group++) {
            places[group] = Arrays.binarySearch(values, any.values[group]);
            sizes[places[group]] = any.sizes[group];
        }
        ofRow = new int[any.ofRow.length];
        for (int i = 0; i < ofRow.length; i++) {
            ofRow[i] = places[any.ofRow[i]];
        }
    }

    /** Returns false only if no value comes so often. It counts hashes, which is far quicker than grouping. */
    public static boolean mayRecur(double[] column, double times) {
        int[] counts = new int[512];
        int most = 0;
        for (double value : column) {
            most = Math.max(
                    most, ++counts[(int) ((Double.doubleToRawLongBits(value + 0.0) * 0x9E3779B97F4A7C15L) >>> 55)]);
        }
        return most >= times;
    }

    /** Returns the groups in the order of their values. */
    public static Groups sorted(double[] column) {
        return new Groups(new Groups(column));
    }

    /** Returns up to eight bins of about equal size, in order. A value that takes several edges has a bin to itself. */
    public static Groups binned(double[] x) {
        int[] places = new int[BINS - 1];
        Arrays.setAll(places, k -> (int) ((k + 1L) * (x.length - 1) / BINS));
        double[] edges = OrderStatistics.at(x, places);
        for (int k = 0; k + 1 < edges.length; k++) {
            edges[k] = edges[k] == edges[k + 1] ? Math.nextDown(edges[k]) : edges[k];
        }
        int[] bins = new int[x.length];
        for (double edge : edges) {
            for (int i = 0; i < x.length; i++) {
                bins[i] += (int) (Double.doubleToRawLongBits(edge + 0.0 - x[i]) >>> 63);
            }
        }
        return new Groups(bins, BINS);
    }

    public int count() {
        return sizes.length;
    }

    /** Returns each group's middle rank less that of all the rows, if the groups are in order. */
    public double[] ranks() {
        double[] ranks = new double[count()];
        double below = -ofRow.length / 2.0;
        for (int group = 0; group < ranks.length; group++) {
            ranks[group] = below + sizes[group] / 2.0;
            below += sizes[group];
        }
        return ranks;
    }

    /** Returns the size of the largest group. */
    public int largest() {
        return Arrays.stream(sizes).max().orElse(0);
    }

    /** Returns the rows, group after group, each group's in their own order. */
    public int[] order() {
        int[] ends = sizes.clone();
        Arrays.parallelPrefix(ends, Integer::sum);
        int[] order = new int[ofRow.length];
        for (int i = order.length - 1; i >= 0; i--) {
            order[--ends[ofRow[i]]] = i;
        }
        return order;
    }

    /** Returns each group's rows, in their own order. */
    public List<int[]> members() {
        int[] order = order();
        List<int[]> members = new ArrayList<>();
        for (int group = 0, from = 0; group < count(); from += sizes[group++]) {
            members.add(Arrays.copyOfRange(order, from, from + sizes[group]));
        }
        return members;
    }

    /** Returns a column's sum in each group. */
    public double[] sums(double[] column) {
        double[] sums = new double[count()];
        for (int i = 0; i < column.length; i++) {
            sums[ofRow[i]] += column[i];
        }
        return sums;
    }

    /** Returns those sums over the roots of the groups' sizes, which leaves independent rows their variance. */
    public double[] scores(double[] column) {
        double[] sums = sums(column);
        Arrays.setAll(sums, group -> sums[group] / Math.sqrt(Math.max(1, sizes[group])));
        return sums;
    }

    /** Returns the mean of the rows' values in each group. */
    public double[] means(IntToDoubleFunction value) {
        double[] means = new double[count()];
        for (int i = 0; i < ofRow.length; i++) {
            means[ofRow[i]] += value.applyAsDouble(i);
        }
        Arrays.setAll(means, group -> means[group] / sizes[group]);
        return means;
    }

    /** Returns each row's value less the mean of its group. */
    public double[] within(double[] values) {
        double[] means = means(i -> values[i]);
        return Dense.tabulate(values.length, i -> values[i] - means[ofRow[i]]);
    }

    /** Returns Σ p² over the groups' shares: the chance that two rows drawn with replacement are of one group. */
    public double chanceOfSharing() {
        return Arrays.stream(sizes)
                .mapToDouble(size -> Math.pow((double) size / ofRow.length, 2))
                .sum();
    }

    /** Returns how many pairs of rows are of one group. */
    public double tiedPairs() {
        return Arrays.stream(sizes).mapToDouble(size -> size * (size - 1.0) / 2).sum();
    }
}
