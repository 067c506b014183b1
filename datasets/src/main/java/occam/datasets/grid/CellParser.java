package occam.datasets.grid;

import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiPredicate;
import java.util.stream.IntStream;
import occam.core.cells.Spelling;
import occam.core.linalg.Dense;
import occam.core.table.Cells;
import occam.core.table.Column;
import org.jspecify.annotations.Nullable;

/** Reads the rows [from, from + size) of a block as typed cells, which keep no hold on its bytes. */
final class CellParser {
    private final CellBlock block;
    private final int from;
    private final BiPredicate<Field, Column.Type> straysAreGaps;
    private final Map<Column, Boolean> verdicts = new HashMap<>();
    private final boolean[] sound;
    private final Map<Integer, Cells.Fault> faults = new HashMap<>();

    CellParser(CellBlock block, int from, int size, BiPredicate<Field, Column.Type> straysAreGaps) {
        this.block = block;
        this.from = from;
        this.straysAreGaps = straysAreGaps;
        sound = new boolean[size];
        for (int row = 0; row < size; row++) {
            String problem = block.problem(from + row);
            sound[row] = problem == null;
            if (problem != null) {
                faults.put(row, new Cells.Fault(row, problem));
            }
        }
    }

    /** Reads each field as the type that is wanted in its place. */
    Cells cells(List<Field> fields, List<Column> wanted) {
        Object[] columns = new Object[fields.size()];
        Arrays.setAll(columns, j -> read(fields.get(j), wanted.get(j).type()));
        return new Cells(block.firstRow() + from, sound.length, columns, faults.values());
    }

    private Object read(Field field, Column.Type type) {
        return switch (type) {
            case NUMBER -> numbers(field);
            case DATE -> Dense.tabulate(sound.length, row -> value(field, row, type));
            case LABEL -> labels(field);
            case VERBATIM ->
                IntStream.range(from, from + sound.length)
                        .mapToObj(row -> block.text(row, field.cell()))
                        .toArray(String[]::new);
        };
    }

    private double[] numbers(Field field) {
        double[] numbers = new double[sound.length];
        int cell = field.cell();
        byte mark = field.numbers().plainMark();
        boolean bare = field.numbers().takesBare();
        boolean takesStored = field.numbers().takesStored();
        for (int row = 0; row < numbers.length; row++) {
            double stored = sound[row] ? block.storedNumber(from + row, cell) : Double.NaN;
            if (Double.isNaN(stored)) {
                double plain = bare && sound[row] ? block.plainNumber(from + row, cell, mark) : Double.NaN;
                numbers[row] = Double.isNaN(plain) ? value(field, row, Column.Type.NUMBER) : plain;
            } else if (takesStored || stored == 0 || field.missing().isValue(block.word(from + row, cell))) {
                numbers[row] = stored;
            } else {
                numbers[row] = refuse(
                        field, row, field.numbers(), (" " + field.numbers().format()).stripTrailing());
            }
        }
        field.missing().blankCodes(numbers);
        return numbers;
    }

    /** Equal labels share one string, which saves cleaning and hashing each. */
    private @Nullable String[] labels(Field field) {
        @Nullable String[] labels = new String[sound.length];
        Map<String, String> known = new HashMap<>();
        for (int row = 0; row < labels.length; row++) {
            String label = sound[row]
                    ? known.computeIfAbsent(block.text(from + row, field.cell()), text -> label(field, text))
                    : "";
            boolean failed = field.missing().isError(label);
            if (failed) {
                fault(
                        field,
                        row,
                        "is a spreadsheet's error. Correct it, call it missing with --na, or name the column in --ignore.");
            }
            labels[row] = label.isEmpty() || failed ? null : label;
        }
        return labels;
    }

    private static String label(Field field, String text) {
        String word = Spelling.clean(text);
        return field.missing().isLabel(word) ? "" : Spelling.label(word);
    }

    private double value(Field field, int row, Column.Type type) {
        String word = sound[row] ? block.word(from + row, field.cell()) : "";
        if (field.missing().isValue(word)) {
            return Double.NaN;
        }
        ValueReader reader = field.reader(type);
        double value = reader.read(word);
        if (!Double.isNaN(value) || (field.isStray(block, from + row, type) && areGaps(field, type))) {
            return value;
        }
        return refuse(field, row, reader, "");
    }

    private boolean areGaps(Field field, Column.Type type) {
        return verdicts.computeIfAbsent(
                new Column(field.column().name(), type), read -> straysAreGaps.test(field, type));
    }

    private double refuse(Field field, int row, ValueReader reader, String format) {
        if (!faults.containsKey(row)) {
            String word = block.word(from + row, field.cell());
            fault(field, row, reader.problem(word + format) + block.headerHint(from + row, field.cell()));
        }
        return Double.NaN;
    }

    private void fault(Field field, int row, String problem) {
        String place = "Column \"" + field.column().name() + "\", data " + block.place(from + row) + ": ";
        faults.putIfAbsent(
                row,
                new Cells.Fault(row, place + Spelling.shown(block.word(from + row, field.cell())) + " " + problem));
    }
}
