package occam.selection.rows;

import java.util.Arrays;
import java.util.BitSet;
import java.util.Collection;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.DoublePredicate;
import java.util.stream.IntStream;
import occam.core.Execution;
import occam.core.data.Dataset;
import occam.core.data.Design;

/**
 * Finds rows that are copies of others. A cell is a set of rows with equal features. Where chance makes rows equal it
 * also makes them nearly equal, so equal rows are copies only if near misses are far rarer than they are. Of a long table
 * it keeps a sample of whole cells. Any thread may add rows.
 */
final class Copies {
    private static final int MOST_HELD = 1 << 16;

    /** Copies outnumber what chance explains by this factor. */
    private static final int BEYOND_CHANCE = 10;

    /** With fewer distinct rows, nothing shows how likely a tie is. */
    private static final int LEAST_DISTINCT = 10;

    /** With fewer pairs of equal rows than this for each row, a variance is understated by less than a tenth. */
    private static final double HARMLESS = 0.05;

    private long[] cells = new long[256];
    private double[] targets = new double[cells.length];
    private int size;

    /** A cell is kept if its hash ends in this many zeros. */
    private int sieve;

    private record Row(long cell, double target) {}

    void add(Dataset rows) {
        add(cellsOf(rows), rows.target());
    }

    private synchronized void add(long[] offered, double[] values) {
        for (int i = 0; i < offered.length; i++) {
            if (size == cells.length) {
                cells = Arrays.copyOf(cells, 2 * size);
                targets = Arrays.copyOf(targets, 2 * size);
            }
            hold(offered[i], values[i] + 0.0);
            while (size > MOST_HELD) {
                int before = size;
                sieve++;
                size = 0;
                for (int held = 0; held < before; held++) {
                    hold(cells[held], targets[held]);
                }
            }
        }
    }

    private void hold(long cell, double target) {
        if (Long.numberOfTrailingZeros(cell) >= sieve) {
            cells[size] = cell;
            targets[size++] = target;
        }
    }

    private static long[] cellsOf(Dataset rows) {
        long[] hashes = new long[rows.size()];
        Arrays.fill(hashes, 1);
        for (int j = 0; j < rows.layout().width(); j++) {
            double[] column = rows.column(j);
            for (int i = 0; i < hashes.length; i++) {
                hashes[i] = mixed(hashes[i], column[i]);
            }
        }
        return hashes;
    }

    private static long mixed(long hash, double value) {
        long bits = hash + Double.doubleToRawLongBits(value + 0.0);
        bits = (bits ^ (bits >>> 32)) * 0xbf58476d1ce4e5b9L;
        return bits ^ (bits >>> 29);
    }

    /** Returns the design with each copied row once, if it has copies enough to matter. */
    Optional<Design> removed(Glance all, Execution execution) {
        return copiedTargets(all.sample()).map(copied -> firstOfEach(all.design(), copied, execution));
    }

    /** Returns a test of whether equal rows with a given target are copies, unless none are. */
    private synchronized Optional<DoublePredicate> copiedTargets(Dataset sample) {
        long[] hashes = new long[size];
        Arrays.setAll(hashes, i -> mixed(cells[i], targets[i]));
        double equalPairs = tiedPairs(hashes);
        if (equalPairs == 0 || equalPairs < HARMLESS * size) {
            return Optional.empty();
        }
        Map<Row, Integer> counts = new HashMap<>();
        for (int i = 0; i < size; i++) {
            counts.merge(new Row(cells[i], targets[i]), 1, Integer::sum);
        }
        if (counts.size() < LEAST_DISTINCT) {
            return Optional.empty();
        }
        Map<Double, Integer> rowsByTarget = new TreeMap<>();
        counts.keySet().forEach(row -> rowsByTarget.merge(row.target(), 1, Integer::sum));
        if (featuresIdentify(counts.keySet(), rowsByTarget.values())
                && equalPairs > BEYOND_CHANCE * pairs(size) * chanceOfOneCell(sample) * Math.scalb(1.0, sieve)) {
            return Optional.of(target -> true);
        }
        return targetIdentifies(counts, rowsByTarget)
                ? Optional.of(target -> rowsByTarget.getOrDefault(target + 0.0, 1) == 1)
                : Optional.empty();
    }

