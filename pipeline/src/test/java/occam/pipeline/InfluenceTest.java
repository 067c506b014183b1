package occam.pipeline;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.IntPredicate;
import java.util.function.ToDoubleFunction;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import occam.core.Execution;
import occam.core.data.Dataset;
import occam.core.data.Layout;
import occam.core.data.Role;
import occam.core.fit.Noise;
import occam.core.linalg.Dense;
import occam.selection.Influence;
import occam.selection.ModelPrior;
import occam.selection.Outliers;
import occam.selection.SelectOptions;
import org.junit.jupiter.api.Test;

/** Updating against leaving each row or cluster out and searching again. */
class InfluenceTest {
    private static final SelectOptions SCALAR =
            SelectOptions.DEFAULTS.withNoise(Noise.SCALAR).withOutliers(Outliers.KEEP);
    private static final int SITES = 8;

    private final Random random = new Random(16);

    /** Each row holds the features, the target, a site and a weight. */
    private List<double[]> rows(int count, int features, ToDoubleFunction<double[]> target) {
        List<double[]> rows = new ArrayList<>();
        for (int i = 0; i < count; i++) {
            double[] row = DoubleStream.generate(random::nextGaussian)
                    .limit(features + 3L)
                    .toArray();
            row[1] += row[0];
            row[features + 1] = i % SITES;
            row[features + 2] = 0.2 + random.nextDouble();
            row[features] = target.applyAsDouble(row);
            rows.add(row);
        }
        return rows;
    }

    private static Problem problem(List<double[]> rows) {
        int features = rows.get(0).length - 3;
        Layout layout =
                new Layout("y", Layout.numbered(features).terms(), List.of(Role.number("site"), Role.number("w")));
        double[][] columns = Dense.transpose(rows.toArray(double[][]::new), features + 3);
        return Problem.of(Dataset.wrap(
                        layout, columns, LongStream.range(0, rows.size()).toArray()))
                .withExecution(Execution.SERIAL);
    }

    private static Map<String, Double> refit(List<double[]> rows, SelectOptions options, IntPredicate gone) {
        return Occam.select(
                        problem(IntStream.range(0, rows.size())
                                .filter(gone.negate())
                                .mapToObj(rows::get)
                                .toList()),
                        options)
                .inclusion();
    }

    /** Holds each reported probability, and each largest move, to those of every refit. */
    private static Influence check(List<double[]> rows, SelectOptions options, String by, double tolerance) {
        Problem problem = problem(rows);
        Selection selection = Occam.select(problem, options);
        Influence influence = selection.withInfluence(problem, by).influence().orElseThrow();
        Map<String, Map<String, Double>> refits = new HashMap<>();
        for (int i = 0; i < influence.possible(); i++) {
            int out = i;
            refits.put(
                    String.valueOf(by.equals("rows") ? i + 1 : i),
                    refit(rows, options, row -> by.equals("rows") ? row == out : row % SITES == out));
        }
        assertThat(influence.removals()).isNotEmpty().allSatisfy((feature, removal) -> {
            double now = selection.inclusion().get(feature);
            assertThat(removal.inclusion()).isCloseTo(refits.get(removal.name()).get(feature), within(tolerance));
            assertThat(Math.abs(removal.change()))
                    .isCloseTo(
                            refits.values().stream()
                                    .mapToDouble(each -> Math.abs(each.get(feature) - now))
                                    .max()
                                    .orElseThrow(),
                            within(tolerance));
        });
        return influence;
    }

    @Test
    void equalsRefittingWhereEveryModelIsKept() {
        List<double[]> rows = rows(24, 6, row -> row[0] + 0.5 * row[3] + random.nextGaussian());
        check(rows, SCALAR, "rows", 1e-8);
        check(rows, SCALAR.withNoise(Noise.weights("w")).withAlways(List.of("x5")), "rows", 1e-8);
        check(
                rows,
                SCALAR.withModelPrior(ModelPrior.DILUTION)
                        .withExclusive(List.of("x3", "x4"))
                        .withIntercept(false),
                "site",
                1e-8);
        check(rows, SCALAR.withAbsorb(List.of("site")), "site", 1e-8);
    }

    @Test
    void findsFeaturesThatOneRowHoldsDown() {
        List<double[]> rows =
                rows(30, 13, row -> 2 * row[4] + 2 * row[7] - 2 * row[9] + 2 * row[11] + 0.3 * random.nextGaussian());
        rows.get(5)[13] = 400;
        Influence influence = check(rows, SCALAR, "rows", 0.02);
        for (String feature : List.of("x5", "x8", "x10", "x12")) {
            assertThat(influence.removals().get(feature).name()).isEqualTo("6");
            assertThat(influence.removals().get(feature).change()).isGreaterThan(0.8);
        }
    }

    @Test
    void aFeatureThatOnlyOneRowHasLeavesWithIt() {
        List<double[]> rows = rows(24, 5, row -> row[0] + random.nextGaussian());
        rows.forEach(row -> row[2] = 0);
        rows.get(3)[2] = 1;
        rows.get(3)[5] += 9;
        Influence.Removal removal = check(rows, SCALAR, "rows", 1e-6).removals().get("x3");
        assertThat(removal.name()).isEqualTo("4");
        assertThat(removal.inclusion()).isZero();
    }

    @Test
    void theScreenKeepsTheRowsThatMatter() {
        Influence influence =
                check(rows(420, 4, row -> 0.15 * row[0] + 0.15 * row[2] + random.nextGaussian()), SCALAR, "rows", 1e-6);
        assertThat(influence.weighed()).isLessThan(influence.possible() / 4);
    }

    @Test
    void clustersOfTheNoiseLeaveTogetherAndOtherRowsAreRefused() {
        List<double[]> rows = rows(96, 4, row -> 0.3 * row[0] + Math.sin(3 * row[5]) + random.nextGaussian());
        SelectOptions clustered = SCALAR.withNoise(Noise.clusters("site"));
        check(rows, clustered, "site", 0.03);
        Selection selection = Occam.select(problem(rows), clustered);
        assertThat(selection
                        .withInfluence(problem(rows))
                        .influence()
                        .orElseThrow()
                        .by())
                .contains("site");
        assertThatThrownBy(() -> selection.withInfluence(problem(rows.subList(0, 90))))
                .hasMessageContaining("not the rows that were analysed");
    }
}
