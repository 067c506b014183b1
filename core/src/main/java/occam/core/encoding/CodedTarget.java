package occam.core.encoding;

import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import occam.core.Execution;
import occam.core.cells.Notation;
import occam.core.encoding.labels.LabelIndex;
import occam.core.encoding.labels.LabelTally;
import occam.core.encoding.labels.MergedLabels;
import occam.core.table.Cells;
import occam.core.table.Column;
import occam.core.table.PlainCells;
import occam.core.table.Table;
import org.jspecify.annotations.Nullable;

/** Shows a table's target of labels as numbers: each label's position. */
public final class CodedTarget extends TableView {
    private final Column target;
    private final Column coded;
    private final List<String> labels;
    private final LabelIndex index;

    /** Takes the labels in the order of their codes. */
    public CodedTarget(Table table, String target, List<String> labels) {
        super(table);
        this.target = table.column(target);
        this.coded = new Column(this.target.name(), Column.Type.NUMBER);
        this.labels = List.copyOf(labels);
        this.index = new LabelIndex(labels);
    }

    /** Returns a column's labels in order, spelled alike where people vary them, or nothing if there are thousands. */
    public static Optional<MergedLabels> labels(Table table, Column column, Execution execution) {
        LabelTally all = new LabelTally(true);
        table.scan(
                List.of(column),
                execution,
                cells -> {
                    cells.requireSound();
                    LabelTally batch = new LabelTally(true);
                    batch.count(
                            text(cells, 0, column),
                            IntStream.range(0, cells.size()).toArray());
                    return batch;
                },
                all::add);
        return all.overflowed() ? Optional.empty() : Optional.of(all.levels());
    }

    /** Returns whether a column of numbers holds nothing but 0, 1 and gaps. It stops at the first other value. */
    public static boolean isZeroOrOne(Table table, Column column, Execution execution) {
        return Samples.readWhile(
                table,
                List.of(column),
                execution,
                cells -> Arrays.stream(cells.numbers(0)).allMatch(y -> y == 0 || y == 1 || Double.isNaN(y)));
    }

    /** Returns the labels, in the order of their codes. */
    public List<String> labels() {
        return labels;
    }

    @Override
    public List<Column> columns() {
        return table.columns().stream()
                .map(column -> column.equals(target) ? coded : column)
                .toList();
    }

    @Override
    public <R> void scan(List<Column> wanted, Execution execution, Function<Cells, R> work, Consumer<R> inOrder) {
        List<Column> read = wanted.stream()
                .map(column -> column.equals(coded) ? target : column)
                .toList();
        UnaryOperator<Cells> coding =
                cells -> cells.with(j -> wanted.get(j).equals(coded) ? codes(text(cells, j, target)) : null);
        table.scan(read, execution, coding.andThen(work), inOrder);
    }

    private double[] codes(@Nullable String[] text) {
        return Arrays.stream(text)
                .mapToInt(index::find)
                .mapToDouble(code -> code < 0 ? Double.NaN : code)
                .toArray();
    }

    @Override
    public Table withNotations(Map<String, Notation> trained) {
        Map<String, Notation> others = new HashMap<>(trained);
        others.remove(target.name());
        return new CodedTarget(table.withNotations(others), target.name(), labels);
    }

    private static @Nullable String[] text(Cells cells, int place, Column column) {
        return column.type().isNumeric()
                ? (String[]) PlainCells.as(Column.Type.LABEL, cells.numbers(place))
                : cells.text(place);
    }
}
