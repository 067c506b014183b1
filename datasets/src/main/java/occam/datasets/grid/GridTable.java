package occam.datasets.grid;

import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.BiPredicate;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Supplier;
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
    private final Map<String, Notation> trained;

    /** Replaced at most once, when a scan meets a stray below the rows that were surveyed. */
    private volatile Fields header;

    /** What opening the table again takes. */
    private record Origin(Function<Dialect, CellGrid> opener, Dialect dialect, int threads) {}

    private GridTable(Origin origin, CellGrid grid, ColumnSurvey survey, Map<String, Notation> trained) {
        this.origin = origin;
        this.grid = grid;
        this.trained = Map.copyOf(trained);
        this.header = new Fields(grid, survey, trained);
    }

    public static Table open(Function<Dialect, CellGrid> opener, Dialect dialect, Execution execution) {
        CellGrid grid = opener.apply(dialect);
        dialect.missing().columns().forEach(name -> Words.resolve("column", name, grid.names()));
        return of(new Origin(opener, dialect, execution.threads()), grid, execution);
    }

    private static Table of(Origin origin, CellGrid grid, Execution execution) {
        return new GridTable(origin, grid, new ColumnSurvey(grid, origin.dialect(), execution), Map.of());
    }

    @Override
    public List<Column> columns() {
        return header.columns;
    }

    @Override
    public List<String> names() {
        return header.names;
    }

    @Override
    public Column column(String name) {
        Field field = header.byName.get(name);
        if (field == null && grid.setAside().contains(name)) {
            throw new InvalidInputException(
                    "Column \"%s\" was set aside, as its cells are nested or binary. Flatten it to use it.", name);
        }
        return field == null ? Table.super.column(Spelling.clean(name)) : field.column();
    }

    @Override
    public List<String> warnings() {
        return Collections.unmodifiableList(header.warnings);
    }

    @Override
    public <R> R withSettledTypes(Supplier<R> work) {
        List<Column> assumed = columns();
        try {
            return work.get();
        } catch (InvalidInputException e) {
            if (columns().equals(assumed)) {
                throw e;
            }
            return work.get();
        }
    }

    @Override
    public Table withEmptyRows() {
        Origin next = new Origin(origin.opener().andThen(CellGrid::withEmptyRows), origin.dialect(), origin.threads());
        return new GridTable(next, grid.withEmptyRows(), header.survey, trained);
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
        Fields known = header;
        known.byName.forEach((name, field) -> notations.put(name, known.survey.notation(field)));
        return notations;
    }

    @Override
    public Table withNotations(Map<String, Notation> learnt) {
        return new GridTable(origin, grid, header.survey, learnt);
    }

    @Override
    public <R> void scan(List<Column> wanted, Execution execution, Function<Cells, R> work, Consumer<R> inOrder) {
        List<Field> picked = wanted.stream()
                .map(column -> Objects.requireNonNull(
                        header.byName.get(column(column.name()).name())))
                .toList();

        BiPredicate<Field, Column.Type> gaps = (field, type) -> straysAreGaps(field, type, execution);
        int step = Cells.batchRows(picked.size(), MOST_BATCH_CELLS);
        Function<CellBlock, List<R>> inBatches = block -> {
            List<R> results = new ArrayList<>();
            for (int from = 0; from < block.size(); from += step) {
                int size = Math.min(step, block.size() - from);
                results.add(work.apply(new CellParser(block, from, size, gaps).cells(picked, wanted)));
            }
            return results;
        };
        int[] cells = picked.stream().mapToInt(Field::cell).distinct().toArray();
        grid.scan(cells, execution, inBatches, results -> results.forEach(inOrder));
    }

    /** A model takes strays for gaps where its training did, unless the whole column has changed its unit. */
    private boolean straysAreGaps(Field field, Column.Type type, Execution execution) {
        Notation notation = trained.get(field.column().name());
        if (notation != null) {
            String unit = header.survey.tally(field.cell()).unit();
            return notation.strays() && (unit.isEmpty() || unit.equals(notation.unit()));
        }
        if (type != field.column().type()) {
            return false;
        }
        CellTally tally = onAllRows(field.cell(), execution);
        return tally.type() == type && tally.hasStrayGaps();
    }

    private synchronized CellTally onAllRows(int cell, Execution execution) {
        if (header.survey.isSampled(cell)) {
            header = new Fields(grid, header.survey.whole(execution), trained);
        }
        return header.survey.tally(cell);
    }
}
