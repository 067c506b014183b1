package occam.datasets;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import java.io.ByteArrayInputStream;
import java.nio.charset.StandardCharsets;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import occam.core.Execution;
import occam.core.InvalidInputException;
import occam.core.Words;
import occam.core.table.Cells;
import occam.core.table.Column;
import occam.core.table.Table;

/** Everything that scanning a table gives, as text that tests can compare. A missing cell is "_". */
record Read(Table table, List<List<String>> rows, List<String> faults) {
    /** Reads text, with options given as name and value in turn. */
    static Read of(String text, String... options) {
        return of(text.getBytes(StandardCharsets.UTF_8), options);
    }

    static Read of(byte[] bytes, String... options) {
        return of(table(bytes, options));
    }

    static Read of(Table table) {
        return of(table, table.columns(), Execution.DEFAULTS);
    }

    static Read of(Table table, List<Column> wanted, Execution execution) {
        Read read = new Read(table, new ArrayList<>(), new ArrayList<>());
        table.scan(wanted, execution, cells -> cells, cells -> read.add(cells, wanted));
        return read;
    }

    static Table table(byte[] bytes, String... options) {
        ReadOptions chosen = ReadOptions.DEFAULTS;
        for (int i = 0; i < options.length; i += 2) {
            chosen = chosen.with(options[i], options[i + 1]);
        }
        return Tables.read(new ByteArrayInputStream(bytes), "data.csv", chosen);
    }

    static String refusal(String text, String... options) {
        return refusal(text.getBytes(StandardCharsets.UTF_8), options);
    }

    static String refusal(byte[] bytes, String... options) {
        InvalidInputException refused = catchThrowableOfType(InvalidInputException.class, () -> of(bytes, options));
        assertThat(refused).as("a refusal").isNotNull();
        return InvalidInputException.flagMessage(refused);
    }

    Read withEmptyRows() {
        return of(table.withEmptyRows());
    }

    /** Reads the first column as another type. */
    Read as(Column.Type type) {
        return of(table, List.of(new Column(table.names().get(0), type)), Execution.SERIAL);
    }

    /** Returns the names and the rows, as in "a|b / 1|2", having checked that nothing was a fault. */
    String text() {
        assertThat(faults).isEmpty();
        return String.join("|", table.names())
                + rows.stream().map(row -> " / " + String.join("|", row)).collect(Collectors.joining());
    }

    List<String> column(int index) {
        return rows.stream().map(row -> row.get(index)).toList();
    }

    Column.Type type(int index) {
        return table.columns().get(index).type();
    }

    String fault() {
        assertThat(faults).isNotEmpty();
        return faults.get(0);
    }

    String warnings() {
        return String.join("\n", table.warnings());
    }

    private void add(Cells cells, List<Column> wanted) {
        assertThat(cells.firstRow()).isEqualTo(rows.size());
        for (int i = 0; i < cells.size(); i++) {
            List<String> row = new ArrayList<>();
            for (int j = 0; j < wanted.size(); j++) {
                row.add(cell(cells, wanted.get(j).type(), i, j));
            }
            rows.add(row);
        }
        cells.faults().forEach(fault -> faults.add(fault.message()));
    }

    private static String cell(Cells cells, Column.Type type, int i, int j) {
        if (type == Column.Type.LABEL || type == Column.Type.VERBATIM) {
            return cells.text(j)[i] == null ? "_" : cells.text(j)[i];
        }
        double value = cells.numbers(j)[i];
        if (Double.isNaN(value)) {
            return "_";
        }
        if (type == Column.Type.NUMBER) {
            return Words.spelling(value);
        }
        return LocalDate.EPOCH
                .atStartOfDay()
                .plusSeconds(Math.round(value * 86_400))
                .toString()
                .replace("T00:00", "");
    }
}
