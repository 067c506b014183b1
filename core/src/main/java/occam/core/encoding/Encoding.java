package occam.core.encoding;

import java.util.Arrays;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;
import occam.core.Execution;
import occam.core.InvalidInputException;
import occam.core.data.Layout;
import occam.core.data.Role;
import occam.core.table.Table;
import org.jspecify.annotations.Nullable;

/** What was learnt from a training table about turning its rows into numbers. It is immutable. */
public final class Encoding {
    /** The most levels that a categorical feature may have once the rare ones are pooled. */
    public static final int MAX_LEVELS = 1000;

    /** The most distinct labels in a categorical feature, rare ones included. */
    public static final int MAX_LABELS = 20_000;

    /** The most characters in those labels together. */
    public static final int MAX_LABEL_CHARACTERS = 2_000_000;

    /** The most columns that interactions and powers may add. */
    public static final int MAX_GENERATED = 100_000;

    private final List<Feature> features;
    private final Layout layout;
    private final int[] termOfColumn;
    private final Set<String> trainingColumns = new HashSet<>();
    private final Map<String, Integer> sourceColumns = new HashMap<>();

    /** Takes the features in order, and the roles with their levels. */
    public Encoding(String target, List<? extends Feature> features, List<Role> roles) {
        this(target, features, roles, Map.of());
    }

    Encoding(String target, List<? extends Feature> features, List<Role> roles, Map<String, String> setAside) {
        this.features = List.copyOf(features);
        this.layout = new Layout(target, features.stream().map(Feature::term).toList(), roles, setAside);
        this.termOfColumn = new int[layout.width()];
        trainingColumns.add(target);
        trainingColumns.addAll(layout.termNames());
        roles.forEach(role -> trainingColumns.add(role.column()));
        for (int t = 0; t < features.size(); t++) {
            for (int column : layout.columnsOf(t)) {
                termOfColumn[column] = t;
                if (!(this.features.get(t) instanceof Feature.Product)) {
                    sourceColumns.put(layout.columns().get(column), column);
                }
            }
        }
        for (Feature feature : features) {
            if (feature instanceof Feature.Product product) {
                product.columns().forEach(column -> column.factors().forEach(this::columnOf));
            }
        }
    }

    /**
     * Learns an encoding from a table, and returns it with the table's encoded rows. A table of numbers is not read
     * for this, unless values are to be imputed or products centred.
     *
     * @param roles columns that describe rows, which are features too only if the options name them
     * @param intercept whether the model has one; if not, one category keeps all its levels and nothing is centred
     */
    public static TableDesign learn(
            Table table,
            String target,
            List<Role> roles,
            boolean intercept,
            EncodingOptions options,
            Execution execution) {
        return learn(table, target, roles, List.of(), intercept, options, execution);
    }

    /** Learns an encoding in which the columns {@code alsoFeatures} stay candidates although they have a role. */
    public static TableDesign learn(
            Table table,
            String target,
            List<Role> roles,
            Collection<String> alsoFeatures,
            boolean intercept,
            EncodingOptions options,
            Execution execution) {
        ColumnChoice choice = new ColumnChoice(table, target, roles, alsoFeatures, options);
        return new Learner(table, choice, intercept, options, execution).learn();
    }

    /** Returns the encoding that takes each of a layout's columns as it stands, as a numeric feature of its own. */
    public static Encoding of(Layout layout) {
        return new Encoding(
                layout.target(),
                layout.columns().stream().map(Feature.Numeric::plain).toList(),
                layout.roles());
    }

    /** Returns the features, one for each of the layout's terms. */
    public List<Feature> features() {
        return features;
    }

    /** Returns the table's columns that the features are computed from, in order. */
    public List<String> inputs() {
        return features.stream()
                .filter(feature -> !(feature instanceof Feature.Product))
                .map(Feature::name)
                .toList();
    }

    /**
     * Indexes the columns of new data. They match in any letter case, except that a column named exactly as one of the
     * training table's never stands in for another: "x" is not taken for "X" if training had both.
     */
    public Names columnsIn(Collection<String> header) {
        return new Names("column", header, trainingColumns);
    }

    /** Returns the names of the encoded columns. */
    public Layout layout() {
        return layout;
    }

    /** Returns the names of the terms that hold any of these columns, in the layout's order. */
    public List<String> termsOf(Collection<Integer> columns) {
        return columns.stream()
                .map(column -> termOfColumn[column])
                .distinct()
                .sorted()
                .map(term -> features.get(term).name())
                .toList();
    }

    /** Returns the rows of any table with the training table's columns and target, however few of them are complete. */
    public TableDesign design(Table table, Missing missing) {
        return new TableDesign(this, table, missing, List.of(), List.of());
    }

    /** Returns an encoder of the terms that hold these columns, and of these roles. */
    public Encoder encoder(Collection<Integer> columns, Collection<Integer> roles) {
        return new Encoder(
                this,
                columns.stream().mapToInt(column -> termOfColumn[column]).toArray(),
                roles.stream().mapToInt(role -> role).sorted().toArray());
    }

    Encoder encoder() {
        int[] terms = new int[features.size()];
        Arrays.setAll(terms, t -> t);
        return new Encoder(
                this, terms, IntStream.range(0, layout.roles().size()).toArray());
    }

    int termOf(int column) {
        return termOfColumn[column];
    }

    int columnOf(Feature.Factor factor) {
        Integer column = sourceColumns.get(factor.column());
        if (column == null) {
            throw new InvalidInputException("A product needs \"%s\", which no feature gives.", factor.column());
        }
        return column;
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof Encoding encoding
                && features.equals(encoding.features)
                && layout.equals(encoding.layout);
    }

    @Override
    public int hashCode() {
        return features.hashCode();
    }

    @Override
    public String toString() {
        return layout.toString();
    }
}
