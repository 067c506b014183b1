package occam.datasets;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import occam.core.Execution;
import occam.core.table.Cells;
import occam.core.table.Column;
import occam.core.table.MemoryTable;
import occam.core.table.Table;
import occam.datasets.source.Limits;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Files of several chunks, whose first rows do not tell the whole story, and the limits. */
class LargeFilesTest {
    private static final int ROWS = 12_000;

    /** The first row that lies past the first chunk. */
    private static final int LATE = 5_500;

    private static String file(IntFunction<String> cell) {
        String padding = " ".repeat(Limits.CHUNK_BYTES / (LATE - 500));
        return IntStream.range(0, ROWS)
                .mapToObj(i -> cell.apply(i) + ";" + padding + i + "\n")
                .collect(Collectors.joining("", "x;y\n", ""));
    }

    @Test
    void batchesDoNotDependOnThreads() {
        Table table = Read.table(file(i -> "\"a\n" + i % 7 + "\"").getBytes(StandardCharsets.UTF_8));
        List<Long> serial = new ArrayList<>();
        List<Long> parallel = new ArrayList<>();
        table.scan(table.columns(), Execution.SERIAL, Cells::firstRow, serial::add);
        table.scan(table.columns(), Execution.DEFAULTS.withThreads(5), Cells::firstRow, parallel::add);

        assertThat(parallel).hasSizeGreaterThan(2).isEqualTo(serial);
        assertThat(Read.of(table).column(1))
                .isEqualTo(IntStream.range(0, ROWS).mapToObj(Integer::toString).toList());
    }

    @Test
    void aLateFaultNamesItsRowAndLine() {
        Read read = Read.of(file(i -> i == 3 ? "\n\n3" : i == 11_000 ? "Inf" : "1"));

        assertThat(read.faults()).singleElement().asString().contains("row 11001 (line 11004)", "Inf");
    }

    @ParameterizedTest
    @ValueSource(ints = {1, 5})
    void aLateStrayAmongManyNumbersIsAGap(int threads) {
        Table table =
                Read.table(file(i -> i == LATE || i == 11_000 ? "136A" : "" + i).getBytes(StandardCharsets.UTF_8));
        assertThat(table.warnings())
                .as("before any row below the first is read")
                .isEmpty();

        Read read = Read.of(table, table.columns(), Execution.DEFAULTS.withThreads(threads));

        assertThat(read.faults()).isEmpty();
        assertThat(read.column(0).subList(LATE - 1, LATE + 2)).containsExactly("5499", "_", "5501");
        assertThat(read.warnings()).contains("\"x\" has \"136A\" in 2 rows, from data row 5501");
    }

    @Test
    void aLateStrayAmongFewValuesMakesACategory() {
        Table table = Read.table(file(i -> i < 11_000 ? "" + i % 3 : "3+").getBytes(StandardCharsets.UTF_8));

        assertThat(MemoryTable.copyOf(table).labels("x"))
                .startsWith("0", "1", "2")
                .endsWith("3+");
        assertThat(table.column("x").type()).isEqualTo(Column.Type.LABEL);
    }

    @Test
    void aColumnThatStartsEmptyIsJudgedOnAllItsRows() {
        assertThat(Read.of(file(i -> i < LATE ? "" : "red")).type(0)).isEqualTo(Column.Type.LABEL);
        assertThat(Read.of(file(i -> i < LATE ? "NA" : "2,5")).column(0)).endsWith("2.5");
        assertThat(Read.of(file(i -> i < LATE ? "" : "2024-01-31")).type(0)).isEqualTo(Column.Type.DATE);
    }

    @Test
    void numbersThatStartWithWordsDoNotBecomeLabels() {
        Read read = Read.of(file(i -> i < LATE ? "pending" : i + ".5"));

        assertThat(read.faults()).isEmpty();
        assertThat(read.column(0)).startsWith("_").endsWith("11999.5");
    }

    @Test
    void lateEvidenceSettlesEarlyAmbiguity() {
        assertThat(Read.of(file(i -> i < ROWS - 1 ? "01/02/2024" : "13/02/2024"))
                        .column(0))
                .startsWith("2024-02-01");
        assertThat(Read.of(file(i -> i < ROWS - 1 ? "1,234" : "1,5")).column(0)).startsWith("1.234");
        assertThat(Read.of(file(i -> i < LATE ? "1" : "1,5")).column(0)).endsWith("1.5");
        assertThat(Read.of(file(i -> i < LATE ? "1" : "1,234")).fault()).contains("--decimal");
    }

    @Test
    void lateBadBytesNameTheirLine() {
        byte[] bytes = file(i -> i == 11_000 ? "café" : "1").getBytes(StandardCharsets.ISO_8859_1);

        assertThat(Read.refusal(bytes)).contains("line 11002", "--encoding");
    }

    @Test
    void aLongStreamCanBeReadAgain() {
        String row = "1," + " ".repeat(1000) + "2\n";
        int rows = 8 * Limits.MEGABYTE / row.length();
        Read first = Read.of("x,y\n" + row.repeat(rows));

        assertThat(first.rows()).hasSize(rows).containsOnly(List.of("1", "2"));
        assertThat(Read.of(first.table()).rows()).isEqualTo(first.rows());
    }

    @Test
    void readsFiftyThousandAndOneColumns() {
        String header = IntStream.range(0, 50_001).mapToObj(j -> "x" + j).collect(Collectors.joining(","));
        Read read = Read.of(header + ("\n" + "0.5,".repeat(50_000) + "7").repeat(3));

        assertThat(read.table().names()).hasSize(50_001);
        assertThat(read.column(50_000)).containsExactly("7", "7", "7");
    }

    @Test
    void limitsAreNamed(@TempDir Path folder) throws IOException {
        assertThat(Read.refusal("a,".repeat(Limits.COLUMNS) + "a\n1\n")).contains("line 1", "limit of 250,000");
        assertThat(Read.refusal("a,b\n1,2\n" + "x".repeat(Limits.CELL_BYTES + 1) + ",1\n"))
                .contains("line 3", "limit of 1 MB");
        Path file = Files.writeString(
                folder.resolve("long.csv"),
                "a,b\n" + "1,2\n".repeat(300) + ("x".repeat(Limits.MEGABYTE / 2) + ",").repeat(40));
        assertThatThrownBy(() -> Read.of(Tables.read(file))).hasMessageContainingAll("line 302", "limit of 16 MB");
    }

    @Test
    void sumsBelowALongTableAreAFault() {
        String table = file(i -> i % 10 + ",5");
        assertThat(Read.of(table + "60000;" + ROWS * (ROWS - 1) / 2).fault()).contains("row 12001", "totals");
        assertThat(Read.of(table + "900;" + ROWS).faults()).isEmpty();
    }

    @Test
    void aStreamWithoutLineEndsIsRefusedBeforeItsEnd() {
        InputStream endless = new InputStream() {
            @Override
            public int read() {
                return 0;
            }

            @Override
            public int read(byte[] bytes, int from, int count) {
                return count;
            }
        };
        assertThatThrownBy(() -> Tables.read(endless, "zeros", ReadOptions.DEFAULTS))
                .hasMessageContaining("limit of 16 MB");
    }
}
