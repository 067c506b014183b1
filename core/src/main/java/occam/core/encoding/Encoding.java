package occam.core.encoding;

import java.util.Arrays;
import java.util.Collection;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import occam.core.Execution;
import occam.core.InvalidInputException;
import occam.core.cells.Notation;
import occam.core.data.Layout;
import occam.core.data.Role;
import occam.core.encoding.feature.CalendarFeature;
import occam.core.encoding.feature.CategoricalFeature;
import occam.core.encoding.feature.Feature;
import occam.core.encoding.feature.LookupFeature;
import occam.core.encoding.feature.NumericFeature;
import occam.core.linalg.Vector;
import occam.core.table.Column;
import occam.core.table.Table;
import org.jspecify.annotations.Nullable;

/** What was learnt from a training table about turning its rows into numbers. It is immutable. */
public final class Encoding {
    /** The most levels that a categorical feature may have once the rare ones are pooled. */
    public static final int MAX_LEVELS = 1000;

    /** The most columns that interactions and powers may add. */
    public static final int MAX_GENERATED = 100_000;

    private final List<Feature> features;
    private final Layout layout;
    private final String targetColumn;
    private final Extents extents;
    private final Map<String, Notation> notations;
    private final Codes codes;
    private final List<Fill> fills;

    private final Set<String> trainingColumns = new HashSet<>();
    private final Map<String, Integer> sourceColumns = new HashMap<>();

    /** Takes the features in order, and the roles with their levels. */
    public Encoding(String target, List<? extends Feature> features, List<Role> roles) {
        this(target, false, features, roles, Map.of());
    }

    /** Also takes whether the target enters by its logarithm, and the error for naming each column set aside. */
    public Encoding(
            String target,
            boolean logged,
            List<? extends Feature> features,
            List<Role> roles,
            Map<String, String> setAside) {
        this(
                target,
                features,
                new Layout(
                        logged ? NumericFeature.logarithmOf(target) : target,
                        features.stream().map(Feature::term).toList(),
                        roles,
                        setAside),
                Map.of(),
                Codes.NONE,
                List.of(),
                Extents.UNKNOWN);
    }

    private Encoding(
            String targetColumn,
            List<? extends Feature> features,
            Layout layout,
            Map<String, Notation> notations,
            Codes codes,
            List<Fill> fills,
            Extents extents) {
        this.codes = codes;
        this.fills = List.copyOf(fills);
        this.targetColumn = targetColumn;
        this.extents = extents;
        this.features = List.copyOf(features);
        this.layout = layout;
        this.notations = Collections.unmodifiableMap(new LinkedHashMap<>(notations));

        trainingColumns.add(targetColumn);
        trainingColumns.addAll(layout.termNames());
        layout.roles().forEach(role -> trainingColumns.add(role.column()));
        for (int column = 0; column < layout.width(); column++) {
            Feature feature = features.get(layout.termOf(column));
            if (feature.input().isPresent()) {
                sourceColumns.put(layout.columns().get(column), column);
            }
        }
        for (int t = 0; t < features.size(); t++) {
            features.get(t).sources().forEach(this::placeOf);
            if (features.get(t) instanceof CalendarFeature) {
                Arrays.stream(layout.columnsOf(t))
                        .forEach(j -> sourceColumns.put(layout.columns().get(j), j));
            }
        }
    }

    /**
     * Learns an encoding from a table, and returns it with the table's encoded rows. A table of numbers is not read
     * for this, unless values are to be imputed or products centred; see {@link TooManyGaps}.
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
        return learn(table, target, roles, List.of(), Levels.POOLED, intercept, options, execution);
    }

    /** Learns an encoding in which the columns {@code alsoFeatures} keep every level, and stay candidates despite a role. */
    public static TableDesign learn(
            Table table,
            String target,
            List<Role> roles,
            Collection<String> alsoFeatures,
            Levels levels,
            boolean intercept,
            EncodingOptions options,
            Execution execution) {
        ColumnChoice choice = new ColumnChoice(table, target, roles, alsoFeatures, levels, options);
        Learner learner = new Learner(table, choice, intercept, options, execution, new ColumnNotes());
        return learner.withShapes(learner.learn(), levels);
    }

    /** Returns the encoding that takes each of a layout's columns as it stands, as a numeric feature of its own. */
    public static Encoding of(Layout layout) {
        return new Encoding(
                layout.target(),
                layout.columns().stream().map(NumericFeature::plain).toList(),
                layout.roles());
    }

