package occam.datasets.grid;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Function;
import occam.core.Execution;
import occam.core.InvalidInputException;
import occam.core.Words;
import occam.core.cells.Notation;
import occam.core.cells.Spelling;
import occam.core.table.Cells;
import occam.core.table.Column;
import occam.core.table.Table;

/** A table whose names and types are worked out from a grid of cells. */
public final class GridTable implements Table {
    /** A chunk of very short rows makes several batches, so that a batch's size is bounded whatever the text. */
    private static final int MOST_BATCH_CELLS = 1 << 21;

    private final Origin origin;
    private final CellGrid grid;
    private final ColumnSurvey survey;
    private final List<Field> fields;
    private final List<String> warnings;
    private final Map<String, Field> byName = new HashMap<>();
    private final List<Column> columns;
    private final List<String> names;

    /** What opening the table again takes. */
    private record Origin(Function<Dialect, CellGrid> opener, Dialect dialect, int threads) {}

    private GridTable(Origin origin, CellGrid grid, ColumnSurvey survey, List<Field> fields, List<String> warnings) {
        this.origin = origin;
        this.grid = grid;
        this.survey = survey;
        this.fields = fields;
        this.warnings = List.copyOf(warnings);
        fields.forEach(field -> byName.put(field.column().name(), field));
        columns = fields.stream().map(Field::column).toList();
        names = Table.super.names();
    }

    public static Table open(Function<Dialect, CellGrid> opener, Dialect dialect, Execution execution) {
        CellGrid grid = opener.apply(dialect);
        dialect.missing().columns().forEach(name -> Words.resolve("column", name, grid.names()));
        return of(new Origin(opener, dialect, execution.threads()), grid, execution);
    }

    private static Table of(Origin origin, CellGrid grid, Execution execution) {
        ColumnSurvey survey = new ColumnSurvey(grid, origin.dialect(), execution);
        Fields fields = new Fields(grid.names(), survey);
        List<String> warnings = new ArrayList<>(grid.warnings());
        if (!grid.setAside().isEmpty()) {
            warnings.add("Set aside, as the cells are nested or binary: " + Words.quoted(grid.setAside()) + ".");
        }
        warnings.addAll(fields.warnings);
        return new GridTable(origin, grid, survey, fields.all, warnings);
    }

    @Override
    public List<Column> columns() {
        return columns;
    }

    @Override
    public List<String> names() {
        return names;
    }

    @Override
    public Column column(String name) {
        Field field = byName.get(name);
        if (field == null && grid.setAside().contains(name)) {
            throw new InvalidInputException(
                    "Column \"%s\" was set aside, as its cells are nested or binary. Flatten it to use it.", name);
        }
        return field == null ? Table.super.column(Spelling.clean(name)) : field.column();
    }

    @Override
    public List<String> warnings() {
        return warnings;
    }

    @Override
    public Table withEmptyRows() {
        return new GridTable(
                new Origin(origin.opener().andThen(CellGrid::withEmptyRows), origin.dialect(), origin.threads()),
                grid.withEmptyRows(),
                survey,
                fields,
                warnings);
    }

    @Override
    public Map<String, String> readOptions() {
        return origin.dialect().chosen();
    }

    /** The table is opened again, since what is missing bears on the columns' types and decimal marks. */
    @Override
    public Table withMissingAsIn(Map<String, String> readOptions) {
        Optional<Dialect> changed = origin.dialect().withMissingAsIn().apply(readOptions);
        if (changed.isEmpty()) {
            return this;
        }
        Origin next = new Origin(origin.opener(), changed.get(), origin.threads());
        return of(next, next.opener().apply(next.dialect()), Execution.DEFAULTS.withThreads(next.threads()));
    }

    @Override
    public Map<String, Notation> notations() {
        Map<String, Notation> notations = new HashMap<>();
        fields.forEach(field -> notations.put(field.column().name(), survey.notation(field)));
        return notations;
    }

    @Override
    public Table withNotations(Map<String, Notation> trained) {
        return new GridTable(origin, grid, survey, survey.asTrained(fields, trained), warnings);
    }

    @Override
    public <R> void scan(List<Column> wanted, Execution execution, Function<Cells, R> work, Consumer<R> inOrder) {
        List<Field> picked = wanted.stream()
                .map(column ->
                        Objects.requireNonNull(byName.get(column(column.name()).name())))
                .toList();

        int step = Cells.batchRows(picked.size(), MOST_BATCH_CELLS);
        grid.scan(
                picked.stream().mapToInt(Field::cell).distinct().toArray(),
                execution,
                block -> {
                    List<R> results = new ArrayList<>();
                    for (int from = 0; from < block.size(); from += step) {
                        int size = Math.min(step, block.size() - from);
                        results.add(work.apply(new CellParser(block, from, size).cells(picked, wanted)));
                    }
                    return results;
                },
                results -> results.forEach(inOrder));
    }
}
