package occam.core.table;

import java.lang.reflect.Array;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import occam.core.Words;
import occam.core.cells.Notation;
import org.jspecify.annotations.Nullable;

/** A column of a {@link MemoryTable}, which can be read as any type. Its values are a {@code double[]} or a {@code String[]}. */
record StoredColumn(Column column, Object values) {
    static StoredColumn join(Column column, int index, List<Cells> batches) {
        if (column.type().isNumeric()) {
            return new StoredColumn(
                    column,
                    batches.stream()
                            .flatMapToDouble(batch -> Arrays.stream(batch.numbers(index)))
                            .toArray());
        }
        Stream<@Nullable String> text = batches.stream().flatMap(batch -> Arrays.stream(batch.text(index)));
        return new StoredColumn(new Column(column.name(), Column.Type.LABEL), text.toArray(String[]::new));
    }

    int size() {
        return Array.getLength(values);
    }

    StoredColumn rows(int[] rows) {
        return new StoredColumn(column, Cells.picked(values, rows));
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
            int row = i;
            if (text || Double.isInfinite(part[i])) {
                Consumer<String> refusal = message -> faults.accept(new Cells.Fault(row, message));
                part[i] = PlainCells.read(new Column(column.name(), type), from + i, label(from + i), trained, refusal);
            } else if (own != null
                    && trained != null
                    && !Double.isNaN(part[i])
                    && !trained.admits(own.unit(), part[i])) {
                faults.accept(Cells.Fault.of(column.name(), from, i, part[i], trained.mismatch(own.unit())));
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
