package occam.pipeline;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.function.IntFunction;
import java.util.function.Supplier;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import occam.core.fit.FitOptions;
import occam.core.table.MemoryTable;
import occam.core.table.Table;
import occam.selection.SelectOptions;
import org.junit.jupiter.api.Test;

class RareLevelsTest {
    private static double[] normals(Random random, int rows) {
        return DoubleStream.generate(random::nextGaussian).limit(rows).toArray();
    }

    private static String[] labels(int rows, IntFunction<String> label) {
        return IntStream.range(0, rows).mapToObj(label).toArray(String[]::new);
    }

    /** Units of one to five rows, whose level drives both x and y. */
    private static Problem shortPanel(long seed) {
        Random random = new Random(seed);
        int[] unit = IntStream.range(0, 60)
                .flatMap(u -> IntStream.rangeClosed(0, u % 5).map(year -> u))
                .toArray();
        double[] level = normals(random, 60);
        Supplier<double[]> driven = () -> Arrays.stream(unit)
                .mapToDouble(u -> 3 * level[u] + random.nextGaussian())
                .toArray();
        return Problem.of(
                MemoryTable.builder()
                        .labels("unit", labels(unit.length, i -> "U" + unit[i]))
                        .numbers("x", driven.get())
                        .numbers("z", normals(random, unit.length))
                        .numbers("y", driven.get())
                        .build(),
                "y");
    }

    @Test
    void aForcedCategoryKeepsEveryLevel() {
        for (int seed = 0; seed < 5; seed++) {
            Problem panel = shortPanel(seed);
            Problem unpooled = panel.with("min-level-rows", "1");
            SelectOptions forced = SelectOptions.DEFAULTS.withAlways(List.of("UNIT"));
            FitOptions fixedEffects = FitOptions.DEFAULTS.withAlways(List.of("unit"));

            assertThat(Occam.select(panel, forced).inclusion())
                    .isEqualTo(Occam.select(unpooled, forced).inclusion());
            assertThat(Occam.select(panel, forced).selected()).doesNotContain("x");
            assertThat(Occam.fit(panel, fixedEffects).logEvidence())
                    .isEqualTo(Occam.fit(unpooled, fixedEffects).logEvidence());
        }
    }

    @Test
    void soDoesOneThatAGroupOrAProductForces() {
        SelectOptions byGroup = SelectOptions.DEFAULTS.withAlways(List.of("z")).withGroup(List.of("z", "unit"));
        SelectOptions byProduct = SelectOptions.DEFAULTS.withAlways(List.of("unit:z"));

        for (Selection selection : List.of(
                Occam.select(shortPanel(1), byGroup),
                Occam.select(shortPanel(1).with("interactions", "unit:z"), byProduct))) {
            assertThat(selection.average().layout().terms().get(0).columns()).hasSize(59);
        }
    }

    @Test
    void totalsThatPooledACategoryRefuseToForceIt() {
        assertThatThrownBy(() -> Totals.of(shortPanel(1)).select(SelectOptions.DEFAULTS.withAlways(List.of("unit"))))
                .hasMessageContaining("min-level-rows 1");
    }

    @Test
    void noColumnCanFollowTheNoiseOfAFewRows() {
        Random random = new Random(1);
        int rows = 600;
        double[] y = normals(random, rows);
        y[0] -= 9;
        double[] gappy = normals(random, rows);
        gappy[0] = Double.NaN;
        Table table = MemoryTable.builder()
                .labels("nearlyEmpty", labels(rows, i -> i < 4 ? "P" + i / 2 : null))
                .labels("sparse", labels(rows, i -> i == 0 ? "rare" : i < 100 ? "common" + i % 2 : null))
                .labels("oneRare", labels(rows, i -> i == 0 ? "rare" : "common" + i % 3))
                .labels("smallPool", labels(rows, i -> i < 2 ? "rare" + i : "common" + i % 5))
                .labels("oneGap", labels(rows, i -> i == 0 ? null : "common" + i % 7))
                .labels("nearlyConstant", labels(rows, i -> i == 0 ? "rare" : "common"))
                .numbers("gappy", gappy)
                .numbers(
                        "seldom",
                        IntStream.range(0, rows)
                                .mapToDouble(i -> i < 2 ? i : Double.NaN)
                                .toArray())
                .numbers("y", y)
                .build();

        Selection selection = Occam.select(Problem.of(table, "y").with("missing", "impute"), SelectOptions.DEFAULTS);

        assertThat(selection.inclusion())
                .containsOnlyKeys("sparse", "oneRare", "smallPool", "oneGap", "gappy")
                .allSatisfy((name, p) -> assertThat(p).isLessThan(0.2));
        // Only the seven levels of smallPool are enough for a variance that shrinks its rare ones.
        assertThat(selection.average().layout().columns())
                .noneMatch(name -> name.matches(".*=(rare|\\(other.*)|(gappy|oneGap) .*"));
    }
}
