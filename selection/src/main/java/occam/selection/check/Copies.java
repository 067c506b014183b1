package occam.selection.check;

import java.util.Arrays;
import java.util.BitSet;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.IntSummaryStatistics;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.DoublePredicate;
import java.util.function.IntPredicate;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import occam.core.Decision;
import occam.core.data.Dataset;
import occam.core.fit.noise.Groups;

/** Finds rows that are copies of others. Where chance makes rows equal it also makes them nearly equal, so equal rows are copies only if near misses are far rarer than they are. */
public final class Copies implements RowCheck {
    /** Copies outnumber what chance explains by this factor. */
    private static final int BEYOND_CHANCE = 10;

    /** With fewer distinct rows, nothing shows how likely a tie is. */
    private static final int LEAST_DISTINCT = 10;

    /** With fewer pairs of equal rows than this for each row, a variance is understated by less than a tenth. */
    static final double HARMLESS = 0.05;

    private record Row(long cell, double target) {}

    @Override
    public Optional<Finding> on(Scan all, Setting setting) {
        return copiedTargets(all.hashes.get(), all.sample())
                .map(copied -> decide("copies", Set.of(), all, firstOfEach(all, copied), setting));
    }

    /** Leaves out some of the held rows, which were made from others. */
    static Finding without(IntPredicate made, String kind, Scan all, Setting setting) {
        Dataset rows = all.sample();
        return decide(
                kind,
                IntStream.range(0, rows.size())
                        .filter(made)
                        .mapToObj(rows::sourceRow)
                        .collect(Collectors.toUnmodifiableSet()),
                all,
                all.of(rows.where(made.negate())),
                setting);
    }

    private static Finding decide(String kind, Set<Long> made, Scan all, Scan distinct, Setting setting) {
        long rows = all.products().rows();
        long repeats = rows - distinct.products().rows();

        String found = String.format(
                Locale.ROOT, "%,d of %,d rows are %s of others, beyond what chance explains", repeats, rows, kind);
        String reason = found + ", so only the originals count. --noise scalar counts them all.";
        return setting.acts()
                ? new Finding(new Decision.CopiedRows(repeats, made, reason), distinct)
                : setting.kept(found + ", which overstates the evidence.", distinct);
    }

    /** Returns a test of whether equal rows with a given target are copies, unless none are. */
    private static Optional<DoublePredicate> copiedTargets(CellHashes held, Dataset sample) {
        long[] hashes = new long[held.size];
        Arrays.setAll(hashes, i -> CellHashes.mixed(held.cells[i], held.targets[i]));
        Groups equal = CellHashes.grouped(hashes);
        if (equal.tiedPairs() < HARMLESS * held.size || equal.count() < LEAST_DISTINCT) {
            return Optional.empty();
        }
        Map<Row, Integer> counts = new HashMap<>();
        for (int i = 0; i < held.size; i++) {
            counts.merge(new Row(held.cells[i], held.targets[i]), 1, Integer::sum);
        }
        Map<Double, Integer> rowsByTarget = new TreeMap<>();
        counts.keySet().forEach(row -> rowsByTarget.merge(row.target(), 1, Integer::sum));
        // Rows that share a cell by chance differ in their targets, about as often as any two rows do.
        long misses = counts.size()
                - counts.keySet().stream().mapToLong(Row::cell).distinct().count();
        double tie = rowsByTarget.values().stream().mapToDouble(Copies::pairs).sum() / pairs(counts.size());
        if ((held.size - counts.size()) * (1 - tie) > (double) BEYOND_CHANCE * misses
                && misses <= counts.size() / BEYOND_CHANCE) {
            long[] cells = CellHashes.cellsOf(sample);
            Set<Long> seen = new HashSet<>();
            Dataset distinct = sample.where(row -> seen.add(cells[row]));
            double repeats = distinct.size() * (held.size / (double) counts.size() - 1);
            // The features may settle a target of few values, which then tells nothing.
            if (equal.tiedPairs() > BEYOND_CHANCE * pairs(held.size) * Math.scalb(chanceOfOneCell(distinct), held.sieve)
                    && (tie < HARMLESS || repeats > BEYOND_CHANCE * nearMisses(distinct))) {
                return Optional.of(target -> true);
            }
        }
        // A cell whose rows all agree may be a noiseless reading; only cells with several targets show noise.
        return misses >= counts.size() / BEYOND_CHANCE && targetIdentifies(counts, rowsByTarget)
                ? Optional.of(target -> rowsByTarget.getOrDefault(target + 0.0, 1) == 1)
                : Optional.empty();
    }

    /** Returns the chance that two distinct rows agree in every column, were those independent. */
    private static double chanceOfOneCell(Dataset distinct) {
        return CellHashes.columns(distinct.layout())
                .mapToDouble(j -> new Groups(distinct.column(j)).tiedPairs() / Math.max(1, pairs(distinct.size())))
                .reduce(1, (a, b) -> a * b);
    }

    /** Returns how many distinct rows differ from another in one feature alone, not counting the feature that tells most apart. */
    private static double nearMisses(Dataset distinct) {
        long[] cells = CellHashes.cellsOf(distinct);
        IntSummaryStatistics merged = new IntSummaryStatistics();
        for (int term = 0; term < distinct.layout().terms().size(); term++) {
            long[] others = cells.clone();
            Arrays.stream(distinct.layout().columnsOf(term)).forEach(j -> CellHashes.add(others, -1, distinct, j));
            merged.accept(others.length - CellHashes.grouped(others).count());
        }
        return (double) (merged.getSum() - Math.max(0, merged.getMax()));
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
            if (next < values.size() && values.get(next) - row.target() < 1.5 * step) {
                misses += counts.containsKey(new Row(row.cell(), values.get(next))) ? 1 : 0;
            }
            repeated += each.getValue() > 1 && rowsByTarget.getOrDefault(row.target(), 0) == 1 ? 1 : 0;
        }
        return repeated >= BEYOND_CHANCE * Math.max(1, misses) && values.size() >= 0.9 * counts.size();
    }

    private static double pairs(int count) {
        return count * (count - 1.0) / 2;
    }

    /** Takes about 60 bytes for each distinct row. */
    private static Scan firstOfEach(Scan all, DoublePredicate copied) {
        Set<Long> seen = new HashSet<>();
        BitSet again = new BitSet();
        all.design().scan(all.execution(), batch -> batch, batch -> {
            long[] hashes = CellHashes.cellsOf(batch);
            double[] target = batch.target();
            for (int i = 0; i < hashes.length; i++) {
                if (copied.test(target[i]) && !seen.add(CellHashes.mixed(hashes[i], target[i]))) {
                    again.set(Math.toIntExact(batch.sourceRow(i)));
                }
            }
        });
        return all.where(rows -> row -> !again.get(Math.toIntExact(rows.sourceRow(row))));
    }
}
