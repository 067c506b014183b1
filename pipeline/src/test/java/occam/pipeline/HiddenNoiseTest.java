package occam.pipeline;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.function.IntToDoubleFunction;
import occam.core.Decision;
import occam.core.family.Family;
import occam.core.fit.FitOptions;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Forms of the noise beside something stronger. */
class HiddenNoiseTest {
    private static final int ROWS = 1200;

    /** Returns effects of sd 1 for so many levels of a new label, which the rows take at random. */
    private static IntToDoubleFunction levels(Flawed table, String label, int count) {
        int[] who = table.random.ints(ROWS, 0, count).toArray();
        double[] effects = table.wander(1, 0);
        table.label(label, i -> "L" + who[i]);
        return i -> effects[who[i]];
    }

    private static IntToDoubleFunction strong(Flawed table, String kind) {
        double[] series = table.wander(1, 0.99);
        table.set("w", i -> table.random.nextGaussian());
        IntToDoubleFunction unit = switch (kind) {
            case "curve" -> i -> Math.pow(table.at("w", i), 2);
            case "pair" -> i -> table.at("w", i) * table.at("x1", i);
            case "series" -> i -> series[i];
            default -> levels(table, "shop", 150);
        };
        return i -> 5 * unit.applyAsDouble(i);
    }

    @ParameterizedTest
    @CsvSource({"curve, subject", "pair, subject", "series, subject", "clusters, subject", "clusters, ar1"})
    void aStrongEffectHidesNoWeakerForm(String kind, String weaker) {
        Flawed table = new Flawed(Family.GAUSSIAN, ROWS, 1);
        IntToDoubleFunction strong = strong(table, kind);
        boolean serial = weaker.equals("ar1");
        int[] who = table.random.ints(ROWS, 0, 40).toArray();
        IntToDoubleFunction subject = i -> serial ? 0 : who[i];
        for (String name : Flawed.NULLS) {
            double[] values = table.wander(1, serial ? 0.98 : 0);
            table.set(name, i -> values[serial ? i : who[i]]);
        }
        double[] unseen = table.wander(1, serial ? 0.97 : 0);

        Selection found = table.set("subject", subject)
                .observe(i -> table.at("x1", i) + strong.applyAsDouble(i) + 0.6 * unseen[serial ? i : who[i]])
                .select();

        assertThat(found.dependence().toString()).contains(weaker);
        assertThat(Flawed.NULLS)
                .allSatisfy(name -> assertThat(found.inclusion().get(name)).isLessThan(0.9));
    }

    @ParameterizedTest
    @CsvSource({
        "series, curve",
        "series, code",
        "series, far",
        "clusters, curve",
        "clusters, pair",
        "clusters, code",
        "clusters, far"
    })
    void aStrongNoiseHidesNoShapeOrSlip(String kind, String hidden) {
        Flawed table = new Flawed(Family.GAUSSIAN, ROWS, 5);
        IntToDoubleFunction strong = strong(table, kind);
        table.observe(i -> strong.applyAsDouble(i) + 0.35 * signal(table, hidden, i));

        assertThat(slipped(table, hidden).select().selected())
                .contains("x1")
                .doesNotContain("x3", "x4", "x5", "x6", "x7");
    }

    @ParameterizedTest
    @CsvSource({"POISSON, 0, x1, 0.5", "COUNT, 0, x2, 0.7", "COUNT, 0.5, x2, 0.3"})
    void neitherAFewHighCountsNorStrongClustersHideAShape(Family family, double clusters, String other, double effect) {
        for (int seed = 0; seed < 6; seed++) {
            Flawed table = new Flawed(family, ROWS, seed);
            IntToDoubleFunction shop = strong(table, "clusters");
            table.observe(i -> clusters * shop.applyAsDouble(i) + effect * table.at("x1", i) * table.at(other, i));

            assertThat(table.select().selected()).contains("x1").doesNotContain("x3", "x4", "x5", "x6", "x7");
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"curve", "pair", "code", "far"})
    void aVeryUnevenVarianceHidesNoShapeOrSlip(String hidden) {
        Flawed table = new Flawed(Family.GAUSSIAN, ROWS, 1);
        table.set(
                "y",
                i -> 0.2 * signal(table, hidden, i) + Math.exp(1.2 * table.at("x3", i)) * table.random.nextGaussian());

        assertThat(slipped(table, hidden).select().selected()).contains("x1").doesNotContain("x4", "x5", "x6", "x7");
    }

    private static double signal(Flawed table, String kind, int row) {
        return table.at("x1", row)
                * (kind.equals("curve") ? table.at("x1", row) : kind.equals("pair") ? table.at("x2", row) : 1);
    }

    private static Flawed slipped(Flawed table, String kind) {
        return table.set(
                "x1",
                i -> kind.equals("code") && i % 20 == 0 ? 99 : kind.equals("far") && i == 7 ? 300 : table.at("x1", i));
    }

    @Test
    void aUnitsRealValueThatPassesForACodeIsKept() {
        Flawed table = new Flawed(Family.GAUSSIAN, ROWS, 6);
        double[] values = table.wander(1, 0);
        table.label("shop", i -> "s" + i % 150)
                .set("x1", i -> i % 150 < 8 ? 99 : values[i % 150])
                .observe(i -> table.at("x1", i) + 3 * values[500 + i % 150]);

        assertThat(table.select().decisions()).noneMatch(Decision.CodedGaps.class::isInstance);
    }

    @ParameterizedTest
    @EnumSource(names = {"GAUSSIAN", "BINOMIAL", "MULTINOMIAL", "COUNT"})
    void usersWhoCrossASeriesKeepTheirEffects(Family family) {
        Flawed table = new Flawed(family, ROWS, 2);
        IntToDoubleFunction user = levels(table, "user", 200);
        double[] series = table.wander(1, 0.95);

        Selection found = table.observe(i -> table.at("x1", i) + user.applyAsDouble(i) + series[i])
                .select();

        assertThat(found.selected()).containsExactly("x1", "user");
        assertThat(found.noiseParameters().get("rho")).isCloseTo(0.95, within(0.05));
    }

    @ParameterizedTest
    @ValueSource(ints = {20, 36})
    void twoCrossedNumberingsOfOneSizeAreBothUnits(int count) {
        Flawed table = new Flawed(Family.GAUSSIAN, count * count, 3);
        double[] effects = table.wander(1, 0);

        Selection found = table.set("subject", i -> Math.floorDiv(i, count))
                .set("site", i -> i % count)
                .observe(i -> table.at("x1", i) + effects[i / count] + effects[count + i % count])
                .shuffled()
                .select();

        assertThat(found.dependence().toString()).contains("subject", "site");
    }

    @Test
    void randomLevelsThatCannotBeFactoredCanBeNamed() {
        Flawed table = new Flawed(Family.GAUSSIAN, 20_000, 4);
        double[] effects = table.wander(1, 0);
        int[] firm = table.random.ints(20_000, 5000, 9000).toArray();
        table.label("worker", i -> "w" + i % 5000)
                .label("firm", i -> "f" + firm[i])
                .observe(i -> table.at("x1", i) + effects[i % 5000] + effects[firm[i]]);

        var fit = Occam.fit(
                        table.problem().withFeatures("x1"),
                        FitOptions.DEFAULTS.with("noise", "clusters:worker+clusters:firm"))
                .fit();

        assertThat(fit.noise().parameters().values())
                .hasSize(2)
                .allSatisfy(share -> assertThat(share).isCloseTo(1 / 3.0, within(0.03)));
        assertThat(fit.warnings()).singleElement().asString().contains("estimate");
    }
}
