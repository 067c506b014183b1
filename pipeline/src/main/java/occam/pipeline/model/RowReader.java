package occam.pipeline.model;

import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import occam.core.Execution;
import occam.core.InvalidInputException;
import occam.core.Words;
import occam.core.data.Role;
import occam.core.encoding.Codes;
import occam.core.encoding.Encoder;
import occam.core.encoding.Encoding;
import occam.core.encoding.Names;
import occam.core.encoding.feature.CategoricalFeature;
import occam.core.encoding.feature.Feature;
import occam.core.encoding.feature.LookupFeature;
import occam.core.encoding.feature.NumericFeature;
import occam.core.table.Cells;
import occam.core.table.Column;
import occam.core.table.PlainCells;
import occam.core.table.Table;
import org.jspecify.annotations.Nullable;

/** Encodes some columns of new rows, whether those come as arrays, by name or in a table. */
final class RowReader {
    private static final Pattern CODE = Pattern.compile("-?\\d+([.,]\\d+)?");

    /** The columns that a table must have. */
    final List<String> required;

    final Encoding encoding;
    private final Map<String, String> trainingOptions;
    private final int[] columns;
    private final Set<Integer> requiredRoles;
    private final List<Integer> roles;
    private final Encoder encoder;
    private final List<Column> inputs;

    private final List<String> arrayOrder;
    private final Map<String, Integer> arrayPlaces = new HashMap<>();
    private final Set<String> wordsOnly = new HashSet<>();
    private final List<String> distinctInputs;

    private final boolean asGiven;
    private final boolean strict;

    /** Reads the given feature columns, and of the given roles those that the rows have or must have. */
    RowReader(
            Encoding encoding,
            Provenance provenance,
            Collection<Integer> columns,
            List<Integer> roles,
            Set<Integer> requiredRoles,
            boolean strict) {
        this.strict = strict;
        this.encoding = encoding;
        this.trainingOptions = provenance.options();
        this.columns = columns.stream().mapToInt(column -> column).sorted().toArray();
        this.roles = roles;
        this.requiredRoles = requiredRoles;
        this.encoder = encoding.encoder(columns, roles);

        this.inputs = encoder.inputs();

        this.arrayOrder = encoding.inputs();
        arrayOrder.forEach(name -> arrayPlaces.put(name, arrayPlaces.size()));
        roles.forEach(role -> arrayPlaces.putIfAbsent(roleName(role), arrayOrder.size() + role));
        this.distinctInputs = inputs.stream().map(Column::name).distinct().toList();
        Stream<String> ofRoles = roles.stream().filter(requiredRoles::contains).map(this::roleName);
        this.required = Stream.concat(
                        inputs.stream().limit(encoder.readers().size()).map(Column::name), ofRoles)
                .distinct()
                .toList();
        for (Feature feature : encoding.features()) {
            if ((feature instanceof CategoricalFeature category && !hasCodes(category.levels()))
                    || (feature instanceof LookupFeature lookup && !hasCodes(lookup.levels()))) {
                wordsOnly.add(feature.input().orElseThrow().name());
            }
        }
        for (Role role : encoding.layout().roles()) {
            if (role.kind() == Role.Kind.LABEL && !hasCodes(role.levels())) {
                wordsOnly.add(role.column());
            }
        }
        this.asGiven = roles.isEmpty()
                && encoding.codes().equals(Codes.NONE)
                && encoding.features().stream()
                        .allMatch(f -> f instanceof NumericFeature n && !n.date() && !n.logged() && !n.flagged());
    }

    /** Returns whether an array is already a usable encoded row, which spares most services any copying. */
    boolean isEncoded(double[] values) {
        boolean usable = asGiven && values.length == arrayOrder.size();
        for (int j = 0; usable && j < columns.length; j++) {
            usable = EncodedRows.isUsable(values[columns[j]]);
        }
        return usable;
    }

    /** Encodes one value for each of the encoding's inputs, optionally followed by one for each role. */
    EncodedRows read(double[] values, int position) {
        List<Role> allRoles = encoding.layout().roles();
        if (values.length != arrayOrder.size() && values.length != arrayOrder.size() + allRoles.size()) {
            throw new InvalidInputException(
                    "Data row %d has %d values but the model takes %d: %s.",
                    position + 1, values.length, arrayOrder.size(), Words.quoted(arrayOrder));
        }
        Map<String, Double> named = new HashMap<>();
        for (String name : distinctInputs) {
            int place = Objects.requireNonNull(arrayPlaces.get(name));
            if (place < values.length) {
                requireCode(name, values[place]);
                named.put(name, values[place]);
            }
        }
        return read(named, position);
    }

