package occam.experiments;

import java.text.Normalizer;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import occam.core.Execution;
import occam.core.InvalidInputException;
import occam.core.Words;
import occam.core.data.Layout;
import occam.core.data.Role;
import occam.core.encoding.Census;
import occam.core.encoding.ColumnSummary;
import occam.core.encoding.Encoding;
import occam.core.encoding.EncodingOptions;
import occam.core.encoding.Levels;
import occam.core.encoding.TableDesign;
import occam.core.encoding.TooManyGaps;
import occam.core.linalg.Dense;
import occam.core.table.Column;
import occam.core.table.MemoryTable;
import occam.core.table.Table;
import occam.experiments.method.Method;

/**
 * The rows of one sample that every method can use, unencoded and in memory. The whole table is encoded here only to
 * find mistakes and incomplete rows; what that learns is thrown away, and each fold learns its own encoding.
 */
final class UsableRows {
    private record Reading(List<Role> roles, List<String> featureRoles, EncodingOptions encoding) {}

    /** A method as it fits this target, its options with the whole table's rule for gaps, and its candidate features. */
    record Setup(Method method, EncodingOptions encoding, Layout layout) {}

    final int sample;
    private final Data data;
    final Target target;
    private final Map<String, Setup> setups = new LinkedHashMap<>();
    private final Optional<String> splitColumn;
    final Set<String> warnings = new LinkedHashSet<>();

    private final Set<String> readAsTyped = new HashSet<>();
    private final BitSet incomplete = new BitSet();
    final Optional<Map<String, Double>> truth;
    private final List<Integer> regimes;
    final MemoryTable table;
    private final int[] sourceRows;
    /** Each row's group, time or mark; rows are all distinct if the splits name no column. */
    final double[] keys;

    UsableRows(Data data, int sample, Data.Drawn drawn, Splits splits, List<Contender> methods, Execution execution) {
        Table source = drawn.table();
        this.data = data;
        this.sample = sample;
        this.splitColumn = splits.column().map(name -> source.column(name).name());
        this.target = Target.of(source, data.target(), data.family(), execution);
        requireUsableSplitColumn(splits, source);
        Map<Reading, TableDesign> designs = new HashMap<>();
        for (Contender method : methods) {
            Reading reading =
                    new Reading(method.method().roles(), method.method().featureRoles(), asked(method));
            Function<EncodingOptions, TableDesign> survey =
                    options -> survey(source, reading, options, method, execution);
            TableDesign design =
                    designs.computeIfAbsent(reading, unused -> TooManyGaps.avoided(reading.encoding, survey));
            Method suited = check(method, design.layout());
            setups.put(
                    method.name(), new Setup(suited, reading.encoding.withMissing(design.missing()), design.layout()));
        }
        MemoryTable all = source instanceof MemoryTable memory
                ? memory
                : MemoryTable.copyOf(
                        source, source.columns().stream().map(this::asRead).toList(), execution);
        double[] allKeys = keys(source, splits, all.size(), execution);
        this.sourceRows = order(allKeys, splits.kind() == Splits.Kind.ROLLING);
        this.table = all.rows(sourceRows);
        this.keys = Dense.picked(allKeys, sourceRows);
        this.truth = data.isGenerated() ? drawn.truth() : drawn.truth().map(this::resolved);
        this.regimes = drawn.regimes();
        if (sourceRows.length < all.size()) {
            warnings.add("Every method is scored on the same " + sourceRows.length + " of " + all.size() + " rows.");
        }
    }

    Setup setup(Contender method) {
        return Objects.requireNonNull(setups.get(method.name()));
    }

    /** The column that splits the rows is a feature only by name. */
    private EncodingOptions asked(Contender method) {
        EncodingOptions options = method.encodingOver(data.encoding);
        return options.features().isEmpty()
                ? options.withIgnore(Stream.concat(options.ignore().stream(), splitColumn.stream())
                        .toList())
                : options;
    }

    /** Returns a row's place among the source's data rows, counting from 0. */
    int sourceRow(int row) {
        return sourceRows[row];
    }

    /** Returns the candidate features of all the methods together. */
    List<String> features() {
        return setups.values().stream()
                .flatMap(setup -> setup.layout.termNames().stream())
                .distinct()
                .toList();
    }

    /** Returns the true regimes of some rows, or nothing if there are none. */
    List<Integer> regimes(int[] rows) {
        IntStream known = regimes.isEmpty() ? IntStream.empty() : Arrays.stream(rows);
        return known.mapToObj(row -> regimes.get(sourceRows[row])).toList();
    }

