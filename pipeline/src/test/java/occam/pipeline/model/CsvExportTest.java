package occam.pipeline.model;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import java.io.ByteArrayInputStream;
import java.io.StringWriter;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import occam.core.Execution;
import occam.core.probability.Distribution;
import occam.core.table.MemoryTable;
import occam.core.table.RowTable;
import occam.core.table.Table;
import occam.datasets.ReadOptions;
import occam.datasets.Tables;
import org.junit.jupiter.api.Test;

class CsvExportTest {
    private static final Model BEST = Homes.model().best();

    private final StringBuilder out = new StringBuilder();

    @Test
    void oneRowWithOneLevelIsPredictedAtFullPrecision() {
        Distribution expected = BEST.predict(Map.of("area", 80, "district", "south", "garden", false));

        CsvExport.Outcome outcome =
                export("Garden,other,AREA,district\nfalse,?,80,south\n").predictions(BEST, 0.8, out);

        assertThat(lines().get(0)).isEqualTo("mean,sd,lower,upper");
        assertThat(numbers(1))
                .containsExactly(
                        new double[] {expected.mean(), expected.sd(), expected.quantile(0.1), expected.quantile(0.9)},
                        within(1e-9));
        assertThat(numbers(1)[0]).isEqualTo(expected.mean());
        assertThat(outcome).isEqualTo(new CsvExport.Outcome(1, 0, List.of()));
    }

    @Test
    void everyInputRowHasItsOutputRow() {
        CsvExport.Outcome outcome = export("""
                        ref,area,district,garden
                        a,80,north,TRUE
                        b,NA,north,TRUE
                        c,big,north,TRUE
                        ,,,
                        e,1e200,north,TRUE
                        f,80,north,TRUE
                        """).withPass(List.of("ref")).predictions(BEST, 0.95, out);

        assertThat(lines().subList(2, 6))
                .satisfiesExactly(
                        line -> assertThat(line).matches("b(,[\\d.]+){4}"),
                        line -> assertThat(line).isEqualTo("c,,,,"),
                        line -> assertThat(line).matches("(,[\\d.]+){4}"),
                        line -> assertThat(line).isEqualTo("e,,,,"));
        assertThat(lines().get(6)).isEqualTo("f" + lines().get(1).substring(1));
        assertThat(outcome.incomplete()).isEqualTo(2);
        assertThat(outcome.warnings())
                .anyMatch(warning -> warning.matches("2 of 6 rows could not .*\"area\", data row 3.*"))
                .anyMatch(warning -> warning.matches("2 of 6 rows had missing cells.*data row 2, in \"area\".*"));
    }

    @Test
    void anUnseenLevelIsTheAverageOfTheKnownOnesAndIsReported() {
        List<String> training = Arrays.asList(Homes.table(120, 1).labels("district"));
        double average = training.stream()
                .mapToDouble(level -> BEST.predict(Map.of("area", 80, "district", level, "garden", true))
                        .mean())
                .average()
                .orElseThrow();

        CsvExport.Outcome outcome =
                export("area,district,garden\n80,docks,TRUE\n").predictions(BEST, 0.95, out);

        assertThat(numbers(1)[0]).isCloseTo(average, within(1e-9));
        assertThat(outcome.warnings())
                .singleElement()
                .asString()
                .contains("\"district\"", "1 of 1", "\"docks\"", "average");
    }

    @Test
    void passedCellsKeepTheirText() {
        export("""
                        id;price;mean;area;district;garden
                        007;1.234,50;NA;80,5;north;TRUE
                        "a ""b""
                        c";1e3; x ;70;north;TRUE
                        """).withPass(List.of("ID", "price", "mean")).features(BEST.withSelected(List.of("area")), out);

        assertThat(out).hasToString("""
                id,price,mean,area
                007,"1.234,50",NA,80.5
                "a ""b""
                c",1e3," x ",70
                """);
    }

    @Test
    void aPassedColumnNamedLikeAResultIsToldApart() {
        export("mean,area,district,garden\n1,80,north,TRUE\n")
                .withPass(List.of("mean"))
                .predictions(BEST, 0.95, out);

        assertThat(lines().get(0)).isEqualTo("mean (input),mean,sd,lower,upper");
    }

    @Test
    void featuresAreLabelsOrIndicators() {
        CsvExport export = export("area,district,garden\n80,south,TRUE\n,centre,FALSE\n");

        export.features(BEST, out);
        export.withPass(List.of("district", "area")).features(BEST, out);
        export.encodedFeatures(BEST, out);

        assertThat(out).hasToString("""
                area,district,garden
                80,south,true
                ,centre,false
                district,area,garden
                south,80,true
                centre,,false
                area,district=north,district=south,garden=TRUE
                80,0,1,1
                ,0,0,0
                """);
    }

    @Test
    void aLoneEmptyCellIsNotABlankLine() {
        export("area,floor\n,1\n70,2\n").features(BEST.withSelected(List.of("area")), out);

        assertThat(out).hasToString("area\n\"\"\n70\n");
    }

    @Test
    void aTableWithoutRowsGivesTheHeaderAndOneThatIsRefusedNothing() {
        assertThatThrownBy(() -> export("area,town\n80,north\n").predictions(BEST, 0.95, out))
                .hasMessageContaining("needs \"district\", \"garden\"");
        assertThat(out).isEmpty();

        CsvExport.of(Homes.table(0, 1)).predictions(BEST, 0.95, out);

        assertThat(out).hasToString("mean,sd,lower,upper\n");
    }

    @Test
    void manyRowsKeepTheirOrderOnAnyNumberOfThreads() {
        MemoryTable table = Homes.table(20_000, 6);
        CsvExport export = CsvExport.of(table).withPass(List.of("ref"));
        StringBuilder parallel = new StringBuilder();

        export.withExecution(Execution.SERIAL).encodedFeatures(BEST, out);
        export.withExecution(Execution.DEFAULTS.withThreads(4)).encodedFeatures(BEST, parallel);

        assertThat(parallel.compareTo(out)).isZero();
        assertThat(lines().stream()
                        .skip(1)
                        .map(line -> line.substring(0, line.indexOf(',')))
                        .toList())
                .isEqualTo(Arrays.asList(table.labels("ref")));
    }

    @Test
    void outputStartsLongBeforeTheInputEnds() {
        AtomicInteger read = new AtomicInteger();
        Table rows = new RowTable(
                List.of("area"),
                () -> IntStream.range(0, 100_000)
                        .mapToObj(i -> new double[] {read.incrementAndGet()})
                        .iterator());
        List<Integer> readAtEachWrite = new ArrayList<>();
        Appendable watcher = new StringWriter() {
            @Override
            public void write(String text) {
                readAtEachWrite.add(read.get());
            }
        };

        CsvExport.of(rows).withExecution(Execution.SERIAL).features(BEST.withSelected(List.of("area")), watcher);

        assertThat(readAtEachWrite.get(0)).isLessThan(20_000);
        assertThat(read).hasValue(100_000);
    }

    private static CsvExport export(String csv) {
        return CsvExport.of(
                Tables.read(new ByteArrayInputStream(csv.getBytes(UTF_8)), "new.csv", ReadOptions.DEFAULTS));
    }

    private List<String> lines() {
        return out.toString().lines().toList();
    }

    private double[] numbers(int line) {
        return Arrays.stream(lines().get(line).split(",", -1))
                .mapToDouble(Double::parseDouble)
                .toArray();
    }
}
