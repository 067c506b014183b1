package occam.core.data;

import java.io.Serializable;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import occam.core.InvalidInputException;
import occam.core.Words;
import org.jspecify.annotations.Nullable;

/** Names the columns of a design. Feature columns are numbered from 0, term after term; the target follows them. */
public final class Layout implements Serializable {
    private static final long serialVersionUID = 1L;

    private final String target;
    private final List<Term> terms;
    private final List<Role> roles;
    private final List<String> columns;
    private final List<String> termNames;
    private final Map<String, Integer> places = new HashMap<>();
    private final int[] starts;
    private final Map<String, String> setAside;

    /** Lays the terms' columns out in order. */
    public Layout(String target, List<Term> terms, List<Role> roles) {
        this(target, terms, roles, Map.of());
    }

    /** Also takes, for each column that was set aside, the error for asking for it. That plays no part in equality. */
    public Layout(String target, List<Term> terms, List<Role> roles, Map<String, String> setAside) {
        this.setAside = Map.copyOf(setAside);
        this.target = target;
        this.terms = List.copyOf(terms);
        this.roles = List.copyOf(roles);
        this.starts = new int[terms.size() + 1];
        List<String> names = new ArrayList<>();
        for (int t = 0; t < terms.size(); t++) {
            names.addAll(this.terms.get(t).columns());
            starts[t + 1] = names.size();
            places.put(terms.get(t).name(), t);
        }
        this.termNames = terms.stream().map(Term::name).toList();
        this.columns = List.copyOf(names);
        requireDistinct(columns);
        requireDistinct(termNames);
    }

    /** Returns the layout of plain numeric features. */
    public static Layout numeric(String target, List<String> features) {
        return new Layout(target, features.stream().map(Term::numeric).toList(), List.of());
    }

    /** Returns the layout of numeric features named x1, x2, … and a target named y. */
    public static Layout numbered(int features) {
        return numeric(
                "y", IntStream.rangeClosed(1, features).mapToObj(j -> "x" + j).toList());
    }

    /** Returns a copy with more terms after these. */
    public Layout plus(List<Term> more) {
        return new Layout(target, Stream.concat(terms.stream(), more.stream()).toList(), roles, setAside);
    }

    /** Returns the target's name. */
    public String target() {
        return target;
    }

    /** Returns the features. */
    public List<Term> terms() {
        return terms;
    }

    /** Returns the features' names. */
    public List<String> termNames() {
        return termNames;
    }

    /** Returns whether a column is a feature whose term {@link Term#isEffect}. */
    public boolean hasEffect(String column) {
        return terms.stream().anyMatch(term -> term.name().equals(column) && term.isEffect());
    }

    /** Returns the columns that describe rows. */
    public List<Role> roles() {
        return roles;
    }

    /** Returns the names of the feature columns. */
    public List<String> columns() {
        return columns;
    }

    /** Returns the number of feature columns, which is also the target's column number. */
    public int width() {
        return columns.size();
    }

    /** Returns the column numbers of a term. */
    public int[] columnsOf(int term) {
        int[] own = new int[starts[term + 1] - starts[term]];
        Arrays.setAll(own, i -> starts[term] + i);
        return own;
    }

    /** Returns the column numbers of the term that a user means. */
    public int[] columnsOf(String name) {
        return columnsOf(term(name));
    }

    /** Returns the numbers of all the feature columns. */
    public int[] featureColumns() {
        return IntStream.range(0, width()).toArray();
    }

    /** Returns those and the target's. */
    public int[] allColumns() {
        return IntStream.rangeClosed(0, width()).toArray();
    }

    /** Returns the number of the feature column that a user means, or fails with the nearest name. */
    public int column(String name) {
        return columns.indexOf(Words.resolve("feature column", name, columns));
    }

    /** Returns the term that a user means. */
    public Term named(String name) {
        return terms.get(term(name));
    }

    /** Returns the term that a feature column belongs to. */
    public Term termAt(int column) {
        return terms.get(termOf(column));
    }

    /** Returns whether a column flags the gaps in its feature. */
    public boolean flagsGaps(int column) {
        return column < width() && columns.get(column).equals(termAt(column).name() + Term.FLAG);
    }

    /** Returns the position of the term that a feature column belongs to. */
    public int termOf(int column) {
        int found = Arrays.binarySearch(starts, column);
        int term = found >= 0 ? found : -found - 2;
        while (starts[term + 1] == column) {
            term++;
        }
        return term;
    }

    /** Returns the position of the term that a user means by {@code name}, or fails with the nearest name. */
    public int term(String name) {
        Integer place = places.get(name);
        return place != null ? place : termNames.indexOf(resolve(name, termNames, setAside));
    }

    /** Returns the feature that a user means, or fails with the reason it was set aside or with the nearest name. */
    public static String resolve(String typed, List<String> features, Map<String, String> setAside) {
        if (features.stream().noneMatch(typed::equalsIgnoreCase)) {
            setAside.forEach((column, error) -> {
                if (column.equalsIgnoreCase(typed)) {
                    throw new InvalidInputException("%s", error);
                }
            });
        }
        return Words.resolve("feature", typed, features);
    }

    /** Returns the position of the role that a user means by {@code column}, or fails with the nearest name. */
    public int role(String column) {
        List<String> names = roles.stream().map(Role::column).toList();
        return names.indexOf(Words.resolve("column", column, names));
    }

    private static void requireDistinct(List<String> names) {
        Set<String> seen = new HashSet<>();
        for (String name : names) {
            if (!seen.add(name)) {
                throw new InvalidInputException("Two features are both named \"%s\". Rename one of them.", name);
            }
        }
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof Layout layout
                && target.equals(layout.target)
                && terms.equals(layout.terms)
                && roles.equals(layout.roles);
    }

    @Override
    public int hashCode() {
        return 31 * target.hashCode() + terms.hashCode();
    }

    @Override
    public String toString() {
        return target + " ~ " + String.join(" + ", termNames());
    }

    /** Returns the column numbers of some terms, one term's after another's. */
    public int[] columnsOf(int[] terms) {
        return terms.length == 1
                ? columnsOf(terms[0])
                : Arrays.stream(terms)
                        .flatMap(term -> IntStream.range(starts[term], starts[term + 1]))
                        .toArray();
    }

    /** Returns those of the terms that a user means, in increasing order. */
    public int[] columnsOf(List<String> names) {
        return columnsOf(names.stream().mapToInt(this::term).distinct().sorted().toArray());
    }
}