    /** Returns how training wrote each column of numbers or dates. It is empty where that was not recorded. */
    public Map<String, Notation> notations() {
        return notations;
    }

    /** Returns a copy that holds new rows to these notations. */
    public Encoding withNotations(Map<String, Notation> byColumn) {
        return new Encoding(targetColumn, features, layout, byColumn, codes, fills, extents);
    }

    /** Returns the numbers that are read as missing values. */
    public Codes codes() {
        return codes;
    }

    /** Returns a copy with these {@link #codes}. */
    public Encoding withCodes(Codes found) {
        return new Encoding(targetColumn, features, layout, notations, found, fills, extents);
    }

    /** Returns how gaps are filled in from a row's other features. A column without one takes its mean. */
    public List<Fill> fills() {
        return fills;
    }

    /** Returns a copy with these {@link #fills}. */
    public Encoding withFills(List<Fill> found) {
        found.forEach(fill ->
                Stream.concat(Stream.of(fill.column()), fill.on().stream()).forEach(this::placeOf));
        return new Encoding(targetColumn, features, layout, notations, codes, found, extents);
    }

    /** Returns the table's column that holds the target. The layout's target may be its logarithm. */
    public String targetColumn() {
        return targetColumn;
    }

    /** Returns whether the regressions explain the target's natural logarithm. */
    public boolean logsTarget() {
        return !targetColumn.equals(layout.target());
    }

    /** Returns where the training rows lay, if that was recorded. It plays no part in equality. */
    public Extents extents() {
        return extents;
    }

    /** Returns a copy with these {@link #extents}. */
    public Encoding withExtents(Extents found) {
        if (found.known()) {
            found.means().requireSize("extents.means", layout.width() + 1);
        }
        return new Encoding(targetColumn, features, layout, notations, codes, fills, found);
    }

    /** Returns a copy that fills in every missing cell: a number by its mean, a label by the levels' shares. */
    public Encoding filling() {
        List<Feature> filled = features.stream().map(this::filling).toList();
        return new Encoding(targetColumn, filled, layout, notations, codes, fills, extents);
    }

    private Feature filling(Feature feature) {
        if (feature instanceof NumericFeature n && n.fill() == null) {
            return new NumericFeature(n.name(), n.date(), n.logged(), mean(n.column()), n.flagged());
        }
        if (feature instanceof CategoricalFeature c) {
            return new CategoricalFeature(
                    c.name(), c.levels(), c.pooled(), c.shares(), c.baseline(), true, c.flagged());
        }
        return feature instanceof CalendarFeature c && c.fill() == null
                ? new CalendarFeature(c.column(), c.part(), c.levels(), c.shares(), mean(c.column()))
                : feature;
    }

    private double mean(String column) {
        return extents.means().get(placeOf(column));
    }

    /** Returns a copy that remembers how the training table writes the columns that it reads as numbers or dates. */
    Encoding writtenAsIn(Table table) {
        Map<String, Notation> found = table.notations();
        Map<String, Notation> kept = new LinkedHashMap<>();
        encoder().inputs().stream()
                .filter(input -> input.type().isNumeric())
                .forEach(input -> kept.put(input.name(), found.getOrDefault(input.name(), Notation.PLAIN)));
        kept.put(targetColumn, found.getOrDefault(targetColumn, Notation.PLAIN));
        return withNotations(kept).withCodes(Codes.of(table));
    }

    /** Returns a table of new rows whose cells are read by the {@link #notations} and {@link #codes} of training. */
    public Table asTrained(Table table) {
        Names names = columnsIn(table.names());
        Map<String, Notation> trained = new HashMap<>();
        notations.forEach((name, notation) -> names.find(name).ifPresent(own -> trained.put(own, notation)));
        return codes.under(names).removedFrom(table.withNotations(trained));
    }

    /** Returns the features, one for each of the layout's terms. */
    public List<Feature> features() {
        return features;
    }

    /** Returns the table's columns that the features are computed from, in order. */
    public List<String> inputs() {
        return features.stream()
                .flatMap(feature -> feature.input().stream())
                .map(Column::name)
                .distinct()
                .toList();
    }

