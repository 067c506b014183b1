package occam.parquet;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import java.util.zip.GZIPOutputStream;
import occam.core.Execution;
import occam.core.InvalidInputException;
import occam.core.table.Cells;
import occam.core.table.Column;
import occam.core.table.MemoryTable;
import occam.core.table.Table;
import occam.datasets.ReadOptions;
import occam.datasets.Tables;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** The fixtures come from make.py and make_pandas.py, which are beside them. */
class ParquetTest {
    private static final Path FIXTURES = Path.of("src/test/resources/occam/parquet");

    @TempDir
    Path folder;

    private static Table read(String fixture) {
        return Tables.read(FIXTURES.resolve(fixture));
    }

    private Path copy(String fixture, String to) throws IOException {
        Files.createDirectories(folder.resolve(to).getParent());
        return Files.copy(FIXTURES.resolve(fixture), folder.resolve(to));
    }

    @ParameterizedTest
    @ValueSource(strings = {"snappy", "zstd", "gzip", "lz4", "brotli"})
    void everyTypeReadsAsItsCsvDoes(String codec) {
        assertThat(read(codec + ".parquet").columns()).hasSize(18);
        assertSameCells(read(codec + ".parquet"), read("rows.csv"));
    }

    private static void assertSameCells(Table stored, Table text) {
        MemoryTable csv = MemoryTable.copyOf(text.withEmptyRows());
        MemoryTable parquet = MemoryTable.copyOf(stored);

        assertThat(parquet.columns()).isEqualTo(csv.columns());
        for (String name : csv.names()) {
            assertThat(parquet.numbers(name)).as(name).isEqualTo(csv.numbers(name));
            assertThat(parquet.labels(name)).as(name).isEqualTo(csv.labels(name));
        }
    }

    @Test
    void longIdentifiersStayDistinctAsLabels() {
        List<Column> ids = List.of(new Column("id", Column.Type.LABEL), new Column("long", Column.Type.LABEL));
        MemoryTable table = MemoryTable.copyOf(read("zstd.parquet"), ids, Execution.SERIAL);

        assertThat(table.labels("id")).startsWith("18446744073709551615", "18446744073709551614");
        assertThat(table.labels("long")).startsWith("1152921504606846976", "1152921504606846977");
    }

    @Test
    void nestedColumnsAreSetAsideByName() {
        Table table = read("snappy.parquet");

        assertThat(table.warnings().get(0)).contains("Set aside", "\"tags\", \"place\"");
        assertThatThrownBy(() -> table.column("tags")).hasMessageContaining("\"tags\" was set aside");
    }

    @Test
    void missingCodesOfTrainingApplyAndInfinityIsAFault() {
        List<Cells> batches = new ArrayList<>();
        read("floats.parquet")
                .withMissingAsIn(Map.of("na-in", "x=-999.9"))
                .scan(
                        List.of(new Column("x", Column.Type.NUMBER), new Column("x", Column.Type.VERBATIM)),
                        Execution.SERIAL,
                        cells -> cells,
                        batches::add);
        Cells cells = batches.get(0);

        assertThat(cells.numbers(0)).isEqualTo(new double[] {0.1f, Double.NaN, Double.NaN, Double.NaN});
        assertThat(cells.text(1)).containsExactly("0.1", "-999.9", "Infinity", "");
        assertThat(cells.faults())
                .singleElement()
                .extracting(Cells.Fault::message)
                .asString()
                .contains("\"x\", data row 3", "not a finite number");
    }

    @ParameterizedTest
    @ValueSource(ints = {1, 4})
    void aFolderIsItsPartsInOrderWithItsPartitionsAsColumns(int threads) throws IOException {
        for (String part : List.of(
                "lot=10/site=__HIVE_DEFAULT_PARTITION__/a",
                "lot=2/site=a%2Fb+c/p.parquet",
                "lot=2/site=a%2Fb+c/q.parquet",
                "lot=9/site=d/a",
                "_temporary/a")) {
            copy("counting.parquet", part);
        }
        Files.createFile(folder.resolve("_SUCCESS"));
        Files.writeString(folder.resolve("notes.txt"), "n\n1\n");
        Table parts = Tables.read(folder);
        MemoryTable table = MemoryTable.copyOf(parts, parts.columns(), Execution.DEFAULTS.withThreads(threads));

        assertThat(table.names()).containsExactly("n", "lot", "site");
        assertThat(table.numbers("n"))
                .isEqualTo(IntStream.range(0, 20_000).mapToDouble(i -> i % 5000).toArray());
        assertThat(table.numbers("lot"))
                .isEqualTo(IntStream.range(0, 20_000)
                        .mapToDouble(i -> i < 10_000 ? 2 : 7 + i / 5000)
                        .toArray());
        assertThat(table.rows(new int[] {0, 10_000, 15_000}).labels("site")).containsExactly("a/b+c", "d", null);
        assertThat(String.join("\n", table.warnings()))
                .contains("\"notes.txt\"", "row index")
                .doesNotContain("_SUCCESS");
    }

    @Test
    void foldersThatAreNotOneTableAreRefused() throws IOException {
        assertThatThrownBy(() -> Tables.read(folder)).hasMessageContaining("folder without Parquet files");
        copy("counting.parquet", "a.parquet");
        copy("floats.parquet", "b.parquet");
        assertThatThrownBy(() -> Tables.read(folder)).hasMessageContainingAll("b.parquet", "differ in", "\"x\"");
        Files.createFile(folder.resolve("a0.parquet"));
        assertThatThrownBy(() -> Tables.read(folder)).hasMessageContainingAll("a0.parquet", "cut short");
    }

