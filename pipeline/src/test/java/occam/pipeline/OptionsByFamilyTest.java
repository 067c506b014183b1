package occam.pipeline;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;
import static org.assertj.core.api.Assertions.withinPercentage;

import java.time.Duration;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import occam.core.Execution;
import occam.core.InvalidInputException;
import occam.core.encoding.EncodingOptions;
import occam.core.family.Family;
import occam.core.fit.FitOptions;
import occam.core.fit.Noise;
import occam.core.probability.Distribution;
import occam.core.table.MemoryTable;
import occam.core.table.Table;
import occam.pipeline.model.Model;
import occam.selection.Influence;
import occam.selection.Search;
import occam.selection.SelectOptions;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.MethodSource;

/** Every option of select against every family: it changes the answer, or is refused. */
class OptionsByFamilyTest {
    /** Each line gives options that are there already, and after the arrow the one that is tried. */
    private static final List<String> TRIED = List.of(
            "offset=dose",
            "offset=dose > log=dose",
            "log=dose",
            "log=y",
            "noise=weights:dose > log=dose",
            "positive=0",
            "levels=1,0,2,3",
            "trials=dose",
            "always=x4",
            "absorb=site",
            "no-intercept=true",
            "alpha=3",
            "beta=2",
            "prior-mean=1",
            "noise=clusters:site > fix=rho=0.5",
            "min-g=5000",
            "outliers=keep",
            "scale=log",
            "scale=pulled-in",
            "noise=ar1 > scale=pulled-in",
            "weight-prior=scalar",
            "g=10",
            "g=bic",
            "g=hyper-g",
            "noise=weights:dose",
            "noise=counts:grade",
            "noise=clusters:site",
            "noise=ar1",
            "noise=ar1:time",
            "noise=ar1 > noise=ar1+lag2",
            "noise=lag2",
            "noise=panel:site,time",
            "noise=weights:dose+clusters:site",
            "noise=robust",
            "noise=groups:site",
            "noise=variance:x2",
            "noise=kernel:time",
            "model-prior=uniform",
            "screened-out=100",
            "model-prior=dilution",
            "prior-inclusion=x4=0.9",
            "group=x1,x4",
            "exclusive=x1,x2",
            "interactions=x1:x2 > heredity=none",
            "max-size=1",
            "search=sample",
            "search=sample > tolerance=0.0002",
            "search=sample > seed=5",
            "top=2",
            "stored=1",
            "features=x1,x2",
            "ignore=x3",
            "categorical=grade",
            "numeric=store_id",
            "missing=drop",
            "min-level-rows=11",
            "interactions=x1:x2",
            "powers=x1:2",
            "curves=x1",
            "features=x1,x2 > nonlinear=true");

    private static final Set<String> ENCODING = Set.copyOf(EncodingOptions.optionNames());

    private static Flawed table(Family family) {
        Flawed table = new Flawed(family, 120, 2);
        double[] unseen = table.wander(12, 0.9);
        return table.observe(i -> table.at("x1", i) + 0.5 * unseen[i])
                .set("dose", i -> 0.5 + table.random.nextDouble())
                .set("time", i -> (37 * i) % 120)
                .set("grade", i -> i % 3)
                .set("store_id", i -> (11 * i) % 120)
                .label("site", i -> "s" + Math.min(10, i / 10))
                .set("x1", i -> i == 5 ? -999 : table.at("x1", i))
                .set("x2", i -> i == 9 ? Double.NaN : table.at("x2", i));
    }

    static Stream<Arguments> cells() {
        return TRIED.stream().flatMap(line -> Stream.of(Family.values()).map(family -> Arguments.of(line, family)));
    }

    private static List<Object> answer(Family family, List<String> pairs) {
        Problem problem = table(family).problem().withIgnore("x5", "x6", "x7");
        SelectOptions options =
                family.hasTrials() ? table(family).options() : SelectOptions.DEFAULTS.withFamily(family);
        for (String[] pair : pairs.stream().map(each -> each.split("=", 2)).toList()) {
            problem = ENCODING.contains(pair[0]) ? problem.with(pair[0], pair[1]) : problem;
            options = ENCODING.contains(pair[0]) ? options : options.with(pair[0], pair[1]);
        }
        Selection found =
                Occam.select(problem, pairs.toString().contains("noise=") ? options : options.withNoise(Noise.SCALAR));
        assertThat(found.inclusion().values()).allMatch(p -> p >= 0 && p <= 1);
        return List.of(
                found.inclusion(),
                found.topModels(),
                found.average().coefficients(),
                pairs.contains("stored=1") || pairs.isEmpty() ? found.model().predictor() : "");
    }

    @ParameterizedTest
    @MethodSource("cells")
    void anOptionIsAppliedOrRefused(String line, Family family) {
        List<String> pairs = List.of(line.split(" > "));
        List<Object> with;
        try {
            with = answer(family, pairs);
        } catch (InvalidInputException refusal) {
            assertThat(line)
                    .as("what every family must take, but %s says: %s", family, refusal.getMessage())
                    .doesNotMatch("noise=(clusters|ar1|panel|weights)[^ ]*|absorb.*|outliers.*");
            assertThat(InvalidInputException.flagMessage(refusal)).contains("--");
            return;
        }
        int compared = line.startsWith("stored") ? 4 : 3;
        assertThat(with.subList(0, compared))
                .isNotEqualTo(answer(family, pairs.subList(0, pairs.size() - 1)).subList(0, compared));
    }

