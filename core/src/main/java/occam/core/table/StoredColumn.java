package occam.core.table;

import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.util.Arrays;
import java.util.List;
import java.util.function.Consumer;
import occam.core.Words;
import occam.core.cells.Notation;
import org.jspecify.annotations.Nullable;

/** A column of a {@link MemoryTable}, which can be read as any type. */
abstract class StoredColumn {
    private final Column column;

    private StoredColumn(Column column) {
        this.column = column;
    }

    static StoredColumn join(Column column, int index, List<Cells> batches) {
        int size = batches.stream().mapToInt(Cells::size).sum();
        boolean numeric = column.type().isNumeric();
        double[] numbers = new double[numeric ? size : 0];
        @Nullable String[] text = new String[numeric ? 0 : size];
        int start = 0;
        for (Cells batch : batches) {
            if (numeric) {
                System.arraycopy(batch.numbers(index), 0, numbers, start, batch.size());
            } else {
                System.arraycopy(batch.text(index), 0, text, start, batch.size());
            }
            start += batch.size();
        }
        return numeric ? new Numbers(column, numbers) : new Text(new Column(column.name(), Column.Type.LABEL), text);
    }

    final Column column() {
        return column;
    }

    abstract int size();

    abstract StoredColumn rows(int[] rows);

    abstract double[] numbers(
            Column.Type type, @Nullable Notation trained, int from, int to, Consumer<Cells.Fault> faults);

    /** Returns null for a missing label, but the empty text for a missing verbatim cell. */
    abstract @Nullable String cell(Column.Type type, int row);

    final @Nullable String[] text(Column.Type type, int from, int to) {
        @Nullable String[] text = new String[to - from];
        for (int i = from; i < to; i++) {
            String cell = cell(type, i);
            text[i - from] = cell == null && type == Column.Type.VERBATIM ? "" : cell;
        }
        return text;
    }

    final Cells.Fault fault(Column.Type type, @Nullable Notation trained, int row, int from) {
        return new Cells.Fault(
                row - from,
                PlainCells.unreadable(
                        new Column(column.name(), type), row, String.valueOf(cell(Column.Type.LABEL, row)), trained));
    }

    /** Returns numbers that were read in a unit, without those that contradict training. */
    final double[] admitted(double[] numbers, String unit, Notation trained, int from, Consumer<Cells.Fault> faults) {
        double[] admitted = numbers.clone();
        for (int i = 0; i < numbers.length; i++) {
            if (!Double.isNaN(numbers[i]) && !trained.admits(unit, numbers[i])) {
                String cell = Words.spelling(numbers[i]);
                faults.accept(new Cells.Fault(i, PlainCells.message(column, from + i, cell, trained.mismatch(unit))));
                admitted[i] = Double.NaN;
            }
        }
        return admitted;
    }

    static final class Numbers extends StoredColumn {
        private final double[] values;
        private final boolean finite;

        Numbers(Column column, double[] values) {
            super(column);
            this.values = values;
            this.finite = Arrays.stream(values).noneMatch(Double::isInfinite);
        }

        @Override
        int size() {
            return values.length;
        }

        @Override
        StoredColumn rows(int[] rows) {
            double[] picked = new double[rows.length];
            Arrays.setAll(picked, i -> values[rows[i]]);
            return new Numbers(column(), picked);
        }

        @Override
        double[] numbers(Column.Type type, @Nullable Notation trained, int from, int to, Consumer<Cells.Fault> faults) {
            double[] part = finite && to - from == values.length ? values : Arrays.copyOfRange(values, from, to);
            for (int i = 0; !finite && i < part.length; i++) {
                if (Double.isInfinite(part[i])) {
                    faults.accept(fault(type, trained, from + i, from));
                    part[i] = Double.NaN;
                }
            }
            return part;
        }

        @Override
        @Nullable
        String cell(Column.Type type, int row) {
            double value = values[row];
            if (!Double.isFinite(value)) {
                return Double.isNaN(value) ? null : Double.toString(value);
            }
            if (column().type() != Column.Type.DATE) {
                return Words.spelling(value);
            }
            LocalDateTime time =
                    LocalDateTime.ofEpochSecond(Math.round(value * PlainCells.SECONDS_A_DAY), 0, ZoneOffset.UTC);
            return value == Math.rint(value) ? time.toLocalDate().toString() : time.toString();
        }
    }

    static final class Text extends StoredColumn {
        private final @Nullable String[] values;

        Text(Column column, @Nullable String[] values) {
            super(column);
            this.values = values;
        }

        @Override
        int size() {
            return values.length;
        }

        @Override
        StoredColumn rows(int[] rows) {
            @Nullable String[] picked = new String[rows.length];
            for (int i = 0; i < rows.length; i++) {
                picked[i] = values[rows[i]];
            }
            return new Text(column(), picked);
        }

        @Override
        double[] numbers(Column.Type type, @Nullable Notation trained, int from, int to, Consumer<Cells.Fault> faults) {
            double[] part = new double[to - from];
            for (int i = from; i < to; i++) {
                String label = cell(Column.Type.LABEL, i);
                double value = label == null ? Double.NaN : PlainCells.parse(type, label, trained);
                if (label != null && Double.isNaN(value)) {
                    faults.accept(fault(type, trained, i, from));
                }
                part[i - from] = value;
            }
            return part;
        }

        @Override
        @Nullable
        String cell(Column.Type type, int row) {
            String value = values[row];
            if (value == null || type == Column.Type.VERBATIM) {
                return value;
            }
            return value.isBlank() ? null : value.strip();
        }
    }
}
