package occam.pipeline;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import occam.core.family.Family;
import occam.core.family.SuccessForecast;
import occam.core.fit.FitOptions;
import occam.core.fit.Noise;
import occam.core.glm.FamilyFit;
import occam.core.predict.NewRow;
import occam.datasets.Tables;
import occam.pipeline.model.Model;
import occam.selection.GPrior;
import occam.selection.SelectOptions;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

/** The housing table is from R's MASS (Madsen 1976), and cbpp from lme4 (Lesnoff and others 2004). */
class OrderedAndCountedTest {
    private static final Problem HOUSING = Problem.of(Tables.read(FamilyTables.resource("housing.csv")), "Sat");
    private static final Problem CBPP = Problem.of(Tables.read(FamilyTables.resource("cbpp.csv")), "incidence")
            .withFeatures("period")
            .with("categorical", "period");
    private static final Map<String, String> ORDERED = Map.of("levels", "low,Medium,High", "noise", "counts:Freq");

    /** The cuts then want to move apart without end, and leave a likelihood that is nearly straight between them. */
    @ParameterizedTest
    @ValueSource(strings = {"absorb=site", "noise=clusters:site"})
    void levelsThatNearlyDecideTheClassAreFitted(String option) {
        for (int seed = 0; seed < 12; seed++) {
            Flawed table = new Flawed(Family.ORDINAL, 150, seed);
            double[] effects = table.wander(150, 0);
            table.label("site", i -> "s" + i % 12)
                    .set("y", i -> Math.rint(Math.tanh(effects[i % 12] + 0.25 * table.at("x1", i)) * 3));

            assertThat(Occam.select(
                                    table.problem(),
                                    table.options().with(option.split("=", 2)[0], option.split("=", 2)[1]))
                            .selected())
                    .containsExactly("x1");
        }
    }

    /** From MASS::polr(Sat ~ Infl + Type + Cont, weights = Freq, reltol = 1e-15). */
    @Test
    void proportionalOddsArePolrs() {
        Selection found =
                Occam.select(HOUSING, SelectOptions.DEFAULTS.with(ORDERED).withG(GPrior.BIC));
        Regression fit = Occam.fit(HOUSING, FitOptions.DEFAULTS.with(ORDERED).withG(1e12));
        List<Double> cuts = fit.familyFit().orElseThrow().cuts();

        assertThat(found.average().best().logBayesFactor())
                .isCloseTo(1824.438813 - 1739.57465 - 3 * Math.log(1681), within(1e-5));
        assertThat(fit.coefficient("Type=Terrace").mean()).isCloseTo(-1.091014659 + 0.572350002, within(1e-6));
        assertThat(fit.coefficient("Cont=Low").mean()).isCloseTo(-0.360284004, within(1e-6));
        assertThat(fit.coefficient("Cont=Low").sd()).isCloseTo(0.0955357977, within(1e-6));
        assertThat(cuts.get(1) - cuts.get(0)).isCloseTo(0.690708260 + 0.496135138, within(1e-6));
    }

    /** From glm(cbind(incidence, size - incidence) ~ period, binomial). */
    @Test
    void successesAreGlms() {
        Regression fit =
                Occam.fit(CBPP, FitOptions.DEFAULTS.with("trials", "size").withG(1e12));

        assertThat(fit.coefficient("period=4").mean()).isCloseTo(-1.7822786, within(1e-6));
        assertThat(fit.coefficient("period=4").sd()).isCloseTo(0.41305644, within(1e-5));
        assertThat(fit.familyFit().orElseThrow().logLikelihood()).isCloseTo(-99.02919949, within(1e-6));
        assertThat(fit.warnings()).anyMatch(warning -> warning.contains("beta-binomial"));
    }

