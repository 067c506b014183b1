package occam.selection;

import java.io.Serializable;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** The models that may be considered, and their prior odds against the base model. */
final class ModelSpace implements Serializable {
    private static final long serialVersionUID = 1L;

    private final Unit[] units;
    private final int[][] dependants;
    private final int columnCount;
    private final int maxSize;
    private final int maxRank;
    private final double[] logPriors;

    /**
     * Builds the space.
     *
     * @param prior resolved for the units that it counts
     * @param maxSize the most features besides the forced ones
     * @param freedom d; a model has at most d − 1 columns, since any d columns fit exactly
     */
    ModelSpace(List<Unit> units, ModelPrior prior, int maxSize, long freedom) {
        this.units = units.toArray(Unit[]::new);
        Load all = Load.NONE;
        List<List<Integer>> children = new ArrayList<>();
        for (Unit unit : units) {
            all = all.plus(unit, 1);
            children.add(new ArrayList<>());
        }
        this.columnCount = all.rank();
        this.maxSize = Math.min(maxSize, all.size());
        this.maxRank = (int) Math.min(freedom - 1, all.rank());
        this.logPriors = new double[all.counted() + 1];
        for (int k = 0; k < all.counted(); k++) {
            logPriors[k + 1] = logPriors[k] + prior.logStep(k, all.counted());
        }
        for (int u = 0; u < count(); u++) {
            for (int[] any : unit(u).needs) {
                for (int parent : any) {
                    children.get(parent).add(u);
                }
            }
        }
        this.dependants = new int[count()][];
        for (int u = 0; u < count(); u++) {
            dependants[u] = new int[children.get(u).size()];
            Arrays.setAll(dependants[u], children.get(u)::get);
        }
    }

    private ModelSpace(ModelSpace whole, Unit[] units) {
        this.units = units;
        this.dependants = whole.dependants;
        this.columnCount = whole.columnCount;
        this.maxSize = whole.maxSize;
        this.maxRank = whole.maxRank;
        this.logPriors = whole.logPriors;
    }

    /** Returns the models that hold none of these units, with the prior odds that they have here. */
    ModelSpace without(List<Integer> barred) {
        Unit[] others = units.clone();
        barred.forEach(unit -> others[unit] = units[unit].barred());
        return new ModelSpace(this, others);
    }

    int count() {
        return units.length;
    }

    Unit unit(int index) {
        return units[index];
    }

    /** Returns the units whose heredity mentions this one. */
    int[] dependants(int unit) {
        return dependants[unit];
    }

    /** Returns whether the unit is simple and no other depends on it. */
    boolean isLoose(int unit) {
        return units[unit].isSimple() && dependants[unit].length == 0;
    }

    /** Returns how many columns the units have between them. */
    int columnCount() {
        return columnCount;
    }

    int maxSize() {
        return maxSize;
    }

    int maxRank() {
        return maxRank;
    }

    /** Returns how many units the model prior counts. */
    int maxCounted() {
        return logPriors.length - 1;
    }

    /** Returns how many more single features the caps leave room for; it is negative past them. */
    int room(Load load) {
        return Math.min(maxSize - load.size(), maxRank - load.rank());
    }

    double logPrior(Load load) {
        return logPriors[load.counted()] + load.logOdds();
    }

    /** Returns the model prior's log odds for a subset of this many counted units. */
    double logPrior(int counted) {
        return logPriors[counted];
    }

    Load load(Subset subset) {
        Load load = Load.NONE;
        for (int i = 0; i < subset.size(); i++) {
            load = load.plus(units[subset.get(i)], 1);
        }
        return load;
    }

    int[] columns(Subset subset) {
        int[] columns = new int[load(subset).rank()];
        int filled = 0;
        for (int i = 0; i < subset.size(); i++) {
            for (int column : units[subset.get(i)].columns) {
                columns[filled++] = column;
            }
        }
        return columns;
    }

    /** Returns whether heredity still holds after the unit joins or leaves the marked ones. */
    boolean heredityAllowsFlip(int unit, boolean[] in) {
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

    /** Returns whether the caps and heredity allow the subset. */
    boolean allows(Subset subset) {
        for (int i = 0; i < subset.size(); i++) {
            for (int[] any : units[subset.get(i)].needs) {
                if (Arrays.stream(any).noneMatch(subset::contains)) {
                    return false;
                }
            }
        }
        return room(load(subset)) >= 0;
    }
}
