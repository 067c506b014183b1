package occam.core.table;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.time.LocalDate;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import occam.core.Execution;
import org.junit.jupiter.api.Test;

class MemoryTableTest {
    private static final MemoryTable TABLE = MemoryTable.builder()
            .numbers("x", 1, Double.NaN, 2.5)
            .labels("word", " 7 ", "", "seven")
            .dates("day", LocalDate.of(1970, 1, 11), null, LocalDate.of(2024, 2, 29))
            .build();

    @Test
    void anyColumnCanBeReadAsAnyType() {
        Cells cells = read(
                TABLE,
                new Column("x", Column.Type.LABEL),
                new Column("word", Column.Type.VERBATIM),
                new Column("word", Column.Type.NUMBER),
                new Column("day", Column.Type.DATE),
                new Column("day", Column.Type.VERBATIM));

        assertThat(cells.text(0)).containsExactly("1", null, "2.5");
        assertThat(cells.text(1)).containsExactly(" 7 ", "", "seven");
        assertThat(cells.numbers(2)).isEqualTo(new double[] {7, Double.NaN, Double.NaN});
        assertThat(cells.numbers(3)[0]).isEqualTo(10);
        assertThat(cells.text(4)).containsExactly("1970-01-11", "", "2024-02-29");
        assertThat(cells.faults()).singleElement().satisfies(fault -> {
            assertThat(fault.row()).isEqualTo(2);
            assertThat(fault.message()).contains("\"word\", data row 3", "\"seven\"");
        });
    }

    @Test
    void infinityIsAFaultAndNotAValue() {
        MemoryTable table =
                MemoryTable.builder().numbers("x", 1, Double.POSITIVE_INFINITY).build();

        assertThat(read(table, table.column("x")).faults()).hasSize(1);
        assertThatThrownBy(() -> MemoryTable.copyOf(table, table.columns(), Execution.SERIAL))
                .hasMessageContaining("data row 2");
    }

    @Test
    void laterChangesToTheCallersArraysDoNotShow() {
        double[][] x = {{1, 2}, {3, 4}};
        double[] y = {5, 6};
        MemoryTable table = MemoryTable.of(x, y);
        x[0][0] = y[0] = table.numbers("x1")[1] = -1;

        assertThat(table.names()).containsExactly("x1", "x2", "y");
        assertThat(table.numbers("x1")).containsExactly(1, 3);
        assertThat(table.numbers("Y")).containsExactly(5, 6);
    }

    @Test
    void rowsArePickedInTheOrderGiven() {
        assertThat(TABLE.rows(new int[] {2, 0, 2}).labels("word")).containsExactly("seven", "7", "seven");
    }

    @Test
    void aCopyJoinsItsBatchesInOrder() {
        double[] values = IntStream.range(0, 20_000).asDoubleStream().toArray();
        MemoryTable table = MemoryTable.builder().numbers("x", values).build();

        assertThat(MemoryTable.copyOf(table, table.columns(), Execution.DEFAULTS)
                        .numbers("x"))
                .isEqualTo(values);
    }

    @Test
    void raggedOrRepeatedColumnsAreRefused() {
        assertThatThrownBy(() -> MemoryTable.of(new double[][] {{1}, {2}}, new double[] {1}))
                .hasMessageContaining("\"y\" has 1 values but there are 2 rows");
        assertThatThrownBy(() -> MemoryTable.of(List.of("a", "b"), new double[][] {{1, 2}, {3}}))
                .hasMessageContaining("row 2");
        assertThatThrownBy(() -> MemoryTable.builder().numbers("a", 1).labels("a", "b"))
                .hasMessageContaining("both named \"a\"");
    }

    private static Cells read(Table table, Column... wanted) {
        List<Cells> batches = new ArrayList<>();
        table.scan(List.of(wanted), Execution.SERIAL, cells -> cells, batches::add);
        return batches.get(0);
    }
}
