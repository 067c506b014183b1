package occam.selection.space;

import java.io.Serializable;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.function.IntToDoubleFunction;
import java.util.function.IntUnaryOperator;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** The models that may be considered, and their prior odds against the base model. */
public final class ModelSpace implements Serializable {
    private static final long serialVersionUID = 1L;

    private final Unit[] units;
    private final int[][] dependants;
    /** By unit: the first of its exact copies, which may be itself. */
    private final int[] originals;

    private final int columnCount;
    private final int maxSize;
    private final int maxRank;
    private final double[] logPriors;
    private final @Nullable Dilution dilution;

    /**
     * Builds the space.
     *
     * @param logStep the log prior odds of a subset with one more counted unit than this
     * @param maxSize the most features besides the forced ones
     * @param freedom d; a model has at most d − 1 columns, since any d columns fit exactly
     */
    public ModelSpace(List<Unit> units, IntToDoubleFunction logStep, int maxSize, long freedom) {
        this.units = units.toArray(Unit[]::new);
        this.dilution = null;
        UnitTotals all = UnitTotals.NONE;

        for (Unit unit : units) {
            all = all.plus(unit, 1);
        }
        this.originals = IntStream.range(0, count()).toArray();
        this.columnCount = units.stream().mapToInt(unit -> unit.columns.length).sum();
        this.maxSize = Math.min(maxSize, all.size());
        this.maxRank = (int) Math.min(freedom - 1, all.rank());
        this.logPriors = new double[all.counted() + 1];
        for (int k = 0; k < all.counted(); k++) {
            logPriors[k + 1] = logPriors[k] + logStep.applyAsDouble(k);
        }
        this.dependants = new int[count()][0];
        for (int u = 0; u < count(); u++) {
            for (int[] any : unit(u).needs) {
                for (int parent : any) {
                    dependants[parent] = Arrays.copyOf(dependants[parent], dependants[parent].length + 1);
                    dependants[parent][dependants[parent].length - 1] = u;
                }
            }
        }
    }

    private ModelSpace(ModelSpace whole, Unit[] units, int[] originals, @Nullable Dilution dilution) {
        this.dilution = dilution;
        this.originals = originals;
        this.units = units;
        this.dependants = whole.dependants;
        this.columnCount = whole.columnCount;
        this.maxSize = whole.maxSize;
        this.maxRank = whole.maxRank;
        this.logPriors = whole.logPriors;
    }

    /** Returns the models that hold none of these units, with the prior odds that they have here. */
    public ModelSpace without(List<Integer> barred) {
        Unit[] others = units.clone();
        barred.forEach(unit -> others[unit] = units[unit].barred());
        return new ModelSpace(this, others, IntStream.range(0, count()).toArray(), dilution);
    }

    /** Returns the models that hold at most one unit of each set. */
    public ModelSpace withExclusive(List<int[]> sets) {
        Unit[] apart = units.clone();
        for (int[] set : sets) {
            for (int unit : set) {
                apart[unit] = apart[unit].excluding(Arrays.stream(set).filter(other -> other != unit));
            }
        }
        return new ModelSpace(this, apart, originals, dilution);
    }

    /** Returns this space with each model's prior multiplied by its factor. */
    public ModelSpace diluted(Dilution factors) {
        return new ModelSpace(this, units, originals, factors);
    }

    /** Returns the factor on each model's prior, if there is one. */
    public Optional<Dilution> dilution() {
        return Optional.ofNullable(dilution);
    }

    /** Returns whether the models are so few that planning a search of them costs more than it saves. */
    public boolean isSmall() {
        return columnCount <= 64 && SizePrior.count(this) <= 1 << 20;
    }

    public int count() {
        return units.length;
    }

    public Unit unit(int index) {
        return units[index];
    }

    /** Returns the units that pass a test, in order. */
    public int[] units(Predicate<Unit> test) {
        return IntStream.range(0, count())
                .filter(unit -> test.test(units[unit]))
                .toArray();
    }