    /** Encodes a row by name. A missing value is null or NaN; a name that is not there at all is an error. */
    EncodedRows read(Map<String, ?> row, int position) {
        Names names = row.keySet().containsAll(distinctInputs) ? null : namesIn(row.keySet());
        Object[] read = new Object[inputs.size()];
        for (int j = 0; j < read.length; j++) {
            String name = inputs.get(j).name();
            Object value = names == null
                    ? row.get(name)
                    : names.find(name).map(row::get).orElse(null);
            read[j] = inputs.get(j).type().isNumeric()
                    ? new double[] {number(inputs.get(j), value, position)}
                    : new @Nullable String[] {label(value)};
        }
        Cells cells = new Cells(position, 1, read, List.of());
        return encode(encoder, encoder.prepared(encoding.codes().removedFrom(cells, inputs)), new int[] {0})
                .requireUsable(strict);
    }

    /** A value of the wrong kind is an error at once. */
    private double number(Column column, @Nullable Object value, int position) {
        if (value instanceof Number number && !Double.isInfinite(number.doubleValue())) {
            return number.doubleValue();
        }
        return PlainCells.read(
                column, position, label(value), encoding.notations().get(column.name()), message -> {
                    throw new InvalidInputException("%s", message);
                });
    }

    private static @Nullable String label(@Nullable Object value) {
        if (value instanceof Double || value instanceof Float) {
            double number = Double.parseDouble(value.toString());
            return Double.isNaN(number) ? null : Double.isFinite(number) ? Words.spelling(number) : value.toString();
        }
        return value == null || value.toString().isBlank()
                ? null
                : value.toString().strip();
    }

    /**
     * Streams a table's rows, empty ones too. The cells of the {@code extra} columns come along. A strict reader checks
     * all the rows first, so that a refusal leaves no partial output.
     */
    <R> void scan(
            Table table, List<Column> extra, Execution execution, Function<EncodedRows, R> work, Consumer<R> inOrder) {
        Table asTrained = encoding.asTrained(
                table.withZerosFor(distinctInputs).withEmptyRows().withMissingAsIn(trainingOptions));
        if (strict) {
            stream(asTrained, List.of(), execution, rows -> rows, rows -> rows.requireUsable(true));
        }
        stream(asTrained, extra, execution, work, inOrder);
    }

    private <R> void stream(
            Table table, List<Column> extra, Execution execution, Function<EncodedRows, R> work, Consumer<R> inOrder) {
        Names names = namesIn(table.names());
        List<Integer> present = roles.stream()
                .filter(role -> names.find(roleName(role)).isPresent())
                .toList();
        Encoder fitting = present.equals(roles)
                ? encoder
                : encoding.encoder(IntStream.of(columns).boxed().toList(), present);
        List<Column> wanted = new ArrayList<>(names.renamed(fitting.inputs()));
        wanted.addAll(extra);
        Function<Cells, List<R>> bySlice = read -> {
            Cells cells = fitting.prepared(read);
            return fitting.slices(IntStream.range(0, cells.size()).toArray()).stream()
                    .map(rows -> work.apply(encode(fitting, cells, rows)))
                    .toList();
        };
        table.scan(wanted, execution, bySlice, results -> results.forEach(inOrder));
    }

    /** Returns what the user should hear once a table has been scanned. */
    List<String> warnings(Table table, ScoringTally tally) {
        List<String> absent = namesIn(table.withZerosFor(distinctInputs).names()).absent(distinctInputs).stream()
                .filter(name -> !name.equalsIgnoreCase(trainingOptions.getOrDefault("trials", "")))
                .toList();
        List<String> warnings = new ArrayList<>(tally.warnings(encoding));
        if (!absent.isEmpty()) {
            warnings.add("The data lacks " + Words.quoted(absent) + ", so every row gets the noise of a typical row.");
        }
        return warnings;
    }

    private String roleName(int role) {
        return encoding.layout().roles().get(role).column();
    }

    private Names namesIn(Collection<String> header) {
        Names names = encoding.columnsIn(header);
        names.requireAll(required);
        return names;
    }

    private EncodedRows encode(Encoder with, Cells cells, int[] rows) {
        return new EncodedRows(encoding.layout(), with, columns, requiredRoles, cells, rows);
    }

    /** A number in an array cannot stand for a word, and to average over the levels instead would hide the mistake. */
    private void requireCode(String name, double value) {
        if (!Double.isNaN(value) && wordsOnly.contains(name)) {
            throw new InvalidInputException(
                    "Column \"%s\" holds words, which an array of numbers cannot give. Pass the row as a map by name.",
                    name);
        }
    }

    private static boolean hasCodes(List<String> labels) {
        return labels.stream().anyMatch(label -> CODE.matcher(label).matches());
    }
}