    /** Rows that share a cell by chance differ in their targets, about as often as any two rows do. */
    private boolean featuresIdentify(Set<Row> distinct, Collection<Integer> rowsByTarget) {
        long misses = distinct.size()
                - distinct.stream().mapToLong(Row::cell).distinct().count();
        double tie = rowsByTarget.stream().mapToDouble(Copies::pairs).sum() / pairs(distinct.size());
        return (size - distinct.size()) * (1 - tie) > (double) BEYOND_CHANCE * misses
                && misses <= distinct.size() / BEYOND_CHANCE;
    }

    /** Returns the chance that two distinct rows agree in every feature, were the columns independent. */
    private static double chanceOfOneCell(Dataset sample) {
        long[] hashes = cellsOf(sample);
        Set<Long> seen = new HashSet<>();
        Dataset distinct = RowFilter.kept(sample, row -> seen.add(hashes[row]));
        double chance = 1;
        for (int j = 0; j < sample.layout().width() && chance > 1e-30; j++) {
            chance *= tiedPairs(Arrays.stream(distinct.column(j))
                            .mapToLong(value -> mixed(0, value))
                            .toArray())
                    / Math.max(1, pairs(distinct.size()));
        }
        return chance;
    }

    /**
     * In a discrete design the target must tell. Rounding that makes targets equal also leaves those of one cell a
     * step apart, and a floor or ceiling recurs in other cells.
     */
    private static boolean targetIdentifies(Map<Row, Integer> counts, Map<Double, Integer> rowsByTarget) {
        List<Double> values = List.copyOf(rowsByTarget.keySet());
        double step = IntStream.range(1, values.size())
                .mapToDouble(i -> values.get(i) - values.get(i - 1))
                .min()
                .orElse(0);
        long misses = 0;
        long repeated = 0;
        for (Map.Entry<Row, Integer> each : counts.entrySet()) {
            Row row = each.getKey();
            int next = Collections.binarySearch(values, row.target()) + 1;
            misses += next < values.size()
                            && values.get(next) - row.target() < 1.5 * step
                            && counts.containsKey(new Row(row.cell(), values.get(next)))
                    ? 1
                    : 0;
            repeated += each.getValue() > 1 && rowsByTarget.getOrDefault(row.target(), 0) == 1 ? 1 : 0;
        }
        long cellCount =
                counts.keySet().stream().mapToLong(Row::cell).distinct().count();
        // A cell whose rows all agree may be a noiseless reading; only cells with several targets show that there is
        // noise.
        return counts.size() - cellCount >= counts.size() / BEYOND_CHANCE
                && repeated >= BEYOND_CHANCE * Math.max(1, misses)
                && values.size() >= 0.9 * counts.size();
    }

    private static double pairs(int count) {
        return count * (count - 1.0) / 2;
    }

    /** Sorts the values. */
    private static double tiedPairs(long[] values) {
        Arrays.sort(values);
        double pairs = 0;
        int before = 0;
        for (int i = 1; i < values.length; i++) {
            before = values[i] == values[i - 1] ? before + 1 : 0;
            pairs += before;
        }
        return pairs;
    }

    /** Takes about 60 bytes for each distinct row. */
    private static Design firstOfEach(Design design, DoublePredicate copied, Execution execution) {
        Set<Long> seen = new HashSet<>();
        BitSet again = new BitSet();
        design.scan(execution, batch -> batch, batch -> {
            long[] hashes = cellsOf(batch);
            double[] target = batch.target();
            for (int i = 0; i < hashes.length; i++) {
                if (copied.test(target[i]) && !seen.add(mixed(hashes[i], target[i]))) {
                    again.set(Math.toIntExact(batch.sourceRow(i)));
                }
            }
        });
        return RowFilter.of(design, rows -> row -> !again.get(Math.toIntExact(rows.sourceRow(row))));
    }
}
