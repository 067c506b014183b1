package occam.datasets;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import occam.core.cells.Spelling;
import occam.core.table.Cells;
import occam.core.table.Column;
import occam.datasets.cells.Missing;
import org.jspecify.annotations.Nullable;

/** Consecutive rows of a file as typed cells. A row with several faults reports its first. */
final class Batch implements Cells {
    /** A column and the type to read it as. */
    record Request(Field field, Column.Type type) {}

    private final Object[] columns;
    private final int size;
    private final long firstRow;
    private final List<Fault> faults = new ArrayList<>();

    /** Reads the rows [from, to) of a block, and keeps no hold on its bytes. */
    Batch(RowBlock block, int from, int to, List<Request> requests, Missing missing) {
        size = to - from;
        firstRow = block.firstRow() + from;
        columns = new Object[requests.size()];
        Parser parser = new Parser(block, from, size, missing);
        for (int column = 0; column < columns.length; column++) {
            Field field = requests.get(column).field();
            columns[column] = switch (requests.get(column).type()) {
                case NUMBER -> parser.numbers(field);
                case DATE -> parser.dates(field);
                case LABEL -> parser.labels(field);
                case VERBATIM -> parser.verbatim(field);
            };
        }
        for (int row = 0; row < size; row++) {
            String problem = parser.problems[row];
            if (problem != null) {
                faults.add(new Fault(row, problem));
            }
        }
    }

    @Override
    public int size() {
        return size;
    }

    @Override
    public double[] numbers(int column) {
        return (double[]) columns[column];
    }

    @Override
    public @Nullable String[] text(int column) {
        return (String[]) columns[column];
    }

    @Override
    public List<Fault> faults() {
        return faults;
    }

    @Override
    public long firstRow() {
        return firstRow;
    }

    private static final class Parser {
        private final RowBlock block;
        private final int from;
        private final Missing missing;
        private final boolean[] sound;
        private final @Nullable String[] problems;

        Parser(RowBlock block, int from, int size, Missing missing) {
            this.block = block;
            this.from = from;
            this.missing = missing;
            sound = new boolean[size];
            problems = new String[size];
            for (int row = 0; row < size; row++) {
                sound[row] = block.isSound(from + row);
                problems[row] = sound[row] ? null : block.problem(from + row);
            }
        }

        double[] numbers(Field field) {
            double[] numbers = new double[sound.length];
            int cell = field.cell();
            byte mark = field.numbers().plainMark();
            boolean bare = field.numbers().takesBare();
            for (int row = 0; row < numbers.length; row++) {
                double plain = bare && sound[row] ? block.plainNumber(from + row, cell, mark) : Double.NaN;
                numbers[row] = Double.isNaN(plain) ? value(field, row, field.numbers()) : plain;
            }
            missing.blankCodes(numbers);
            return numbers;
        }

        double[] dates(Field field) {
            double[] days = new double[sound.length];
            for (int row = 0; row < days.length; row++) {
                days[row] = value(field, row, field.dates());
            }
            return days;
        }

        /** Equal labels share one string, which saves cleaning and hashing each. */
        @Nullable
        String[] labels(Field field) {
            @Nullable String[] labels = new String[sound.length];
            Map<String, String> known = new HashMap<>();
            for (int row = 0; row < labels.length; row++) {
                String label =
                        sound[row] ? known.computeIfAbsent(block.text(from + row, field.cell()), this::label) : "";
                labels[row] = label.isEmpty() ? null : label;
            }
            return labels;
        }

        String[] verbatim(Field field) {
            String[] texts = new String[sound.length];
            for (int row = 0; row < texts.length; row++) {
                texts[row] = block.text(from + row, field.cell());
            }
            return texts;
        }

        private String label(String text) {
            String word = Spelling.clean(text);
            return missing.isLabel(word) ? "" : Spelling.label(word);
        }

        private double value(Field field, int row, ValueReader reader) {
            String word = sound[row] ? block.word(from + row, field.cell()) : "";
            if (missing.isValue(word)) {
                return Double.NaN;
            }
            double value = reader.read(word);
            if (Double.isNaN(value) && problems[row] == null) {
                problems[row] = "Column \"" + field.column().name() + "\", data " + block.place(from + row) + ": "
                        + Spelling.shown(word) + " " + reader.problem(word)
                        + block.headerHint(from + row, field.cell());
            }
            return value;
        }
    }
}