    /** The expected value is the beta-binomial's mass by gamma functions, with trials enough for the sums' formula. */
    @Test
    void extraSpreadIsFoundAndItsLikelihoodIsTheBetaBinomials() {
        Flawed table = new Flawed(Family.BETA_BINOMIAL, 400, 1).set("trials", i -> 5 + i);
        table.set("y", i -> {
            double p = 1 / (1 + Math.exp(-table.at("x1", i) / 2 - table.random.nextGaussian()));
            return table.random.doubles(5 + i).filter(u -> u < p).count();
        });
        FitOptions options = FitOptions.DEFAULTS.with("trials", "trials");
        Regression fit = Occam.fit(table.problem().withFeatures("x1"), options);
        FamilyFit own = fit.familyFit().orElseThrow();
        double expected = IntStream.range(0, 400)
                .mapToDouble(i -> {
                    double p = 1
                            / (1
                                    + Math.exp(-own.intercepts().get(0).mean()
                                            - fit.coefficient("x1").mean() * table.at("x1", i)));
                    return new SuccessForecast(5 + i, p, own.dispersion()).logDensity(table.at("y", i));
                })
                .sum();

        assertThat(own.logLikelihood()).isCloseTo(expected, within(1e-5));
        assertThat(own.dispersion()).isBetween(0.15, 0.27);
        assertThat(table.select().selected()).containsExactly("x1");
    }

    @Test
    void aForecastOfSuccessesHasItsMoments() {
        SuccessForecast law = new SuccessForecast(30, 0.2, 0.3);

        assertThat(IntStream.rangeClosed(0, 30)
                        .mapToDouble(k -> law.massAt(k) * Math.pow(k - law.mean(), 2))
                        .sum())
                .isCloseTo(law.variance(), within(1e-9));
        assertThat(law.quantile(law.cumulative(7) - 1e-9)).isEqualTo(7);
    }

    @ParameterizedTest
    @EnumSource(names = {"ORDINAL", "SUCCESSES", "BETA_BINOMIAL"})
    void aSavedModelForecastsWhatWasDrawn(Family family) {
        Flawed table = new Flawed(family, 3000, 1);
        Model model = Model.fromJson(table.select().model().toJson());

        assertThat(model.predictor()
                        .predict(new NewRow(new double[] {1, 0, 0, 0, 0, 0, 0}, new double[] {2}, 0))
                        .massAt(0))
                .isCloseTo(
                        family == Family.ORDINAL ? 1 / (1 + Math.exp(2.5)) : Math.pow(1 + Math.exp(0.6), -2),
                        within(0.015));
    }

    @ParameterizedTest
    @EnumSource(names = {"ORDINAL", "BETA_BINOMIAL"})
    void clustersAndMissingCodesAreFoundAsInEveryFamily(Family family) {
        Flawed table = new Flawed(family, 600, 3).dependent(20, 1).label("site", i -> "s" + i / 30);
        table.set("x1", i -> i % 50 == 0 ? -999 : table.at("x1", i));
        Selection found = Occam.select(table.problem().withIgnore("site"), table.options());

        assertThat(found.dependence()).isNotEqualTo(Noise.SCALAR);
        assertThat(found.selected()).containsExactly("x1");
    }

    @Test
    void classesThatLineUpAreNamedAndOthersAreNot() {
        Flawed ordered = new Flawed(Family.ORDINAL, 500, 1);
        ordered.label("grade", i -> List.of("poor", "fair", "good", "great").get((int) ordered.at("y", i)));
        Flawed apart = new Flawed(Family.BINOMIAL, 500, 1);
        apart.label(
                "grade",
                i -> "c"
                        + ((apart.at("x1", i) + apart.random.nextGaussian() > 0 ? 2 : 0)
                                + (apart.at("x2", i) + apart.random.nextGaussian() > 0 ? 1 : 0)));

        assertThat(grades(ordered))
                .anyMatch(warning ->
                        warning.contains("poor,fair,good,great") || warning.contains("great,good,fair,poor"));
        assertThat(grades(apart)).isEmpty();
    }

    private static List<String> grades(Flawed table) {
        return Occam.select(Problem.of(table.problem().table(), "grade").withIgnore("y"), SelectOptions.DEFAULTS)
                .warnings();
    }

    @Test
    void anOrderOrTrialsThatCannotBeAreRefused() {
        assertThatThrownBy(() -> Occam.select(HOUSING, SelectOptions.DEFAULTS.withFamily(Family.ORDINAL)))
                .hasMessageContaining("is not known");
        assertThatThrownBy(() -> Occam.select(HOUSING, SelectOptions.DEFAULTS.with("levels", "Low,High")))
                .hasMessageContaining("\"Medium\" 0 times");
        assertThatThrownBy(() -> Occam.select(CBPP, SelectOptions.DEFAULTS.with("trials", "herd")))
                .hasMessageContaining("Data row 1:");
    }
}
