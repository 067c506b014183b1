package occam.selection;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import occam.core.InvalidInputException;
import occam.core.Words;
import occam.core.data.Layout;
import occam.core.stats.CrossProducts;

/** Works out what competes: forced features leave the contest, and features that add nothing are set aside. */
final class Candidates {
    private final Layout layout;
    private final Grouping grouping;
    private final Gram gram;
    private final ModelPrior prior;
    private final ModelSpace space;
    private final List<String> warnings = new ArrayList<>();

    /** Each term's unit, or −1 if it is forced or set aside. */
    private final int[] unitOfTerm;

    Candidates(CrossProducts products, SelectOptions options) {
        this.layout = products.layout();
        this.grouping = new Grouping(layout, options);
        this.gram = new Gram(products, options.intercept(), columnsOf(grouping.forcedTerms()));
        this.unitOfTerm = new int[layout.terms().size()];
        warnOfRedundantForced();
        List<Unit> units = units(competingGroups(), options.priorInclusion());
        int counted = 0;
        for (Unit unit : units) {
            counted += unit.counted;
        }
        this.prior = options.modelPrior().resolved(counted, products.rows());
        this.space = new ModelSpace(units, prior, freeSizeCap(options), gram.freedom());
    }

    Gram gram() {
        return gram;
    }

    ModelSpace space() {
        return space;
    }

    /** Returns the model prior with its numbers filled in. */
    ModelPrior prior() {
        return prior;
    }

    List<String> warnings() {
        return List.copyOf(warnings);
    }

    int[] forcedTerms() {
        return grouping.forcedTerms();
    }

    boolean isForced(int term) {
        return grouping.isForced(term);
    }

    /** Returns a term's unit, or −1 if it is forced or set aside. */
    int unitOf(int term) {
        return unitOfTerm[term];
    }

    /** Returns the names of a model's features, forced ones included, in the layout's order. */
    List<String> features(Subset subset) {
        int[] terms = grouping.forcedTerms();
        for (int i = 0; i < subset.size(); i++) {
            terms = joined(terms, space.unit(subset.get(i)).terms);
        }
        Arrays.sort(terms);
        return names(terms);
    }

    List<String> names(int[] terms) {
        String[] names = new String[terms.length];
        Arrays.setAll(names, i -> grouping.name(terms[i]));
        return List.of(names);
    }

    /** Returns the groups of terms that have something to add, and numbers them in {@link #unitOfTerm}. */
    private List<int[]> competingGroups() {
        Arrays.fill(unitOfTerm, -1);
        List<int[]> groups = new ArrayList<>();
        List<String> constant = new ArrayList<>();
        List<String> explained = new ArrayList<>();
        for (int term = 0; term < unitOfTerm.length; term++) {
            int[] group = grouping.groupOf(term);
            if (group[0] != term || grouping.isForced(term)) {
                continue;
            }
            int[] columns = columnsOf(group);
            if (Arrays.stream(columns).anyMatch(gram::isUsable)) {
                for (int member : group) {
                    unitOfTerm[member] = groups.size();
                }
                groups.add(group);
            } else {
                (Arrays.stream(columns).allMatch(gram::isConstant) ? constant : explained).addAll(names(group));
            }
        }
        warn("Set aside as constant: ", constant);
        warn("Set aside as adding nothing to the --always features: ", explained);
        return groups;
    }

    private List<Unit> units(List<int[]> groups, Map<String, Double> priorInclusion) {
        Map<Integer, Double> own = new HashMap<>();
        priorInclusion.forEach((name, probability) -> {
            int term = layout.term(name);
            Double earlier = own.put(unitOfTerm[term], probability);
            if (grouping.isForced(term) || (unitOfTerm[term] >= 0 && earlier != null && !earlier.equals(probability))) {
                throw new InvalidInputException(
                        "--prior-inclusion for \"%s\" contradicts --always or its group's probability. Remove one.",
                        name);
            }
        });
        List<Unit> units = new ArrayList<>();
        for (int[] group : groups) {
            Double p = own.get(units.size());
            double logOdds = p == null ? 0 : Math.log(p) - Math.log1p(-p);
            int[] columns = Basis.of(gram, columnsOf(group));
            units.add(new Unit(group, columns, p == null ? 1 : 0, logOdds, needs(group)));
        }
        return units;
    }

    /** A need that a forced term, a term set aside or the group itself meets is no need. */
    private int[][] needs(int[] group) {
        int self = unitOfTerm[group[0]];
        List<int[]> needs = new ArrayList<>();
        for (int term : group) {
            for (int[] any : grouping.needs(term)) {
                int[] units =
                        Arrays.stream(any).map(parent -> unitOfTerm[parent]).toArray();
                if (Arrays.stream(units).noneMatch(unit -> unit < 0 || unit == self)) {
                    needs.add(units);
                }
            }
        }
        return needs.toArray(int[][]::new);
    }

    private int freeSizeCap(SelectOptions options) {
        int forced = grouping.forcedTerms().length;
        int cap = options.maxSize().orElse(Integer.MAX_VALUE);
        if (cap < forced) {
            throw new InvalidInputException(
                    "--max-size %d counts the forced features too, and there are %d. Raise it, or force fewer.",
                    cap, forced);
        }
        return cap - forced;
    }

    private void warnOfRedundantForced() {
        int[] kept = gram.forced();
        List<String> redundant = new ArrayList<>();
        for (int column : columnsOf(grouping.forcedTerms())) {
            if (Arrays.binarySearch(kept, column) < 0) {
                redundant.add(layout.columns().get(column));
            }
        }
        warn("Forced, but constant or repeating other forced features, so given a coefficient of 0: ", redundant);
    }

    private void warn(String what, List<String> names) {
        if (!names.isEmpty()) {
            warnings.add(what + Words.quoted(names) + ".");
        }
    }

    private int[] columnsOf(int[] terms) {
        int[] columns = {};
        for (int term : terms) {
            columns = joined(columns, layout.columnsOf(term));
        }
        return columns;
    }

    private static int[] joined(int[] first, int[] second) {
        int[] both = Arrays.copyOf(first, first.length + second.length);
        System.arraycopy(second, 0, both, first.length, second.length);
        return both;
    }
}