    /** Returns this space, knowing that the first unit of each pair is an exact copy of the second. */
    public ModelSpace withCopies(List<int[]> pairs) {
        int[] first = IntStream.range(0, count()).toArray();
        for (int[] pair : pairs) {
            if (Arrays.stream(pair).allMatch(unit -> isLoose(unit) && units[unit].needs.length == 0)) {
                int from = Math.max(first[pair[0]], first[pair[1]]);
                int to = Math.min(first[pair[0]], first[pair[1]]);
                Arrays.setAll(first, unit -> first[unit] == from ? to : first[unit]);
            }
        }
        return new ModelSpace(this, units, first, dilution);
    }

    /** Evens out values by unit among copies, which no evidence or prior can tell apart. */
    public void shareAmongCopies(double[] values) {
        double[] sums = new double[count()];
        int[] counts = new int[count()];
        for (int unit = 0; unit < sums.length; unit++) {
            sums[originals[unit]] += values[unit];
            counts[originals[unit]]++;
        }
        Arrays.setAll(values, unit -> sums[originals[unit]] / counts[originals[unit]]);
    }

    /** Returns whether the unit is simple and binds no other. */
    public boolean isLoose(int unit) {
        return units[unit].isSimple() && !binds(unit);
    }

    /** Returns whether another unit needs this one, or may not enter with it. */
    boolean binds(int unit) {
        return dependants[unit].length > 0 || units[unit].excluded.length > 0;
    }

    /** Returns how many columns the units have between them. */
    public int columnCount() {
        return columnCount;
    }

    public int maxSize() {
        return maxSize;
    }

    public int maxRank() {
        return maxRank;
    }

    /** Returns how many units the model prior counts. */
    public int maxCounted() {
        return logPriors.length - 1;
    }

    /** Returns how many more single features the caps leave room for; it is negative past them. */
    public int spareSize(UnitTotals totals) {
        return Math.min(maxSize - totals.size(), maxRank - totals.rank());
    }

    /** Returns an allowed model's log prior odds against the base model. */
    public double logPrior(Subset subset) {
        return logPrior(totals(subset)) + (dilution == null ? 0 : dilution.logFactor(subset));
    }

    /** Returns those odds before any dilution. */
    public double logPrior(UnitTotals totals) {
        return logPriors[totals.counted()] + totals.logOdds();
    }

    /** Returns the model prior's log odds for a subset of this many counted units. */
    public double logPrior(int counted) {
        return logPriors[counted];
    }

    public UnitTotals totals(Subset subset) {
        UnitTotals totals = UnitTotals.NONE;
        for (int i = 0; i < subset.size(); i++) {
            totals = totals.plus(units[subset.get(i)], 1);
        }
        return totals;
    }

    public int[] columns(Subset subset) {
        int count = 0;
        for (int i = 0; i < subset.size(); i++) {
            count += units[subset.get(i)].columns.length;
        }
        int[] columns = new int[count];
        int filled = 0;
        for (int i = 0; i < subset.size(); i++) {
            for (int column : units[subset.get(i)].columns) {
                columns[filled++] = column;
            }
        }
        return columns;
    }

    /** Returns whether heredity and exclusions still hold after the unit joins or leaves the marked ones. */
    public boolean heredityAllowsFlip(int unit, boolean[] in) {
        if (!in[unit]) {
            return units[unit].isSupported(in);
        }
        boolean allowed = true;
        in[unit] = false;
        for (int dependant : dependants[unit]) {
            allowed &= !in[dependant] || units[dependant].isSupported(in);
        }
        in[unit] = true;
        return allowed;
    }

    /** Returns the subset with the unit and, for each need that it lacks, the parent that is picked of so many. */
    public Subset withParents(Subset subset, int unit, IntUnaryOperator pick) {
        Subset larger = subset.contains(unit) ? subset : subset.flip(unit);
        for (int[] any : units[unit].needs) {
            if (Arrays.stream(any).noneMatch(larger::contains)) {
                larger = withParents(larger, any[pick.applyAsInt(any.length)], pick);
            }
        }
        return larger;
    }

    /** Returns whether the caps, heredity and exclusions allow the subset. */
    public boolean allows(Subset subset) {
        for (int i = 0; i < subset.size(); i++) {
            for (int other : units[subset.get(i)].excluded) {
                if (subset.contains(other)) {
                    return false;
                }
            }
            for (int[] any : units[subset.get(i)].needs) {
                if (Arrays.stream(any).noneMatch(subset::contains)) {
                    return false;
                }
            }
        }
        return spareSize(totals(subset)) >= 0;
    }
}
