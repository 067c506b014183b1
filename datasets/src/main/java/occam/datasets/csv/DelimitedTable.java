package occam.datasets.csv;

import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Function;
import occam.core.Execution;
import occam.core.cells.Notation;
import occam.core.cells.Spelling;
import occam.core.table.Cells;
import occam.core.table.Column;
import occam.core.table.Table;
import occam.datasets.cells.MissingWords;
import occam.datasets.source.Source;
import occam.datasets.source.Text;

/** A table in delimited text. */
public final class DelimitedTable implements Table {
    /** A chunk of very short rows makes several batches, so that a batch's size is bounded whatever the text. */
    private static final int MOST_BATCH_CELLS = 1 << 21;

    private final Body body;
    private final ColumnSurvey survey;
    private final List<Field> fields;
    private final List<String> warnings;
    private final Map<String, Field> byName = new HashMap<>();
    private final List<Column> columns;
    private final List<String> names;
    private final int threads;

    private DelimitedTable(Body body, ColumnSurvey survey, List<Field> fields, List<String> warnings, int threads) {
        this.threads = threads;
        this.body = body;
        this.survey = survey;
        this.fields = fields;
        this.warnings = List.copyOf(warnings);
        fields.forEach(field -> byName.put(field.column().name(), field));
        columns = fields.stream().map(Field::column).toList();
        names = Table.super.names();
    }

    public static Table open(Text text, Dialect dialect, Execution execution) {
        try {
            Shape shape = Shape.find(text, dialect);
            Body body = new Body(text, shape, dialect, false);
            ColumnSurvey survey = new ColumnSurvey(body, execution);
            Fields fields = new Fields(shape.names(), survey);
            List<String> warnings = new ArrayList<>(text.warnings());
            warnings.addAll(shape.warnings());
            warnings.addAll(fields.warnings);
            return new DelimitedTable(body, survey, fields.all, warnings, execution.threads());
        } catch (IOException e) {
            throw Source.unreadable(text.name(), e);
        }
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
        return field == null ? Table.super.column(Spelling.clean(name)) : field.column();
    }

    @Override
    public List<String> warnings() {
        return warnings;
    }

    @Override
    public Table withEmptyRows() {
        return new DelimitedTable(body.withEmptyRows(), survey, fields, warnings, threads);
    }

    @Override
    public Map<String, String> readOptions() {
        return body.dialect().chosen();
    }

    /** The table is opened again, since what is missing bears on the columns' types and decimal marks. */
    @Override
    public Table withMissingAsIn(Map<String, String> readOptions) {
        Optional<Dialect> changed = body.dialect().withMissingAsIn().apply(readOptions);
        if (changed.isEmpty()) {
            return this;
        }
        Table reopened = open(body.text(), changed.get(), Execution.DEFAULTS.withThreads(threads));
        return body.keepsEmptyRows() ? reopened.withEmptyRows() : reopened;
    }

    @Override
    public Map<String, Notation> notations() {
        Map<String, Notation> notations = new HashMap<>();
        fields.forEach(field -> notations.put(field.column().name(), survey.notation(field)));
        return notations;
    }

    @Override
    public Table withNotations(Map<String, Notation> trained) {
        return new DelimitedTable(body, survey, survey.asTrained(fields, trained), warnings, threads);
    }

    @Override
    public <R> void scan(List<Column> wanted, Execution execution, Function<Cells, R> work, Consumer<R> inOrder) {
        List<Field> picked = wanted.stream()
                .map(column ->
                        Objects.requireNonNull(byName.get(column(column.name()).name())))
                .toList();
        MissingWords missing = body.dialect().missing();
        int step = Cells.batchRows(picked.size(), MOST_BATCH_CELLS);
        body.scan(
                execution,
                block -> {
                    List<R> results = new ArrayList<>();
                    for (int from = 0; from < block.size(); from += step) {
                        int size = Math.min(step, block.size() - from);
                        results.add(work.apply(new CellParser(block, from, size, missing).cells(picked, wanted)));
                    }
                    return results;
                },
                results -> results.forEach(inOrder));
    }
}