    @ParameterizedTest
    @CsvSource({
        "_delta_log/0.json, year=2024, Delta Lake",
        ".hoodie/hoodie.properties, 2024/01, Hudi",
        "metadata/v1.metadata.json, data, Iceberg",
        "metadata/00001-9c12d441-03fe.gz.metadata.json, data/year=2024, Iceberg",
        "_spark_metadata/0, year=2024, Spark stream"
    })
    void noFolderOfATableWithALogIsRead(String log, String parts, String kind) throws IOException {
        copy("floats.parquet", "lot=1/" + parts + "/a.parquet");
        copy("rows.csv", "lot=1/metadata/survey.metadata.json");
        Path root = folder.resolve("lot=1");
        Path link = Files.createSymbolicLink(folder.resolve("link"), root.resolve(parts));
        assertThat(Tables.read(link).names()).containsExactly("x");

        copy("rows.csv", "lot=1/" + log);
        for (Path given : List.of(folder, root, root.resolve(parts), link)) {
            assertThatThrownBy(() -> Tables.read(given))
                    .hasMessageContainingAll("lot=1\" is", kind, "deleted rows", ".write.parquet(");
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"durations", "periods", "range", "named", "levels", "days"})
    void whatPandasNotesReadsAsPandasSpellsIt(String name) {
        Table csv = Tables.read(FIXTURES.resolve("pandas/" + name + ".csv"), ReadOptions.DEFAULTS.with("skip", "0"));

        assertSameCells(read("pandas/" + name + ".parquet"), csv);
    }

    @ParameterizedTest
    @ValueSource(strings = {"fastparquet", "spark"})
    void otherWritersDurationsAreSecondsToo(String writer) {
        Table table = read("pandas/" + writer + ".parquet");

        assertThat(table.names()).containsExactly("wait");
        assertThat(MemoryTable.copyOf(table).numbers("wait"))
                .isEqualTo(new double[] {30 * 3600, -90, Double.NaN, 400 * 86_400});
        assertThat(table.warnings().get(0)).contains("seconds", "\"wait\"");
    }

    @Test
    void aRangeOfOtherRowsIsNotMadeIntoAColumn() {
        Table table = read("pandas/sliced.parquet");

        assertThat(table.names()).containsExactly("x");
        assertThat(table.warnings().get(0)).contains("\"year\"", "index=True");
    }

    @Test
    void partsMayStoreTheirIndexesDifferently() throws IOException {
        copy("pandas/range.parquet", "named/0.parquet");
        copy("pandas/named.parquet", "named/1.parquet");
        copy("pandas/days.parquet", "nameless/0.parquet");
        copy("pandas/plain.parquet", "nameless/1.parquet");
        copy("pandas/levels.parquet", "nameless/2.parquet");
        Table nameless = Tables.read(folder.resolve("nameless"));

        assertThat(MemoryTable.copyOf(Tables.read(folder.resolve("named"))).numbers("year"))
                .containsExactly(2020, 2015, 2010, 1990, 1991, 1995);
        assertThat(nameless.names()).containsExactly("x");
        assertThat(MemoryTable.copyOf(nameless).numbers("x")).hasSize(9);
        assertThat(nameless.warnings().get(0)).contains("not all parts");
    }

    @Test
    void theHighestLevelOfZstandardIsRead() {
        assertThat(MemoryTable.copyOf(read("pandas/zstd22.parquet")).numbers("n"))
                .isEqualTo(IntStream.range(0, 500).mapToDouble(i -> i % 7).toArray());
    }

    @Test
    void aPackedStreamIsReadToo() throws IOException {
        ByteArrayOutputStream packed = new ByteArrayOutputStream();
        try (OutputStream out = new GZIPOutputStream(packed)) {
            Files.copy(FIXTURES.resolve("counting.parquet"), out);
        }
        Table table = Tables.read(new ByteArrayInputStream(packed.toByteArray()), "piped", ReadOptions.DEFAULTS);

        assertThat(MemoryTable.copyOf(table).numbers("n")).hasSize(5000).endsWith(4999);
    }

    @Test
    @Timeout(60)
    void damageInALaterPartEndsAParallelScan() throws IOException {
        for (int part = 0; part < 8; part++) {
            copy("counting.parquet", part + ".parquet");
        }
        byte[] bytes = Files.readAllBytes(folder.resolve("2.parquet"));
        Arrays.fill(bytes, 5, 40, (byte) 0xFF);
        Files.write(folder.resolve("2.parquet"), bytes);
        Table table = Tables.read(folder, ReadOptions.DEFAULTS, Execution.SERIAL);

        assertThatThrownBy(() -> MemoryTable.copyOf(table, table.columns(), Execution.DEFAULTS.withThreads(4)))
                .isInstanceOf(InvalidInputException.class)
                .hasMessageContainingAll("2.parquet is a damaged", "column \"n\"");
    }

    @Test
    void aChangedByteIsRefusedInWordsOrReads() throws IOException {
        byte[] whole = Files.readAllBytes(FIXTURES.resolve("snappy.parquet"));
        SplittableRandom random = new SplittableRandom(1);
        int refused = 0;
        for (int trial = 0; trial < 100; trial++) {
            byte[] bytes = whole.clone();
            bytes[random.nextInt(5, bytes.length)] ^= (byte) random.nextInt(1, 256);
            try {
                MemoryTable.copyOf(Tables.read(new ByteArrayInputStream(bytes), "data", ReadOptions.DEFAULTS));
            } catch (InvalidInputException e) {
                refused++;
            }
        }
        assertThat(refused).as("most bytes lie under a checksum").isGreaterThan(50);
    }
}
