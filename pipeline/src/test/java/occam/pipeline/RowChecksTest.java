package occam.pipeline;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.Arrays;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Random;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.IntToDoubleFunction;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import occam.core.Execution;
import occam.core.fit.FitOptions;
import occam.core.fit.Noise;
import occam.core.table.Cells;
import occam.core.table.Column;
import occam.core.table.MemoryTable;
import occam.core.table.Table;
import occam.selection.GPrior;
import occam.selection.Outliers;
import occam.selection.SelectOptions;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class RowChecksTest {
    private static final int ROWS = 200;

    /** Columns of features with y = x1 + noise, all following an AR(1). */
    private static final class Sheet {
        final Map<String, double[]> columns = new LinkedHashMap<>();
        final Random random;

        Sheet(int seed, int rows, int features, double rho) {
            random = new Random(seed);
            for (int j = 1; j <= features + 1; j++) {
                double[] values = new double[rows];
                Arrays.setAll(values, i -> (i == 0 ? 0 : rho * values[i - 1]) + random.nextGaussian());
                columns.put(j > features ? "y" : "x" + j, values);
            }
            set("y", i -> at("y", i) + at("x1", i));
        }

        Sheet(int seed) {
            this(seed, ROWS, 6, 0);
        }

        double at(String name, int row) {
            return Objects.requireNonNull(columns.get(name))[row];
        }

        int size() {
            return Objects.requireNonNull(columns.get("x1")).length;
        }

        Sheet set(String name, IntToDoubleFunction value) {
            columns.put(name, IntStream.range(0, size()).mapToDouble(value).toArray());
            return this;
        }

        Sheet put(String name, int row, double value) {
            return set(name, i -> i == row ? value : at(name, i));
        }

        Sheet uneven() {
            return set("y", i -> at("x1", i) + (at("y", i) - at("x1", i)) * Math.exp(at("x2", i)));
        }

        /** Makes every feature 0 or 1, with y as before. */
        Sheet discrete() {
            set("y", i -> at("y", i) - at("x1", i) + (at("x1", i) > 0 ? 2 : 0));
            List.copyOf(columns.keySet()).stream()
                    .filter(name -> !name.equals("y"))
                    .forEach(name -> set(name, i -> at(name, i) > 0 ? 1 : 0));
            return this;
        }

        MemoryTable.Builder builder() {
            MemoryTable.Builder builder = MemoryTable.builder();
            columns.forEach(builder::numbers);
            return builder;
        }

        MemoryTable table() {
            return builder().build();
        }
    }

    /** Counts the passes over a table. */
    private record Counted(Table table, AtomicInteger scans) implements Table {
        Counted(Table table) {
            this(table, new AtomicInteger());
        }

        @Override
        public List<Column> columns() {
            return table.columns();
        }

        @Override
        public <R> void scan(List<Column> wanted, Execution execution, Function<Cells, R> work, Consumer<R> inOrder) {
            table.scan(wanted, execution, work, inOrder);
            // The look at whether the target is 0 or 1 breaks off at its first other value, and so is no pass.
            scans.incrementAndGet();
        }
    }

    private static Selection select(Table table, String... option) {
        return Occam.select(
                Problem.of(table, "y"),
                option.length == 0 ? SelectOptions.DEFAULTS : SelectOptions.DEFAULTS.with(option[0], option[1]));
    }

    private static String form(Selection selection) {
        return selection.noiseChoice().orElseThrow().form();
    }

    private static void assertSame(Selection actual, Selection expected) {
        expected.inclusion()
                .forEach((name, p) -> assertThat(actual.inclusion().get(name)).isCloseTo(p, within(1e-6)));
    }

    private static int[] thrice(int rows) {
        return IntStream.range(0, 3 * rows).map(i -> i % rows).toArray();
    }

    @ParameterizedTest
    @ValueSource(ints = {1, 2, 3})
    void theEvidenceFindsTheNoiseThatMadeTheRows(int seed) {
        assertThat(form(select(new Sheet(seed).table()))).isEqualTo("scalar");
        assertThat(form(select(new Sheet(seed).uneven().table()))).isEqualTo("variance:x2");
        for (int features : new int[] {6, 120}) {
            Selection walks = select(new Sheet(seed, ROWS, features, 1).table());
            assertThat(form(walks)).isEqualTo("ar1");
            assertThat(walks.inclusion())
                    .allSatisfy((name, p) -> assertThat(p > 0.9).isEqualTo(name.equals("x1")));
        }
    }

    @Test
    void sortingIsNotTakenForASeries() {
        Sheet sheet = new Sheet(1, 1000, 3, 0);
        int[] byTarget = IntStream.range(0, 1000)
                .boxed()
                .sorted(Comparator.comparingDouble(i -> sheet.at("y", i)))
                .mapToInt(i -> i)
                .toArray();
        assertThat(form(select(sheet.table().rows(byTarget)))).isEqualTo("scalar");

        double[] effects =
                DoubleStream.generate(sheet.random::nextGaussian).limit(200).toArray();
        sheet.set("y", i -> sheet.at("y", i) + effects[i / 5]);
        Selection stores = select(sheet.builder()
                .labels(
                        "store",
                        IntStream.range(0, 1000).mapToObj(i -> "S" + i / 5).toArray(String[]::new))
                .build());
        assertThat(form(stores)).isEqualTo("clusters:store");
        assertThat(stores.selected()).containsExactly("x1", "store");
    }

    @Test
    void farRowsAreNamedAndLeaveTheAnswerOfTheOthers() {
        MemoryTable table = new Sheet(1)
                .put("x1", 7, 1000)
                .put("x1", 30, -999)
                .put("x2", 50, 9999)
                .put("y", 50, 9999)
                .put("x3", 60, 999)
                .table();
        Selection selection = select(table);

        // Row 61 is extreme only in a feature that does not matter, so the others predict it.
        assertThat(selection.setAside()).containsExactly(8L, 31L, 51L);
        assertThat(selection.warnings()).singleElement().asString().startsWith("Set aside data rows 8, 31, 51");
        assertThat(selection.model().provenance().options())
                .containsEntry("set-aside", "8,31,51")
                .containsEntry("noise-chosen", "scalar");
        assertSame(
                selection,
                select(
                        table.rows(IntStream.range(0, ROWS)
                                .filter(i -> i != 7 && i != 30 && i != 50)
                                .toArray()),
                        "outliers",
                        "keep"));
        assertThat(select(table, "outliers", "keep").rows()).isEqualTo(ROWS);
        assertThat(select(table, "noise", "ar1").setAside()).containsExactly(8L, 31L, 51L);
    }

    @Test
    void manyFarRowsAreKeptWithAWarning() {
        Sheet sheet = new Sheet(1, ROWS, 4, 0);
        sheet.set("y", i -> sheet.at("y", i) + sheet.at("x2", i) + sheet.at("x3", i) + sheet.at("x4", i));
        IntStream.range(0, 12).forEach(row -> sheet.put("x" + (1 + row % 4), row, -999.5 - row));
        Selection selection = select(sheet.table());

        assertThat(selection.setAside()).isEmpty();
        assertThat(selection.warnings()).anyMatch(warning -> warning.contains("too many to set aside"));
    }

    @Test
    void theRowsOfARareFlagAreNotFar() {
        Sheet sheet = new Sheet(1).set("flag", i -> i % 70 == 0 ? 1 : 0);
        Selection selection = select(sheet.set("y", i -> sheet.at("y", i) + 100 * sheet.at("flag", i))
                .table());

        assertThat(selection.setAside()).isEmpty();
        assertThat(selection.selected()).containsExactly("x1", "flag");
    }

    @ParameterizedTest
    @ValueSource(ints = {1, 2, 3})
    void copiesCountOnceButRowsEqualByChanceAllCount(int seed) {
        for (MemoryTable table :
                List.of(new Sheet(seed).table(), new Sheet(seed).discrete().table())) {
            Selection copied = select(table.rows(thrice(ROWS)));
            assertThat(copied.copies()).isEqualTo(2 * ROWS);
            assertSame(copied, select(table));
        }
        Sheet design = new Sheet(seed).discrete();
        assertThat(select(design.set("y", i -> Math.max(0, design.at("y", i))).table())
                        .copies())
                .isZero();
        assertThat(select(design.set("y", i -> Math.rint(design.at("y", i))).table())
                        .copies())
                .isZero();
        assertThat(select(design.set("y", i -> design.at("x1", i) * design.at("x2", i))
                                .table())
                        .copies())
                .isZero();
    }

    @Test
    void unitsAndColumnOrderChangeNothing() {
        for (Sheet sheet : List.of(new Sheet(1).uneven().put("x1", 7, 1000), new Sheet(1, ROWS, 6, 0.8))) {
            Selection before = select(sheet.table());
            sheet.set("y", i -> 1e6 * sheet.at("y", i)).set("x2", i -> 5 - 1e-3 * sheet.at("x2", i));
            sheet.columns.put("x1", Objects.requireNonNull(sheet.columns.remove("x1")));
            Selection after = select(sheet.table());

            assertThat(form(after)).isEqualTo(form(before));
            assertThat(after.setAside()).isEqualTo(before.setAside());
            assertSame(after, before);
        }
    }

    @Test
    void aNoiseThatWasNotNamedDoesNotMoveTheForecast() {
        MemoryTable table = new Sheet(1).uneven().table();
        Selection chosen = select(table);
        Map<String, Double> row = Map.of("x1", 2.0, "x2", -1.0, "x3", 0.5, "x4", 0.0, "x5", 1.0, "x6", 1.0);
        Selection plain = select(table, "noise", "scalar");
        Selection forced =
                Occam.select(Problem.of(table, "y").withFeatures("x1"), SelectOptions.DEFAULTS.withNoise(Noise.SCALAR));

        assertThat(chosen.selected()).isEqualTo(plain.selected()).isEqualTo(forced.selected());
        assertThat(chosen.average().coefficients()).isNotEqualTo(plain.average().coefficients());
        assertThat(chosen.model().predict(row).mean())
                .isCloseTo(plain.model().predict(row).mean(), within(1e-9));
        assertThat(chosen.model().best().predict(row).mean())
                .isCloseTo(forced.model().best().predict(row).mean(), within(1e-9));
    }

    @Test
    void theTextbookAnalysisIsOnlyWarned() {
        MemoryTable table = new Sheet(1, ROWS, 6, 0.9).put("y", 7, -999).table().rows(thrice(ROWS));
        SelectOptions textbook = SelectOptions.DEFAULTS.withG(GPrior.BRIC);
        Selection warned = Occam.select(Problem.of(table, "y"), textbook);

        assertThat(warned.inclusion())
                .isEqualTo(Occam.select(
                                Problem.of(table, "y"),
                                textbook.withNoise(Noise.SCALAR).withOutliers(Outliers.KEEP))
                        .inclusion());
        assertThat(String.join(" ", warned.warnings()))
                .contains("400 of 600 rows are copies", "Kept data row 8", "prefers noise ar1");
    }

    @Test
    void aLongTableIsReadOnceIfCleanAndGivesOneAnswerOnAnyThreads() {
        int rows = 250_000;
        Counted clean = new Counted(new Sheet(1, rows, 9, 0).table());
        assertThat(form(select(clean))).isEqualTo("scalar");
        assertThat(clean.scans()).hasValue(1);

        Problem flawed =
                Problem.of(new Sheet(1, rows, 9, 0.5).put("y", 200_000, 1e9).table(), "y");
        Selection one = Occam.select(flawed.withExecution(Execution.SERIAL), SelectOptions.DEFAULTS);
        Selection three = Occam.select(flawed.withExecution(Execution.SERIAL.withThreads(3)), SelectOptions.DEFAULTS);
        assertThat(one.setAside()).containsExactly(200_001L);
        assertThat(form(one)).isEqualTo("ar1");
        assertThat(three.noiseChoice()).isEqualTo(one.noiseChoice());
        assertThat(three.inclusion()).isEqualTo(one.inclusion());
    }

    @ParameterizedTest
    @CsvSource({"0, 200, drop", "1, 200, impute", "21, 200, impute"})
    void gapsCostNoRows(int gaps, int rows, String rule) {
        Sheet sheet = new Sheet(1);
        sheet.set("x2", i -> i >= ROWS - gaps ? Double.NaN : sheet.at("x2", i));
        String[] labels = IntStream.range(0, ROWS).mapToObj(i -> "L" + i % 2).toArray(String[]::new);
        for (Table table :
                List.of(sheet.table(), sheet.builder().labels("c", labels).build())) {
            for (Analysis analysis : List.of(
                    select(table),
                    Occam.fit(table, "y"),
                    Totals.of(Problem.of(table, "y")).fit(FitOptions.DEFAULTS))) {
                assertThat(analysis.rows()).isEqualTo(rows);
                assertThat(analysis.model().provenance().options()).containsEntry("missing", rule);
            }
        }
    }

    @Test
    void compareDoesNotTakeEverySaleForAnOutlierWhereMostRowsHaveNone() {
        Sheet sheet = new Sheet(1);
        sheet.set("y", i -> Math.max(0, sheet.at("y", i) - 1.5));

        Comparison found = Occam.compare(sheet.table(), "y");

        assertThat(found.warnings()).anyMatch(warning -> warning.startsWith("Most rows have the same target"));
        // The features have mean 0, where a line passes through the mean target.
        double mean =
                IntStream.range(0, ROWS).mapToDouble(i -> sheet.at("y", i)).sum() / ROWS;
        assertThat(found.model().mean(new double[6])).isCloseTo(mean, within(mean / 4));
    }
}
