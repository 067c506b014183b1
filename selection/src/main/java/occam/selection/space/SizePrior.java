package occam.selection.space;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import occam.core.linalg.Dense;
import occam.core.probability.LogSum;

/** Sums the prior over the allowed models by size, which normalises it. */
public final class SizePrior {
    /** Sets of parents are listed one by one, so beyond this many the sum is not attempted. */
    private static final int MOST_PARENTS = 14;

    /** The most (state, unit) steps to take. */
    private static final double MOST_WORK = 2e7;

    private final ModelSpace space;
    private final boolean priorOdds;
    private final double[] logMass;
    private final Map<List<Integer>, Map<UnitTotals, Double>> leafSums = new HashMap<>();
    private double work;

    /** Whether a cap on the size or the rank rules any model out. */
    private final boolean capped;

    /** Sums are kept by what units add up to, whatever their odds. */
    private static final Comparator<UnitTotals> ORDER = Comparator.comparingInt(UnitTotals::counted)
            .thenComparingInt(UnitTotals::size)
            .thenComparingInt(UnitTotals::rank);

    private SizePrior(ModelSpace space, boolean priorOdds) {
        this.space = space;
        this.priorOdds = priorOdds;
        this.capped = space.spareSize(space.totals(Subset.of(space.units(unit -> true)))) < 0;
        this.logMass = Dense.filled(space.maxSize() + 1, Double.NEGATIVE_INFINITY);
    }

    /** Returns the log of the summed prior odds of the allowed models of each size, unless that costs too much or the prior is diluted. */
    public static Optional<double[]> logMassBySize(ModelSpace space) {
        return space.dilution().isPresent() ? Optional.empty() : new SizePrior(space, true).sum();
    }

    /** Returns each unit's prior probability on the same terms: what the sum loses without it. Units that are alike share one sum. */
    public static Optional<double[]> inclusion(ModelSpace space) {
        SizePrior whole = new SizePrior(space, true);
        if (space.dilution().isPresent() || whole.sum().isEmpty()) {
            return Optional.empty();
        }

        IntFunction<List<?>> kind = index -> {
            Unit unit = space.unit(index);
            return space.binds(index) || unit.needs.length > 0
                    ? List.of(index)
                    : List.of(unit.counted, unit.logOdds, whole.capped ? List.of(unit.terms.length, unit.rank()) : 0);
        };
        if (whole.work
                        * (double) IntStream.range(0, space.count())
                                .mapToObj(kind)
                                .distinct()
                                .count()
                > MOST_WORK) {
            return Optional.empty();
        }
        Map<List<?>, Double> known = new HashMap<>();
        double[] inclusion = Dense.tabulate(
                space.count(),
                unit -> known.computeIfAbsent(
                        kind.apply(unit),
                        any -> Math.max(
                                0,
                                -Math.expm1(LogSum.of(logMassBySize(space.without(List.of(unit)))
                                                .orElseThrow())
                                        - LogSum.of(whole.logMass)))));
        return Optional.of(inclusion);
    }

    /** Returns how many models are allowed or, if counting costs too much, 2ⁿ. */
    public static double count(ModelSpace space) {
        return new SizePrior(space, false)
                .sum()
                .map(logCounts ->
                        Math.rint(Arrays.stream(logCounts).map(Math::exp).sum()))
                .orElse(Math.pow(2, space.count()));
    }

    private Optional<double[]> sum() {
        int[] parents = IntStream.range(0, space.count()).filter(space::binds).toArray();
        if (parents.length > MOST_PARENTS) {
            return Optional.empty();
        }
        for (int mask = 0; mask < 1 << parents.length && work < MOST_WORK; mask++) {
            Subset chosen = Subset.EMPTY;
            for (int i = 0; i < parents.length; i++) {
                chosen = (mask >> i & 1) == 1 ? chosen.flip(parents[i]) : chosen;
            }
            if (space.allows(chosen)) {
                addModelsWith(chosen);
            }
        }
        return work < MOST_WORK ? Optional.of(logMass) : Optional.empty();
    }

    /** Given the parents that are in, the other units that heredity allows enter independently. */
    private void addModelsWith(Subset parents) {
        boolean[] in = new boolean[space.count()];
        parents.stream().forEach(unit -> in[unit] = true);
        List<Integer> leaves = new ArrayList<>(List.of(0));
        work += in.length;
        for (int unit = 0; unit < in.length; unit++) {
            if (!space.binds(unit) && space.unit(unit).isSupported(in)) {
                if (space.unit(unit).isSimple()) {
                    leaves.set(0, leaves.get(0) + 1);
                } else {
                    leaves.add(unit);
                }
            }
        }
        if (!priorOdds && !capped) {
            // Only their number is wanted, whatever their sizes.
            logMass[0] = LogSum.add(logMass[0], Math.log(2) * (leaves.get(0) + leaves.size() - 1));
            return;
        }
        UnitTotals base = space.totals(parents);
        leafSums.computeIfAbsent(leaves, this::sumOver).forEach((key, logWeight) -> {
            UnitTotals totals = new UnitTotals(
                    base.counted() + key.counted(), base.size() + key.size(), base.rank() + key.rank(), base.logOdds());
            if (space.spareSize(totals) >= 0) {
                logMass[totals.size()] =
                        LogSum.add(logMass[totals.size()], logWeight + (priorOdds ? space.logPrior(totals) : 0));
            }
        });
    }

    /** The list holds the number of simple units, then each other unit. */
    private Map<UnitTotals, Double> sumOver(List<Integer> leaves) {
        Map<UnitTotals, Double> sums = new TreeMap<>(ORDER);
        int simple = leaves.get(0);
        double logChoose = 0;
        for (int k = 0; k <= Math.min(simple, space.spareSize(UnitTotals.NONE)); k++) {
            sums.put(new UnitTotals(k, k, k, 0), logChoose);
            logChoose += Math.log((simple - k) / (k + 1.0));
        }
        for (int i = 1; i < leaves.size() && work < MOST_WORK; i++) {
            Unit unit = space.unit(leaves.get(i));
            work += 10.0 * sums.size();
            new LinkedHashMap<>(sums).forEach((key, logWeight) -> {
                UnitTotals totals = key.plus(unit, 1);
                if (space.spareSize(totals) >= 0) {
                    sums.merge(totals, logWeight + (priorOdds ? unit.logOdds : 0), LogSum::add);
                }
            });
        }
        return sums;
    }
}