    /** The family is in every cell, a time limit's effect depends on the machine, and curves have their own tests. */
    @Test
    void everyOptionIsTried() {
        Set<String> tried = new HashSet<>(Set.of("family", "time-limit", "linear"));
        TRIED.forEach(line -> tried.add(line.replaceAll(".* > |=.*", "")));

        assertThat(tried).containsAll(ENCODING).containsAll(SelectOptions.DEFAULTS.names());
    }

    @Test
    void theLogarithmOfAnOffsetIsTakenInTrainingAndAfter() {
        Flawed table = new Flawed(Family.POISSON, 200, 1);
        Model given = Occam.select(table.problem(), table.options()).model();
        table.set("exposure", i -> Math.exp(table.at("exposure", i)));
        Model logged = Model.fromJson(Occam.select(table.problem().with("log", "exposure"), table.options())
                .model()
                .toJson());

        assertThat(logged.mean(new double[] {1, 0, 0, 0, 0, 0, 0, 5}))
                .isCloseTo(given.mean(new double[] {1, 0, 0, 0, 0, 0, 0, Math.log(5)}), withinPercentage(1e-4));
    }

    /** A level's effect is a column with a flat prior, as in a fit with the category forced in and a vague g. */
    @Test
    void absorbedLevelsGiveACountTheCoefficientsOfTheirIndicators() {
        Flawed table = new Flawed(Family.POISSON, 200, 1).dependent(10, 1).label("site", i -> "s" + i / 20);
        FitOptions options = FitOptions.DEFAULTS
                .withFamily(Family.POISSON)
                .with("offset", "exposure")
                .withG(1e9);
        Distribution expected =
                Occam.fit(table.problem().withFeatures("x1", "site"), options).coefficient("x1");
        Distribution absorbed = Occam.fit(table.problem().withFeatures("x1"), options.withAbsorb(List.of("site")))
                .coefficient("x1");

        assertThat(absorbed.mean()).isCloseTo(expected.mean(), within(1e-5));
        assertThat(absorbed.sd()).isCloseTo(expected.sd(), within(1e-5));
        assertThat(Occam.select(table.problem(), table.options().withAbsorb(List.of("site")))
                        .warnings())
                .anyMatch(warning -> warning.contains("constant given the absorbed effects"));
    }

    @ParameterizedTest
    @CsvSource({"BINOMIAL,scalar,rows", "MULTINOMIAL,scalar,rows", "COUNT,scalar,rows", "BINOMIAL,clusters:site,site"})
    void influenceEqualsSearchingAgainWithoutThoseRows(Family family, String noise, String by) {
        Flawed table = new Flawed(family, 40, 4).label("site", i -> String.valueOf(i / 5));
        Problem problem = table.problem().withFeatures("x1", "x2", "x3", "x4");
        SelectOptions options = table.options().with("noise", noise);
        Influence influence = Occam.select(problem, options)
                .withInfluence(problem, by)
                .influence()
                .orElseThrow();

        assertThat(influence.removals()).hasSize(4).allSatisfy((feature, removal) -> {
            int gone = Integer.parseInt(removal.name());
            Table rest = ((MemoryTable) problem.table())
                    .rows(IntStream.range(0, 40)
                            .filter(i -> by.equals("rows") ? i != gone - 1 : i / 5 != gone)
                            .toArray());
            assertThat(removal.inclusion())
                    .isCloseTo(
                            Occam.select(new Problem(rest, "y", problem.encoding(), problem.execution()), options)
                                    .inclusion()
                                    .getOrDefault(feature, -1.0),
                            within(0.01));
        });
    }

    @Test
    void aFeatureTooWideForTheTimeLimitIsNamedAndTheAnswerIsNotCalledConverged() {
        Flawed table = new Flawed(Family.MULTINOMIAL, 3000, 1).label("store", i -> "s" + i % 500);
        Selection found = Occam.select(
                table.problem().with("min-level-rows", "5"), table.options().withTimeLimit(Duration.ofSeconds(5)));

        assertThat(found.warnings()).anyMatch(warning -> warning.contains("no time to fit so many levels: \"store\""));
        assertThat(found.average().search().converged()).isFalse();
    }

    @ParameterizedTest
    @EnumSource(names = {"GAUSSIAN", "BINOMIAL"})
    void aSearchWithNoTimeIsNotConvergedAndItsBestModelHasWhatItIsSureOf(Family family) {
        Flawed table = new Flawed(family, 2000, 1);
        table.observe(i -> table.at("x1", i) + table.at("x2", i) + table.at("x3", i));
        Selection found = Occam.select(
                table.problem(), table.options().withSearch(Search.SAMPLE).withTimeLimit(Duration.ofMillis(1)));

        assertThat(found.average().search().converged()).isFalse();
        assertThat(found.selected()).contains("x1", "x2", "x3");
    }

    @Test
    void sumsOfAYesNoTargetAreNotTakenForALineInSilence() {
        Totals totals = Totals.of(new Flawed(Family.BINOMIAL, 100, 1).problem());

        assertThatThrownBy(() -> totals.select(SelectOptions.DEFAULTS)).hasMessageContaining("is 0 or 1");
        assertThatThrownBy(() -> totals.fit(FitOptions.DEFAULTS)).hasMessageContaining("is 0 or 1");
        assertThat(totals.select(SelectOptions.DEFAULTS.withFamily(Family.GAUSSIAN))
                        .selected())
                .containsExactly("x1");
        assertThat(Occam.select(totals.statistics(), SelectOptions.DEFAULTS, Execution.SERIAL)
                        .warnings())
                .anyMatch(warning -> warning.contains("is 0 or 1"));
    }
}
