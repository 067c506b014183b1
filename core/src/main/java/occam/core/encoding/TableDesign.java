package occam.core.encoding;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.LongToDoubleFunction;
import java.util.stream.Stream;
import occam.core.Execution;
import occam.core.InvalidInputException;
import occam.core.data.Dataset;
import occam.core.data.Design;
import occam.core.data.Layout;
import occam.core.data.Role;
import occam.core.data.Rows;
import occam.core.encoding.feature.Feature;
import occam.core.encoding.feature.NumericFeature;
import occam.core.table.Cells;
import occam.core.table.Column;
import occam.core.table.Table;
import org.jspecify.annotations.Nullable;

/** A table's rows, encoded as they stream past. Every scan counts the rows, so that counting needs none of its own. */
public final class TableDesign implements Design {
    private final Encoding encoding;
    private final Encoder encoder;
    private final Table table;
    private final Missing rule;
    private final boolean expectsNoGaps;
    private final List<Column> inputs;
    private final List<ColumnSummary> columns;
    private final List<String> warnings;
    private final LostLabels lost;
    private final boolean training;
    private volatile @Nullable Census census;

    /** Only the training table has its {@code columns} described, and must keep enough of its rows. */
    TableDesign(
            Encoding encoding,
            Table table,
            Missing rule,
            List<ColumnSummary> columns,
            List<String> warnings,
            LostLabels lost) {
        this.lost = lost;
        this.training = !columns.isEmpty();
        this.encoding = training ? encoding.writtenAsIn(table) : encoding;
        this.encoder = encoding.encoder();
        this.table = training ? table : encoding.asTrained(table);
        this.rule = rule != Missing.AUTO ? rule : encoding.imputes() ? Missing.IMPUTE : Missing.DROP;
        this.expectsNoGaps = training && rule == Missing.AUTO;
        this.columns = columns;
        this.warnings = warnings;
        Names names = encoding.columnsIn(table.names());
        List<Column> wanted = new ArrayList<>(encoder.inputs());
        wanted.add(new Column(encoding.targetColumn(), Column.Type.NUMBER));
        names.requireAll(wanted.stream().map(Column::name).toList());
        this.inputs = names.renamed(wanted);
    }

    private record Scanned<R>(Census counts, List<R> results) {}

    /** Returns the training rows with more features, which are computed from the present ones. */
    TableDesign with(List<Feature> more) {
        return new TableDesign(encoding.plus(more), table, rule, columns, warnings, lost);
    }

    /** Returns the encoding. */
    public Encoding encoding() {
        return encoding;
    }

    /** Returns what becomes of an incomplete row, which is never {@link Missing#AUTO}. */
    public Missing missing() {
        return rule;
    }

    @Override
    public Layout layout() {
        return encoding.layout();
    }

    @Override
    public Map<Role, LongToDoubleFunction> lostLabels(Dataset rows, Execution execution) {
        return lost.read(table, rows, execution);
    }

    /** Returns what a finished scan found, scanning now if there has been none. */
    public Census census(Execution execution) {
        if (census == null) {
            scan(execution, Dataset::size, size -> {});
        }
        return Objects.requireNonNull(census);
    }

    @Override
    public <R> void scan(Execution execution, Function<Dataset, R> work, Consumer<R> inOrder) {
        boolean first = census == null;
        Gaps none = new Gaps(inputs, encoder.readers().size(), rule);
        Census total = new Census(encoding, columns, warnings, none);
        table.scan(inputs, execution, cells -> scan(prepared(cells), total.emptied(), first, work), batch -> {
            total.add(batch.counts());
            if (expectsNoGaps && total.droppedRows() > 0) {
                throw new TooManyGaps();
            }
            batch.results().forEach(inOrder);
        });
        if (training) {
            total.requireEnoughRows();
        }
        if (first) {
            List<String> notes =
                    Stream.concat(table.warnings().stream(), warnings.stream()).toList();
            census = new Census(training ? encoding.writtenAsIn(table) : encoding, columns, notes, none).add(total);
        }
    }

    private Cells prepared(Cells cells) {
        return encoder.prepared(cells)
                .logarithms(encoding.logsTarget() ? Map.of(inputs.size() - 1, encoding.targetColumn()) : Map.of());
    }

    private <R> Scanned<R> scan(Cells cells, Census counts, boolean hashed, Function<Dataset, R> work) {

        List<R> results = new ArrayList<>();
        for (int[] rows : encoder.slices(counts.gaps.keep(cells))) {
            double[][] encoded = encoder.encode(cells, rows, counts.unseen);
            encoded[layout().width()] = cells.numbers(inputs.size() - 1, rows);
            long[] sourceRows = new long[rows.length];
            Arrays.setAll(sourceRows, i -> cells.firstRow() + rows[i]);
            if (hashed) {
                requireFinite(encoded, sourceRows);
                counts.fingerprint.add(Fingerprint.of(encoded, sourceRows));
            }
            results.add(work.apply(Dataset.wrap(layout(), encoded, sourceRows)));
        }
        return new Scanned<>(counts, results);
    }

    /** A table's numbers are finite, but a product may overflow and another table may hold what training did not. */
    private void requireFinite(double[][] encoded, long[] sourceRows) {
        int width = layout().width();
        for (int j = 0; j < encoded.length; j++) {
            boolean asRead = j == width
                    || (j < width
                            && rule != Missing.IMPUTE
                            && encoding.features().get(layout().termOf(j)) instanceof NumericFeature);
            for (int i = 0; !asRead && i < sourceRows.length; i++) {
                if (!Double.isFinite(encoded[j][i])) {
                    throw new InvalidInputException(
                            "Column \"%s\", data row %d: the value is %s.",
                            Rows.name(layout(), j),
                            sourceRows[i] + 1,
                            Double.isNaN(encoded[j][i])
                                    ? "missing or unknown to the encoding. Correct it or remove the row"
                                    : "too large. Divide its factors by a power of ten");
                }
            }
        }
    }
}
