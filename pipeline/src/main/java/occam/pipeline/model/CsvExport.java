package occam.pipeline.model;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import occam.core.Execution;
import occam.core.encoding.Names;
import occam.core.table.Column;
import occam.core.table.Table;

/**
 * Streams a table through a model into CSV text, with exactly one row for each of the table's, in order.
 *
 * @param table the new rows
 * @param passed columns to copy in front of the results, such as an identifier or the target
 * @param execution threads, progress and cancellation
 * @param raw whether text that a spreadsheet would run as a formula goes without an apostrophe in front
 */
public record CsvExport(Table table, List<String> passed, Execution execution, boolean raw) {
    /** Copies the names. */
    public CsvExport {
        passed = List.copyOf(passed);
    }

    /**
     * How an export went.
     *
     * @param rows how many rows were written
     * @param incomplete how many of them could not be scored, and so have empty cells
     * @param warnings those rows, labels that training did not see, and how the table was read
     */
    public record Outcome(long rows, long incomplete, List<String> warnings) {}

    /** Exports a table with nothing passed through. */
    public static CsvExport of(Table table) {
        return new CsvExport(table, List.of(), Execution.DEFAULTS, false);
    }

    /** Returns a copy that passes these columns through. */
    public CsvExport withPass(List<String> columns) {
        return new CsvExport(table, columns, execution, raw);
    }

    /** Returns a copy that runs in this way. */
    public CsvExport withExecution(Execution how) {
        return new CsvExport(table, passed, how, raw);
    }

    /** Returns a copy that writes text as it came, for a reader that is no spreadsheet, or that does not. */
    public CsvExport withRaw(boolean asItCame) {
        return new CsvExport(table, passed, execution, asItCame);
    }

    /** Writes {@code mean,sd,lower,upper}, where the predictive interval holds {@code level}, such as 0.95. */
    public Outcome predictions(Model model, double level, Appendable out) {
        return write(CsvColumns.forecasts(model, level, false, false), out);
    }

    /** Writes the {@link #predictions} and then {@code flags}, such as {@code missing:age;outside:dose}. */
    public Outcome flaggedPredictions(Model model, double level, Appendable out) {
        return write(CsvColumns.forecasts(model, level, true, false), out);
    }

    /** Writes the {@link #predictions}, with or without flags, and then each row's {@link Breakdown}: {@code baseline,effect:age,…}. */
    public Outcome explainedPredictions(Model model, double level, boolean flags, Appendable out) {
        return write(CsvColumns.forecasts(model, level, flags, true), out);
    }

    /** Writes the selected features, with a category as one column of labels. */
    public Outcome features(Model model, Appendable out) {
        return write(CsvColumns.features(model, false, table, passedNames()), out);
    }

    /** Writes the selected features as the numbers of {@link Transformer#columns}. */
    public Outcome encodedFeatures(Model model, Appendable out) {
        return write(CsvColumns.features(model, true, table, passedNames()), out);
    }

    /** Writes the table's own columns that the selected features are made of, as they came, for a model downstream. */
    public Outcome originalColumns(Model model, Appendable out) {
        List<String> kept = model.encoding().inputsOf(model.selected());
        Table whole = table.withZerosFor(kept);
        Names names = model.encoding().columnsIn(whole.names());
        names.requireAll(kept);
        return new CsvExport(whole, passed, execution, raw)
                .withPass(Stream.concat(passedNames().stream(), kept.stream().map(names::resolve))
                        .toList())
                .features(model.withSelected(List.of()), out);
    }

    private Set<String> passedNames() {
        return new Names("column", table.names()).resolveAll(passed);
    }

    private record Chunk(String text, ScoringTally tally) {}

    private Outcome write(CsvColumns columns, Appendable out) {
        List<Column> extra = new ArrayList<>(columns.extra());
        CsvLines header = new CsvLines(raw);
        for (String name : passedNames()) {
            extra.add(new Column(name, Column.Type.VERBATIM));
            header.text(columns.names().contains(name) ? name + " (input)" : name);
        }
        columns.names().forEach(header::text);
        header.endLine();
        ScoringTally tally = new ScoringTally();
        // The header waits for the first rows, so that a table that is refused prints nothing.
        columns.reader().scan(table, extra, execution, rows -> chunk(rows, columns, extra.size()), chunk -> {
            append(out, tally.rows == 0 ? header + chunk.text() : chunk.text());
            tally.add(chunk.tally());
        });
        if (tally.rows == 0) {
            append(out, header.toString());
        }
        List<String> warnings = new ArrayList<>(table.warnings());
        warnings.addAll(columns.reader().warnings(table, tally));
        return new Outcome(tally.rows, tally.incomplete(), List.copyOf(warnings));
    }

    private Chunk chunk(EncodedRows rows, CsvColumns columns, int extraCount) {
        CsvLines lines = new CsvLines(raw);
        ScoringTally tally = new ScoringTally();
        for (int row = 0; row < rows.size(); row++) {
            for (int column = columns.extra().size(); column < extraCount; column++) {
                lines.text(rows.extra(column, row));
            }
            columns.writer().write(rows, row, lines, tally);
            lines.endLine();
        }
        tally.add(rows);
        return new Chunk(lines.toString(), tally);
    }

    private static void append(Appendable out, String text) {
        try {
            out.append(text);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
