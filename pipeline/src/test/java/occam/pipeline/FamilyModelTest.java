package occam.pipeline;

import static occam.pipeline.FamilyTables.resource;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import java.util.List;
import java.util.Map;
import java.util.function.DoubleUnaryOperator;
import occam.core.InvalidInputException;
import occam.core.family.CountForecast;
import occam.core.family.Family;
import occam.core.fit.FitOptions;
import occam.core.glm.FamilyFit;
import occam.core.table.Table;
import occam.datasets.Datasets;
import occam.datasets.Tables;
import occam.pipeline.model.CsvExport;
import occam.pipeline.model.Model;
import occam.pipeline.validation.Validation;
import occam.selection.RankedModel;
import occam.selection.SelectOptions;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class FamilyModelTest {
    private static final Problem PIMA = Problem.of(Datasets.load("pima"), "type");
    private static final Problem QUINE = Problem.of(Tables.read(resource("quine.csv")), "Days");

    /** From glm(type ~ ., binomial) in R 4.2.2. */
    @Test
    void aVaguePriorGivesTheLikeliestWeights() {
        Regression fit = Occam.fit(PIMA, FitOptions.DEFAULTS.withG(1e12));

        assertThat(fit.coefficient("glu").mean()).isCloseTo(0.03532108103, within(1e-8));
        assertThat(fit.coefficient("glu").sd()).isCloseTo(0.004244324233, within(1e-7));
        assertThat(fit.familyFit().orElseThrow().logLikelihood()).isCloseTo(-233.1611339, within(1e-6));
    }

    /** From nnet::multinom(Age ~ Days + Sex, reltol = 1e-14). */
    @Test
    void classesHaveTheLikeliestWeightsToo() {
        Regression fit = Occam.fit(
                Problem.of(QUINE.table(), "Age").withFeatures("Days", "Sex"), FitOptions.DEFAULTS.withG(1e12));

        assertThat(fit.coefficient("Days[F2]").mean()).isCloseTo(0.02381397691, within(1e-6));
        assertThat(fit.familyFit().orElseThrow().logLikelihood()).isCloseTo(-190.3075245, within(1e-6));
    }

    /** MASS::glm.nb(Days ~ .) has 1/θ = 0.784 by maximum likelihood; integrating seven weights out raises that by about 7/146. */
    @Test
    void overdispersionIsEstimatedOrWarnedOf() {
        FamilyFit fit = Occam.fit(
                        QUINE, FitOptions.DEFAULTS.withFamily(Family.COUNT).withG(1e9))
                .familyFit()
                .orElseThrow();

        assertThat(fit.dispersion()).isCloseTo(0.784 * 146 / 139, within(0.01));
        assertThat(fit.logLikelihood()).isBetween(-546.576 - 0.2, -546.575);
        assertThat(Occam.select(QUINE, SelectOptions.DEFAULTS.withFamily(Family.POISSON))
                        .warnings())
                .anyMatch(warning -> warning.contains("vary more"));
    }

    @Test
    void theChosenAlphaHasTheHighestEvidence() {
        FamilyFit fit = Occam.fit(PIMA, FitOptions.DEFAULTS).familyFit().orElseThrow();
        double alpha = fit.weightPrecisions().values().iterator().next();

        assertThat(Occam.fit(PIMA, FitOptions.DEFAULTS.withAlpha(alpha)).logEvidence())
                .isCloseTo(fit.logEvidence(), within(1e-6));
        assertThat(List.of(0.95, 1.05))
                .allMatch(factor -> Occam.fit(PIMA, FitOptions.DEFAULTS.withAlpha(factor * alpha))
                                .logEvidence()
                        < fit.logEvidence());
    }

    @Test
    void setsAreComparedAsSelectScoresThem() {
        RankedModel best =
                Occam.select(PIMA, SelectOptions.DEFAULTS).topModels().get(0);
        Comparison sets = Occam.compare(
                PIMA, CompareOptions.DEFAULTS.withSet("best", best.features()).withSet("none", List.of()));

        assertThat(sets.ranking().bayesFactor("best", "none").log()).isCloseTo(best.logBayesFactor(), within(1e-6));
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = ';',
            value = {
                "binomial;Sex;probability,lower,upper",
                "multinomial;Age;class,probability=F0,probability=F1,probability=F2,probability=F3",
                "count;Days;mean,sd,lower,upper"
            })
    void savedModelsPredictTheSameAndValidate(String family, String target, String header) {
        Problem problem = Problem.of(QUINE.table(), target);
        SelectOptions options = SelectOptions.DEFAULTS.with("family", family);
        for (Analysis analysis : List.of(
                Occam.select(problem, options),
                Occam.select(problem, options.with("g", "n")),
                Occam.compare(problem, CompareOptions.DEFAULTS.with("family", family)))) {
            assertThat(predictions(Model.fromJson(analysis.model().toJson()), problem.table()))
                    .startsWith(header + "\n")
                    .hasLineCount(147)
                    .doesNotContain(",,")
                    .isEqualTo(predictions(analysis.model(), problem.table()));
        }
        Validation scores = Validation.of(problem, 3, fold -> Occam.select(fold, options));
        assertThat(scores.loss()).isEqualTo("log loss");
        assertThat(scores.forecast().error())
                .isBetween(0.85 * scores.featurelessError(), scores.featurelessError() + 0.15);
    }

    private static String predictions(Model model, Table table) {
        StringBuilder text = new StringBuilder();
        CsvExport.of(table).predictions(model, 0.95, text);
        return text.toString();
    }

    @Test
    void positiveChoosesTheLabelAndAnOffsetMultipliesTheRate() {
        double[] woman = {5, 86, 68, 28, 30.2, 0.364, 24};
        Model ships = Occam.fit(
                        Problem.of(Tables.read(resource("ships.csv")), "incidents"),
                        FitOptions.DEFAULTS.withFamily(Family.POISSON).with("offset", "logService"))
                .model();
        DoubleUnaryOperator mean =
                log -> ships.mean(Map.of("type", "B", "year", "built65", "period", "from75", "logService", log));

        assertThat(Occam.fit(PIMA, FitOptions.DEFAULTS.with("positive", "no"))
                        .model()
                        .mean(woman))
                .isCloseTo(1 - Occam.fit(PIMA, FitOptions.DEFAULTS).model().mean(woman), within(1e-6));
        assertThat(mean.applyAsDouble(8) / mean.applyAsDouble(7)).isCloseTo(Math.E, within(1e-12));
    }

    /** From pnbinom and qnbinom with size 2 and mu 5. */
    @Test
    void aCountIsNegativeBinomial() {
        CountForecast count = new CountForecast(5, 0.5);

        assertThat(count.cumulative(3)).isCloseTo(0.4421967038, within(1e-9));
        assertThat(count.cumulative(3) - count.cumulative(2)).isCloseTo(count.massAt(3), within(1e-12));
        assertThat(count.quantile(0.975)).isEqualTo(16);
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = ';',
            value = {
                "Sex;noise;robust;makes no sense for a binomial",
                "Sex;no-intercept;true;makes no sense for a binomial",
                "Sex;g;hyper-g;one g",
                "Sex;positive;X;label",
                "Age;offset;Days;makes no sense for a multinomial",
                "Age;family;binomial;needs two labels",
                "Sex;offset;Days;logarithm of the exposure",
                "Days;positive;1;is for a binomial target",
                "Days;family;multinomial;too many for classes"
            })
    void anOptionThatMakesNoSenseIsRefused(String target, String option, String value, String message) {
        assertThatThrownBy(() ->
                        Occam.select(Problem.of(QUINE.table(), target), SelectOptions.DEFAULTS.with(option, value)))
                .isInstanceOf(InvalidInputException.class)
                .hasMessageContaining(message);
    }

    @Test
    void aFractionIsNoCount() {
        assertThatThrownBy(
                        () -> Occam.fit(Problem.of(PIMA.table(), "bmi"), FitOptions.DEFAULTS.withFamily(Family.COUNT)))
                .hasMessageContaining("data row 1: 30.2 is not a count");
    }
}