    /**
     * Indexes the columns of new data. They match in any letter case, except that a column named exactly as one of the
     * training table's never stands in for another: "x" is not taken for "X" if training had both.
     */
    public Names columnsIn(Collection<String> header) {
        return new Names("column", header, trainingColumns);
    }

    /** Returns the table's columns that one feature is computed from, in order. */
    public List<String> inputsOf(int term) {
        Feature feature = features.get(term);
        return feature.input()
                .map(input -> List.of(input.name()))
                .orElseGet(() -> feature.sources().stream()
                        .map(source -> layout.termOf(placeOf(source)))
                        .distinct()
                        .sorted()
                        .flatMap(source -> inputsOf(source).stream())
                        .distinct()
                        .toList());
    }

    /** Returns the table's columns that any of the named features is computed from, in the table's order. */
    public List<String> inputsOf(Collection<String> names) {
        Set<String> wanted = Set.copyOf(names);
        Set<String> used = new HashSet<>();
        IntStream.range(0, features.size())
                .filter(term -> wanted.contains(features.get(term).name()))
                .forEach(term -> used.addAll(inputsOf(term)));
        return inputs().stream().filter(used::contains).toList();
    }

    /** Returns a copy with more features, which are computed from these. Their extents are 0. */
    public Encoding plus(List<Feature> more) {
        return more.isEmpty()
                ? this
                : with(
                        Stream.concat(features.stream(), more.stream()).toList(),
                        layout.plus(more.stream().map(Feature::term).toList()),
                        Map.of());
    }

    /** Returns a copy with other features. Columns keep their extents by name, but for a lookup's. */
    Encoding with(List<Feature> changed) {
        Layout next =
                new Layout(layout.target(), changed.stream().map(Feature::term).toList(), layout.roles());
        Map<String, Vector> lookedUp = new HashMap<>();
        for (Feature feature : changed) {
            if (feature instanceof LookupFeature lookup) {
                IntStream.range(0, lookup.values().size())
                        .forEach(c -> lookedUp.put(
                                lookup.columns().get(c), lookup.values().get(c)));
            }
        }
        return with(changed, next, lookedUp);
    }

    private Encoding with(List<Feature> changed, Layout next, Map<String, Vector> lookedUp) {
        Extents carried = extents.carried(layout.columns(), next.columns(), lookedUp);
        return new Encoding(targetColumn, changed, next, notations, codes, fills, carried);
    }

    /** Returns the names of the encoded columns. */
    public Layout layout() {
        return layout;
    }

    /** Returns the names of the terms that hold any of these columns, in the layout's order. */
    public List<String> termsOf(Collection<Integer> columns) {
        return columns.stream()
                .map(layout::termOf)
                .distinct()
                .sorted()
                .map(term -> features.get(term).name())
                .toList();
    }

    /** Returns the rows of any table with the training table's columns and target, however few of them are complete. */
    public TableDesign design(Table table, Missing missing) {
        return new TableDesign(this, table, missing, List.of(), List.of(), LostLabels.NONE);
    }

    /** Returns an encoder of the terms that hold these columns, and of these roles. */
    public Encoder encoder(Collection<Integer> columns, Collection<Integer> roles) {
        return new Encoder(
                this,
                columns.stream().mapToInt(layout::termOf).toArray(),
                roles.stream().mapToInt(role -> role).sorted().toArray());
    }

    Encoder encoder() {
        return new Encoder(
                this,
                IntStream.range(0, features.size()).toArray(),
                IntStream.range(0, layout.roles().size()).toArray());
    }

    boolean imputes() {
        return features.stream()
                .anyMatch(feature -> feature instanceof NumericFeature number
                        ? number.fill() != null
                        : feature instanceof CategoricalFeature category && category.imputed());
    }

    int placeOf(String source) {
        Integer column = sourceColumns.get(source);
        if (column == null) {
            throw new InvalidInputException("A product or a fill needs \"%s\", which no feature gives.", source);
        }
        return column;
    }

    private Map<String, String> units() {
        return notations.entrySet().stream()
                .filter(column -> !column.getValue().unit().isEmpty())
                .collect(Collectors.toMap(
                        Map.Entry::getKey, column -> column.getValue().unit()));
    }

    /** Equal encodings give numbers that mean the same: their units agree, but marks and date orders need not. */
    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof Encoding encoding
                && features.equals(encoding.features)
                && layout.equals(encoding.layout)
                && fills.equals(encoding.fills)
                && units().equals(encoding.units());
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
