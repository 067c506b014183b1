package occam.core.table;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import occam.core.Execution;
import org.junit.jupiter.api.Test;

class RowTableTest {
    private static final List<String> NAMES = List.of("a", "b");

    private final double[][] rows = IntStream.range(0, 20_000)
            .mapToObj(i -> new double[] {i, i % 7 == 0 ? Double.NaN : i % 3})
            .toArray(double[][]::new);

    @Test
    void readsAsTheSameRowsInMemoryDo() {
        List<Column> wanted = List.of(new Column("b", Column.Type.LABEL), new Column("a", Column.Type.NUMBER));

        MemoryTable read = MemoryTable.copyOf(new RowTable(NAMES, Arrays.asList(rows)), wanted, Execution.DEFAULTS);

        assertThat(read.numbers("a")).isEqualTo(MemoryTable.of(NAMES, rows).numbers("a"));
        assertThat(read.labels("b")).isEqualTo(MemoryTable.of(NAMES, rows).labels("b"));
    }

    @Test
    void anInfiniteCellIsNamedByItsRowInTheWholeTable() {
        rows[12_344][1] = Double.NEGATIVE_INFINITY;

        assertThatThrownBy(() -> MemoryTable.copyOf(new RowTable(NAMES, Arrays.asList(rows))))
                .hasMessageStartingWith("Column \"b\", data row 12345: \"-Infinity\" is not a finite number.");
    }
}