    private void requireUsableSplitColumn(Splits splits, Table source) {
        if (splits.kind() == Splits.Kind.GROUPED && splitColumn.isEmpty()) {
            throw new InvalidInputException("Grouped splits need a column of groups, as in \"column: patient\".");
        }
        if (splitColumn.equals(Optional.of(source.column(data.target()).name()))) {
            throw new InvalidInputException("The target cannot also split the rows. Choose another column.");
        }
    }

    /** Notes the rows and columns that a method can use. */
    private TableDesign survey(
            Table source, Reading reading, EncodingOptions options, Contender method, Execution execution) {
        try {
            TableDesign design = Encoding.learn(
                    target.coded(source),
                    data.target(),
                    reading.roles,
                    reading.featureRoles,
                    Levels.POOLED,
                    true,
                    options,
                    execution);
            BitSet complete = new BitSet();
            design.scan(
                    execution,
                    batch -> batch,
                    batch -> IntStream.range(0, batch.size())
                            .forEach(i -> complete.set(Math.toIntExact(batch.sourceRow(i)))));
            Census census = design.census(execution);
            complete.flip(0, Math.toIntExact(census.rows() + census.droppedRows()));
            incomplete.or(complete);
            warnings.addAll(census.warnings());
            census.columns().stream()
                    .filter(column -> isReadAsTyped(column, reading.roles))
                    .forEach(column -> readAsTyped.add(column.name()));
            return design;
        } catch (InvalidInputException e) {
            throw reading.roles.isEmpty() && method.encoding().isEmpty() ? e : blame(method, e);
        }
    }

    private Method check(Contender method, Layout layout) {
        try {
            method.method().check(layout);
            return target.suited(method.method());
        } catch (InvalidInputException e) {
            throw blame(method, e);
        }
    }

    private static InvalidInputException blame(Contender method, InvalidInputException cause) {
        return new InvalidInputException("With method \"%s\": %s", method.name(), cause);
    }

    private static boolean isReadAsTyped(ColumnSummary column, List<Role> roles) {
        return switch (column.use()) {
            case IGNORED, CATEGORICAL -> false;
            case ROLE ->
                roles.stream()
                        .anyMatch(role ->
                                role.kind() != Role.Kind.LABEL && role.column().equalsIgnoreCase(column.name()));
            default -> true;
        };
    }

    /** Codes and ignored columns are kept as text, where "01" is not "1" and a stray word is no mistake. */
    private Column asRead(Column column) {
        return readAsTyped.contains(column.name()) ? column : new Column(column.name(), Column.Type.LABEL);
    }

    private double[] keys(Table source, Splits splits, int rows, Execution execution) {
        if (splitColumn.isEmpty()) {
            return IntStream.range(0, rows).asDoubleStream().toArray();
        }
        Column column = source.column(splitColumn.get());
        if (splits.kind() == Splits.Kind.ROLLING || splits.kind() == Splits.Kind.TEST_SET) {
            if (column.type() == Column.Type.LABEL) {
                throw new InvalidInputException(
                        "Column \"%s\" holds text, which cannot split the rows. Use numbers or dates.", column.name());
            }
            return MemoryTable.copyOf(source, List.of(column), execution).numbers(column.name());
        }
        Map<String, Integer> codes = new HashMap<>();
        return source.labels(column.name(), execution).stream()
                .mapToDouble(label ->
                        label == null ? Double.NaN : codes.computeIfAbsent(group(label), unused -> codes.size()))
                .toArray();
    }

    /** One group spelt in two ways would leak across folds, whereas two groups taken for one do no harm. */
    private static String group(String label) {
        return Normalizer.normalize(label, Normalizer.Form.NFKC)
                .replaceAll("\\s", "")
                .toLowerCase(Locale.ROOT);
    }

    private int[] order(double[] allKeys, boolean byKey) {
        Stream<Integer> rows = IntStream.range(0, allKeys.length)
                .filter(row -> !incomplete.get(row) && !Double.isNaN(allKeys[row]))
                .boxed();
        return (byKey ? rows.sorted(Comparator.comparingDouble(row -> allKeys[row])) : rows)
                .mapToInt(row -> row)
                .toArray();
    }

    /** A generator's true feature may have been ignored on purpose, but a name that the user typed must exist. */
    private Map<String, Double> resolved(Map<String, Double> typed) {
        Map<String, Double> named = new LinkedHashMap<>();
        typed.forEach((name, weight) -> named.put(Words.resolve("feature", name, features()), weight));
        return named;
    }
}
