package occam.pipeline.model;

import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.IntStream;
import occam.core.Execution;
import occam.core.InvalidInputException;
import occam.core.Words;
import occam.core.data.Role;
import occam.core.encoding.Encoder;
import occam.core.encoding.Encoding;
import occam.core.encoding.Feature;
import occam.core.encoding.Names;
import occam.core.table.Cells;
import occam.core.table.Column;
import occam.core.table.MemoryTable;
import occam.core.table.Table;
import org.jspecify.annotations.Nullable;

/** Encodes some columns of new rows, whether those come as arrays, by name or in a table. */
final class RowReader {
    private final Encoding encoding;
    private final int[] columns;
    private final Set<Integer> requiredRoles;
    private final List<Integer> roles;
    private final Encoder encoder;
    private final List<Column> inputs;
    private final int featureInputs;
    private final List<String> arrayOrder;
    private final Map<String, Integer> arrayPlaces = new HashMap<>();
    private final boolean asGiven;

    /** Reads the given feature columns, and of the given roles those that the rows have or must have. */
    RowReader(Encoding encoding, Collection<Integer> columns, List<Integer> roles, Set<Integer> requiredRoles) {
        this.encoding = encoding;
        this.columns = columns.stream().mapToInt(column -> column).sorted().toArray();
        this.roles = roles;
        this.requiredRoles = requiredRoles;
        this.encoder = encoding.encoder(columns, roles);
        this.inputs = encoder.inputs();
        this.featureInputs = inputs.size() - roles.size();
        this.arrayOrder = encoding.inputs();
        arrayOrder.forEach(name -> arrayPlaces.put(name, arrayPlaces.size()));
        this.asGiven = requiredRoles.isEmpty()
                && encoding.features().stream().allMatch(f -> f.equals(Feature.Numeric.plain(f.name())));
    }

    /** Returns the columns that a table must have. */
    List<String> required() {
        return IntStream.range(0, inputs.size())
                .filter(this::isRequired)
                .mapToObj(input -> inputs.get(input).name())
                .distinct()
                .toList();
    }

    /** Returns whether an array is already a usable encoded row, which spares most services any copying. */
    boolean isEncoded(double[] values) {
        boolean usable = asGiven && values.length == arrayOrder.size();
        for (int j = 0; usable && j < columns.length; j++) {
            usable = Double.isFinite(values[columns[j]]);
        }
        return usable;
    }

    /** Encodes one value for each of the encoding's inputs, optionally followed by one for each role. */
    EncodedRows read(double[] values) {
        List<Role> allRoles = encoding.layout().roles();
        if (values.length != arrayOrder.size() && values.length != arrayOrder.size() + allRoles.size()) {
            throw new InvalidInputException(
                    "The row has %d values but the model takes %d: %s.",
                    values.length, arrayOrder.size(), Words.quoted(arrayOrder));
        }
        Map<String, Double> named = new HashMap<>();
        for (int role = 0; arrayOrder.size() + role < values.length; role++) {
            named.put(allRoles.get(role).column(), values[arrayOrder.size() + role]);
        }
        for (Column input : inputs) {
            Integer place = arrayPlaces.get(input.name());
            if (place != null) {
                named.put(input.name(), values[place]);
            }
        }
        return read(named);
    }

    /** Encodes a row by name. A missing value is null or NaN; a name that is not there at all is an error. */
    EncodedRows read(Map<String, ?> row) {
        MemoryTable.Builder table = MemoryTable.builder();
        for (String name : inputs.stream().map(Column::name).distinct().toList()) {
            Object value = row.containsKey(name) ? row.get(name) : inAnotherCase(row, name);
            if (value instanceof Double || value instanceof Float) {
                table.numbers(name, ((Number) value).doubleValue());
            } else {
                table.labels(name, value == null ? "" : value.toString());
            }
        }
        MemoryTable oneRow = inputs.isEmpty() ? table.numbers("", 0).build() : table.build();
        List<EncodedRows> encoded = new ArrayList<>();
        oneRow.scan(inputs, Execution.SERIAL, cells -> encode(encoder, cells, new int[] {0}), encoded::add);
        encoded.get(0).problem(0).ifPresent(problem -> {
            throw new InvalidInputException("%s", problem);
        });
        return encoded.get(0);
    }

    /** Streams a table's rows, empty ones too. The cells of the {@code extra} columns come along. */
    <R> void scan(
            Table table, List<Column> extra, Execution execution, Function<EncodedRows, R> work, Consumer<R> inOrder) {
        Names names = new Names("column", table.names());
        List<String> absent =
                required().stream().filter(name -> names.find(name).isEmpty()).toList();
        if (!absent.isEmpty()) {
            throw absent(absent, table.names());
        }
        List<Integer> present = roles.stream()
                .filter(role ->
                        names.find(encoding.layout().roles().get(role).column()).isPresent())
                .toList();
        Encoder fitting = present.equals(roles)
                ? encoder
                : encoding.encoder(IntStream.of(columns).boxed().toList(), present);
        List<Column> wanted = new ArrayList<>();
        fitting.inputs().forEach(input -> wanted.add(new Column(names.resolve(input.name()), input.type())));
        wanted.addAll(extra);
        Function<Cells, List<R>> bySlice =
                cells -> fitting.slices(IntStream.range(0, cells.size()).toArray()).stream()
                        .map(rows -> work.apply(encode(fitting, cells, rows)))
                        .toList();
        table.scan(wanted, execution, bySlice, results -> results.forEach(inOrder));
    }

    private EncodedRows encode(Encoder with, Cells cells, int[] rows) {
        return new EncodedRows(encoding.layout(), with, columns, requiredRoles, cells, rows);
    }

    private boolean isRequired(int input) {
        return input < featureInputs || requiredRoles.contains(roles.get(input - featureInputs));
    }

    private @Nullable Object inAnotherCase(Map<String, ?> row, String name) {
        Optional<String> key = new Names("column", List.copyOf(row.keySet())).find(name);
        if (key.isEmpty() && required().contains(name)) {
            throw absent(List.of(name), row.keySet());
        }
        return key.isPresent() ? row.get(key.get()) : null;
    }

    private static InvalidInputException absent(List<String> needed, Collection<String> given) {
        return new InvalidInputException(
                "The model needs %s, but the data has only %s. Add or rename %s.",
                Words.quoted(needed), Words.quoted(given), needed.size() == 1 ? "that column" : "those columns");
    }
}
