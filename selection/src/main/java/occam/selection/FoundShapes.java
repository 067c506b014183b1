package occam.selection;

import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import occam.core.Decision;
import occam.core.Words;
import occam.core.data.Layout;
import occam.core.data.Term;
import occam.core.encoding.Encoder;
import occam.core.encoding.feature.Feature;
import occam.core.encoding.feature.PairFeature;
import occam.core.fit.Noise;
import occam.selection.check.Scan;

/**
 * The curves and pairs that a selection found and offered to its search. Each enters only with the columns that it is made of.
 *
 * @param features how their columns are computed
 * @param terms their terms, in the same order
 */
public record FoundShapes(List<Feature> features, List<Term> terms) implements Decision {
    /** Those of a linear analysis. */
    public static final FoundShapes NONE = new FoundShapes(List.of(), List.of());

    /** Copies the lists. */
    public FoundShapes {
        features = List.copyOf(features);
        terms = List.copyOf(terms);
    }

    /** Returns the terms' names. */
    public List<String> names() {
        return terms.stream().map(Term::name).toList();
    }

    /** Returns the table's own features that a term is made of, or else the term itself. */
    public List<String> columnsOf(String name) {
        return terms.stream()
                .filter(term -> term.name().equals(name))
                .findAny()
                .map(term -> term.parents().stream()
                        .flatMap(parent -> columnsOf(parent).stream())
                        .toList())
                .orElse(List.of(name));
    }

    /** Returns the names that are not among these terms. */
    public List<String> besides(List<String> names) {
        Set<String> own = Set.copyOf(names());
        return names.stream().filter(name -> !own.contains(name)).toList();
    }

    /** Returns the entries that are neither for these terms nor for their columns. */
    public <V> Map<String, V> besides(Map<String, V> byName) {
        if (terms.isEmpty()) {
            return byName;
        }
        Map<String, V> others = new LinkedHashMap<>(byName);
        terms.forEach(term -> {
            others.remove(term.name());
            term.columns().forEach(others::remove);
        });
        return Collections.unmodifiableMap(others);
    }

    /**
     * Returns those that are named, and the pairs whose curves are, unless they are made of a unit's number. A category's pair with a number on which
     * it has slopes stays too, since that is how a forecast follows them.
     */
    FoundShapes among(Set<String> kept, Noise noise) {
        return where(t -> {
            String name = terms.get(t).name();
            List<String> columns = columnsOf(name);
            return (terms.get(t).columns().size() > 1
                            && features.get(t) instanceof PairFeature
                            && noise.slopes().stream().anyMatch(columns::containsAll))
                    || ((kept.contains(name) || kept.contains("curve(" + name + ")"))
                            && Collections.disjoint(columns, noise.effects()));
        });
    }

    /** Returns these and then some others. */
    public FoundShapes plus(FoundShapes more) {
        return new FoundShapes(
                Stream.concat(features.stream(), more.features.stream()).toList(),
                Stream.concat(terms.stream(), more.terms.stream()).toList());
    }

    /** Returns those whose positions pass a test. */
    FoundShapes where(IntPredicate keeps) {
        List<Integer> places =
                IntStream.range(0, terms.size()).filter(keeps).boxed().toList();
        return new FoundShapes(
                places.stream().map(features::get).toList(),
                places.stream().map(terms::get).toList());
    }

    /** Returns the rows with these terms too. */
    Scan addedTo(Scan rows, RunPlan plan) {
        if (terms.isEmpty()) {
            return rows;
        }
        Layout layout = rows.sample().layout().plus(terms);
        return plan.widened(rows, layout, batch -> Encoder.extended(batch, layout, features));
    }

    @Override
    public Stage stage() {
        return Stage.SHAPES;
    }

    @Override
    public String choice() {
        return terms.isEmpty() ? "linear" : String.join(",", names());
    }

    @Override
    public String reason() {
        return terms.isEmpty()
                ? "No curve or pair has clear evidence."
                : "Offered " + Words.listed(names(), ", ") + ", which the residuals of a linear model clearly show.";
    }

    @Override
    public boolean warns() {
        return false;
    }
}
