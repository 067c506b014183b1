package occam.core.encoding;

import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CancellationException;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.IntStream;
import occam.core.Execution;
import occam.core.Words;
import occam.core.cells.Notation;
import occam.core.encoding.labels.LabelIndex;
import occam.core.encoding.labels.LabelTally;
import occam.core.encoding.labels.MergedLabels;
import occam.core.table.Cells;
import occam.core.table.Column;
import occam.core.table.Table;
import org.jspecify.annotations.Nullable;

/** Shows a table's target of labels as numbers: each label's position. */
public final class CodedTarget extends TableView {
    private final Column target;
    private final List<String> labels;
    private final LabelIndex index;

    /** Takes the labels in the order of their codes. */
    public CodedTarget(Table table, String target, List<String> labels) {
        super(table);
        this.target = table.column(target);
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

    /** Returns whether a column of numbers holds nothing but 0, 1 and gaps. It reads no further than the first other value. */
    public static boolean isZeroOrOne(Table table, Column column) {
        boolean[] other = {false};
        try {
            table.scan(
                    List.of(column),
                    Execution.SERIAL.withCancellation(() -> other[0]),
                    cells -> Arrays.stream(cells.numbers(0)).anyMatch(y -> y != 0 && y != 1 && !Double.isNaN(y)),
                    found -> other[0] |= found);
        } catch (CancellationException e) {
            if (!other[0]) {
                throw e;
            }
        }
        return !other[0];
    }

    private static @Nullable String[] text(Cells cells, int place, Column column) {
        if (!column.type().isNumeric()) {
            return cells.text(place);
        }
        Map<Double, String> spelled = new HashMap<>();
        double[] numbers = cells.numbers(place);
        @Nullable String[] text = new String[numbers.length];
        for (int i = 0; i < numbers.length; i++) {
            text[i] = Double.isNaN(numbers[i]) ? null : spelled.computeIfAbsent(numbers[i] + 0.0, Words::spelling);
        }
        return text;
    }

    /** Returns the labels, in the order of their codes. */
    public List<String> labels() {
        return labels;
    }

    @Override
    public List<Column> columns() {
        return table.columns().stream()
                .map(column -> column.equals(target) ? new Column(target.name(), Column.Type.NUMBER) : column)
                .toList();
    }

    @Override
    public <R> void scan(List<Column> wanted, Execution execution, Function<Cells, R> work, Consumer<R> inOrder) {
        Column coded = new Column(target.name(), Column.Type.NUMBER);
        table.scan(
                wanted.stream()
                        .map(column -> column.equals(coded) ? target : column)
                        .toList(),
                execution,
                cells -> {
                    return work.apply(
                            cells.with(j -> wanted.get(j).equals(coded) ? codes(text(cells, j, target)) : null));
                },
                inOrder);
    }

    private double[] codes(@Nullable String[] text) {
        double[] codes = new double[text.length];
        for (int i = 0; i < codes.length; i++) {
            String label = text[i];
            int code = label == null ? -1 : index.find(label);
            codes[i] = code < 0 ? Double.NaN : code;
        }
        return codes;
    }

    @Override
    public Table withNotations(Map<String, Notation> trained) {
        Map<String, Notation> others = new HashMap<>(trained);
        others.remove(target.name());
        return new CodedTarget(table.withNotations(others), target.name(), labels);
    }
}
