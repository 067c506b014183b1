package occam.pipeline;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayInputStream;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import occam.core.Execution;
import occam.core.data.Dataset;
import occam.core.data.Layout;
import occam.core.table.Cells;
import occam.core.table.Column;
import occam.core.table.MemoryTable;
import occam.core.table.RowTable;
import occam.core.table.Table;
import occam.datasets.ReadOptions;
import occam.datasets.Tables;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** What every kind of table promises, on rows enough for several batches. */
class TableContractTest {
    private static final int ROWS = 20_000;
    private static final List<String> NAMES = List.of("Dose", "y");

    private static double[][] rows() {
        return IntStream.range(0, ROWS)
                .mapToObj(i -> new double[] {i, i % 7 + 0.5})
                .toArray(double[][]::new);
    }

    /** The tables that can hold cells that are missing or wrong. */
    private static Stream<Table> holding(double[][] rows) {
        String text = Arrays.stream(rows)
                .map(row -> (row[0] + "," + row[1]).replace(".0,", ","))
                .collect(Collectors.joining("\n", "Dose,y\n", "\n"));
        return Stream.of(
                MemoryTable.of(NAMES, rows),
                new RowTable(NAMES, Arrays.asList(rows)),
                Tables.read(
                        new ByteArrayInputStream(text.getBytes(StandardCharsets.UTF_8)),
                        "rows.csv",
                        ReadOptions.DEFAULTS));
    }

    static Stream<Table> whole() {
        double[][] x = Arrays.stream(rows()).map(row -> new double[] {row[0]}).toArray(double[][]::new);
        double[] y = Arrays.stream(rows()).mapToDouble(row -> row[1]).toArray();
        return Stream.concat(
                holding(rows()), Stream.of(new DesignTable(Dataset.of(Layout.numeric("y", List.of("Dose")), x, y))));
    }

    static Stream<Table> flawed() {
        double[][] rows = rows();
        rows[3][0] = Double.NaN;
        rows[5][1] = Double.POSITIVE_INFINITY;
        Arrays.fill(rows[9], Double.NEGATIVE_INFINITY);
        return holding(rows);
    }

    private static List<Cells> scan(Table table, int threads, Column... wanted) {
        List<Cells> batches = new ArrayList<>();
        table.scan(List.of(wanted), Execution.DEFAULTS.withThreads(threads), cells -> cells, batches::add);
        return batches;
    }

    @ParameterizedTest
    @MethodSource("whole")
    void givesEveryRowOnceInOrderAsTheTypesAsked(Table table) {
        Column[] wanted = {table.column("Y"), new Column("Dose", Column.Type.LABEL), table.column("dose")};
        List<Cells> batches = scan(table, 3, wanted);

        assertThat(table.names()).isEqualTo(NAMES);
        assertThat(scan(table, 1, wanted).stream().map(Cells::size))
                .isEqualTo(batches.stream().map(Cells::size).toList());
        int next = 0;
        for (Cells cells : batches) {
            int[] rows = IntStream.range(next, next + cells.size()).toArray();
            assertThat(cells.firstRow()).isEqualTo(next);
            assertThat(cells.faults()).isEmpty();
            assertThat(cells.numbers(0))
                    .isEqualTo(Arrays.stream(rows).mapToDouble(i -> i % 7 + 0.5).toArray());
            assertThat(cells.text(1))
                    .isEqualTo(Arrays.stream(rows).mapToObj(Integer::toString).toArray());
            assertThat(cells.numbers(2))
                    .isEqualTo(Arrays.stream(rows).asDoubleStream().toArray());
            next += cells.size();
        }
        assertThat(next).isEqualTo(ROWS);
    }

    @ParameterizedTest
    @MethodSource("flawed")
    void aWrongCellReadsAsMissingAndEachRowReportsItsFirst(Table table) {
        Cells cells = scan(table, 2, table.column("Dose"), table.column("y"), new Column("Dose", Column.Type.LABEL))
                .get(0);

        assertThat(new double[] {cells.numbers(0)[3], cells.numbers(1)[5], cells.numbers(0)[9]})
                .containsOnly(Double.NaN);
        assertThat(cells.text(2)[3]).isNull();
        assertThat(cells.faults()).extracting(Cells.Fault::row).containsExactly(5, 9);
        assertThat(cells.faults().get(1).message())
                .startsWith("Column \"Dose\", data row 10")
                .contains("not a finite number");
    }
}
