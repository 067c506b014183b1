package occam.selection;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.IntStream;
import occam.core.InvalidInputException;
import occam.core.Words;
import occam.core.data.Layout;
import occam.core.stats.CrossProducts;
import occam.selection.linear.Correlations;
import occam.selection.linear.Gram;
import occam.selection.linear.Redundancy;
import occam.selection.space.ModelSpace;
import occam.selection.space.Subset;
import occam.selection.space.Unit;

/** Works out what competes: forced features leave the contest, and features that add nothing are set aside. */
final class Candidates {
    private final Layout layout;
    private final Grouping grouping;
    private final Gram gram;
    private final ModelPrior prior;
    private final boolean bySpan;
    private final boolean shrinks;
    private final boolean complete;
    private final long rows;
    private final ModelSpace space;
    private final List<String> warnings = new ArrayList<>();

    /** Each term's unit, or −1 if it is forced or set aside. */
    private final int[] unitOfTerm;

    Candidates(CrossProducts products, SelectOptions options) {
        this(products, options, options.hasClosedForm());
    }

    Candidates(CrossProducts products, SelectOptions options, boolean bySpan) {
        this(products, options, bySpan, Double.POSITIVE_INFINITY, products.rows());
    }

    /** Under another scorer than Zellner's closed form, no term has a variance of its own. Features of more columns than {@code widest} are left out. The model prior takes the rows to be so many. */
    Candidates(CrossProducts products, SelectOptions options, boolean bySpan, double widest, long rows) {
        this.rows = rows;
        this.layout = products.layout();
        this.grouping = new Grouping(layout, options);
        this.gram = new Gram(products, options.intercept(), layout.columnsOf(grouping.forcedTerms()));
        this.bySpan = bySpan;
        this.shrinks = bySpan && !options.isTextbook();
        this.unitOfTerm = new int[layout.terms().size()];
        warnOfRedundantForced();
        List<int[]> groups = competingGroups();
        List<String> slow = groups.stream()
                .filter(group -> layout.columnsOf(group).length > widest)
                .flatMap(group -> names(group).stream())
                .toList();
        warn("Left out, since --time-limit leaves no time to fit so many levels: ", slow);
        this.complete = !groups.removeIf(group -> layout.columnsOf(group).length > widest);
        Redundancy redundancy = new Redundancy(
                gram,
                groups.stream()
                        .filter(group -> !isShrunk(group))
                        .map(this::independentColumns)
                        .flatMapToInt(Arrays::stream)
                        .toArray());
        groups.sort(Comparator.comparingInt(group -> isShrunk(group) ? 0 : isFragile(group, redundancy) ? 1 : 2));
        Arrays.fill(unitOfTerm, -1);
        for (int unit = 0; unit < groups.size(); unit++) {
            for (int term : groups.get(unit)) {
                unitOfTerm[term] = unit;
            }
        }
        List<Unit> units = units(groups, redundancy, options.priorInclusion());
        warnOfRedundant(redundancy, units);
        int counted = units.stream().mapToInt(unit -> unit.counted).sum() + options.screenedOut();
        this.prior = options.modelPrior().resolved(counted, rows);
        ModelSpace allowed = new ModelSpace(
                        units, size -> prior.logStep(size, counted), freeSizeCap(options), gram.freedom())
                .withExclusive(
                        options.exclusive().stream().map(this::exclusiveUnits).toList())
                .withCopies(copies(redundancy));
        this.space = prior.dilutes() ? allowed.diluted(new Correlations(gram, allowed)) : allowed;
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

    /** Returns how many rows the model prior takes there to be. */
    long rows() {
        return rows;
    }

    /** Returns whether every feature that has something to add competes. */
    boolean isComplete() {
        return complete;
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
        IntStream chosen = subset.stream().flatMap(unit -> Arrays.stream(space.unit(unit).terms));
        return names(
                IntStream.concat(Arrays.stream(forcedTerms()), chosen).sorted().toArray());
    }

    /** Returns the model with these features. */
    Subset subset(List<String> features) {
        int[] units = features.stream()
                .mapToInt(name -> unitOf(layout.term(name)))
                .filter(unit -> unit >= 0)
                .distinct()
                .toArray();
        return Subset.of(units);
    }

    List<String> names(int[] terms) {
        return Arrays.stream(terms).mapToObj(grouping::name).toList();
    }

    /** Returns the groups of terms that have something to add. */
    private List<int[]> competingGroups() {
        List<int[]> groups = new ArrayList<>();
        List<String> constant = new ArrayList<>();
        List<String> explained = new ArrayList<>();
        for (int term = 0; term < unitOfTerm.length; term++) {
            int[] group = grouping.groupOf(term);
            if (group[0] != term || grouping.isForced(term)) {
                continue;
            }
            int[] columns = layout.columnsOf(group);
            if (Arrays.stream(columns).anyMatch(gram::isUsable)) {

                groups.add(group);
            } else if (!layout.terms().get(term).isEffect()) {
                (Arrays.stream(columns).allMatch(gram::isConstant) ? constant : explained).addAll(names(group));
            }
        }
        warn(
                "Set aside as constant" + (gram.products().absorbedRank() > 0 ? " given the absorbed effects: " : ": "),
                constant);
        warn("Set aside as adding nothing to the --always features: ", explained);
        return groups;
    }

    private List<Unit> units(List<int[]> groups, Redundancy redundancy, Map<String, Double> priorInclusion) {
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
            long rivals = group.length == 1 ? layout.terms().get(group[0]).rivals() : 0;
            double logOdds = p != null ? Math.log(p) - Math.log1p(-p) : rivals > 0 ? -Math.log((double) rivals) : 0;
            units.add(new Unit(
                    group,
                    independentColumns(group),
                    p == null && rivals == 0 ? 1 : 0,
                    logOdds,
                    needs(group),
                    isFragile(group, redundancy),
                    isShrunk(group)));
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

    private int[] exclusiveUnits(List<String> names) {
        int[] terms = names.stream().mapToInt(layout::term).distinct().toArray();
        if (terms.length < 2) {
            throw new InvalidInputException(
                    "--exclusive needs two features or more, not only %s. Separate them with commas.",
                    Words.quoted(names));
        }
        for (int term : terms) {
            if (grouping.isForced(term)) {
                throw new InvalidInputException(
                        "\"%s\" is in every model, so the others in its --exclusive could never enter. Stop forcing it, or leave them out with --ignore.",
                        grouping.name(term));
            }
        }
        int[] units =
                Arrays.stream(terms).map(this::unitOf).filter(unit -> unit >= 0).toArray();
        if (Arrays.stream(units).distinct().count() < units.length) {
            throw new InvalidInputException(
                    "Some of %s must enter together by --group, and may not by --exclusive. Remove one of the two.",
                    Words.quoted(names));
        }
        return units;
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
        for (int column : layout.columnsOf(grouping.forcedTerms())) {
            if (Arrays.binarySearch(kept, column) < 0) {
                redundant.add(layout.columns().get(column));
            }
        }
        warn("Forced, but constant or repeating other forced features, so given a coefficient of 0: ", redundant);
    }

    /** A category that only shares a level with another is not redundant. */
    private void warnOfRedundant(Redundancy redundancy, List<Unit> units) {
        Map<Integer, List<int[]>> byUnit = new TreeMap<>();
        for (int[] set : redundancy.dependences()) {
            byUnit.computeIfAbsent(unitOfTerm[layout.termOf(set[0])], unit -> new ArrayList<>())
                    .add(set);
        }
        List<String> named = new ArrayList<>();
        byUnit.forEach((unit, sets) -> {
            if (sets.size() == units.get(unit).columns.length) {
                int[] others = sets.stream()
                        .flatMapToInt(Arrays::stream)
                        .map(layout::termOf)
                        .filter(term -> unitOfTerm[term] != unit)
                        .distinct()
                        .sorted()
                        .toArray();
                named.add(Words.quoted(names(units.get(unit).terms)) + " given " + Words.quoted(names(others)));
            }
        });
        if (!named.isEmpty()) {
            warnings.add("Redundant to within rounding, so these share their probability: " + Words.listed(named, "; ")
                    + ". If a tiny difference between them matters, add it as a column.");
        }
    }

    /** Only under Zellner's A does the evidence depend on the span alone. */
    private List<int[]> copies(Redundancy redundancy) {
        return redundancy.dependences().stream()
                .filter(set -> bySpan && set.length == 2)
                .map(pair -> Arrays.stream(pair)
                        .map(column -> unitOfTerm[layout.termOf(column)])
                        .toArray())
                .toList();
    }

    private int[] independentColumns(int[] group) {
        int[] columns = layout.columnsOf(group);
        return isShrunk(group) ? columns : gram.basis(columns).pick(columns);
    }

    private boolean isShrunk(int[] group) {
        return shrinks && group.length == 1 && layout.terms().get(group[0]).shrunk();
    }

    private boolean isFragile(int[] group, Redundancy redundancy) {
        return !isShrunk(group) && Arrays.stream(layout.columnsOf(group)).anyMatch(redundancy::isFragile);
    }

    private void warn(String what, List<String> names) {
        if (!names.isEmpty()) {
            warnings.add(what + Words.quoted(names) + ".");
        }
    }
}
