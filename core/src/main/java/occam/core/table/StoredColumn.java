package occam.core.table;

import java.lang.reflect.Array;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import occam.core.Words;
import occam.core.cells.Notation;
import org.jspecify.annotations.Nullable;

/** A column of a {@link MemoryTable}, which can be read as any type. Its values are a {@code double[]} or a {@code String[]}. */
record StoredColumn(Column column, Object values) {
    static StoredColumn join(Column column, int index, List<Cells> batches) {
        return column.type().isNumeric()
                ? new StoredColumn(
                        column,
                        batches.stream()
                                .flatMapToDouble(batch -> Arrays.stream(batch.numbers(index)))
                                .toArray())
                : new StoredColumn(
                        new Column(column.name(), Column.Type.LABEL),
                        batches.stream()
                                .flatMap(batch -> Arrays.stream(batch.text(index)))
                                .toArray(String[]::new));
    }

    int size() {
        return Array.getLength(values);
    }

    StoredColumn rows(int[] rows) {
        return values instanceof double[] numbers
                ? new StoredColumn(
                        column,
                        Arrays.stream(rows).mapToDouble(row -> numbers[row]).toArray())
                : new StoredColumn(
                        column,
                        Arrays.stream(rows)
                                .mapToObj(row -> ((String[]) values)[row])
                                .toArray(String[]::new));
    }

    /** Reads rows as in training, if that is known. Numbers that were copied from a file have its {@code own} unit. */
    double[] numbers(
            Column.Type type,
            @Nullable Notation own,
            @Nullable Notation trained,
            int from,
            int to,
            Consumer<Cells.Fault> faults) {
        boolean text = !(values instanceof double[]);
        double[] part = text ? new double[to - from] : Arrays.copyOfRange((double[]) values, from, to);
        for (int i = 0; i < part.length; i++) {
            if (text || Double.isInfinite(part[i])) {
                String label = label(from + i);
                part[i] = label == null ? Double.NaN : PlainCells.parse(type, label, trained);
                if (label != null && Double.isNaN(part[i]) && !PlainCells.isGap(type, label, trained)) {
                    faults.accept(new Cells.Fault(
                            i, PlainCells.unreadable(new Column(column.name(), type), from + i, label, trained)));
                }
            } else if (own != null
                    && trained != null
                    && !Double.isNaN(part[i])
                    && !trained.admits(own.unit(), part[i])) {
                String cell = Words.spelling(part[i]);
                faults.accept(
                        new Cells.Fault(i, PlainCells.message(column, from + i, cell, trained.mismatch(own.unit()))));
                part[i] = Double.NaN;
            }
        }
        return part;
    }

    /** Returns null for a missing label, but the empty text for a missing verbatim cell. */
    @Nullable
    String[] text(Column.Type type, int from, int to) {
        return IntStream.range(from, to)
                .mapToObj(row -> type == Column.Type.VERBATIM ? verbatim(row) : label(row))
                .toArray(String[]::new);
    }

    private @Nullable String label(int row) {
        String cell = verbatim(row).strip();
        return cell.isEmpty() ? null : cell;
    }

    private String verbatim(int row) {
        if (values instanceof String[] text) {
            return Objects.requireNonNullElse(text[row], "");
        }
        double value = ((double[]) values)[row];
        if (!Double.isFinite(value)) {
            return Double.isNaN(value) ? "" : Double.toString(value);
        }
        if (column.type() != Column.Type.DATE) {
            return Words.spelling(value);
        }
        LocalDateTime time =
                LocalDateTime.ofEpochSecond(Math.round(value * PlainCells.SECONDS_A_DAY), 0, ZoneOffset.UTC);
        return value == Math.rint(value) ? time.toLocalDate().toString() : time.toString();
    }
}
