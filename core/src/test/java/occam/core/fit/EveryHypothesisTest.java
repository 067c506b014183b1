package occam.core.fit;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.ToDoubleFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import occam.core.data.Dataset;
import occam.core.fit.DenseGaussian.Moments;
import occam.core.probability.Distribution;
import occam.core.probability.StudentT;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Holds every form of A under every form of B to the dense Gaussian formulas. */
class EveryHypothesisTest {
    private static final double ACCURACY = 1e-9;
    private static final int SEEDS = Integer.getInteger("seeds", 4);

    /** Counts stand for other rows than these, and are held to the repeated rows instead. Batches need more rows. */
    static Stream<Arguments> hypotheses() {
        return Cases.PRIORS.stream()
                .flatMap(prior -> Stream.of(Noise.Kind.values())
                        .filter(noise -> noise != Noise.Kind.COUNTS && noise != Noise.Kind.BATCHES)
                        .map(noise -> Arguments.of(prior, noise)));
    }

    @ParameterizedTest
    @MethodSource("hypotheses")
    void withMoreRowsThanFeatures(WeightPrior.Kind prior, Noise.Kind noise) {
        for (int seed = 0; seed < SEEDS; seed++) {
            int rows = 30 + 4 * (seed % 4);
            check(prior, Cases.noise(noise, rows), noise, rows, 4 + seed % 2, seed);
        }
    }

    @ParameterizedTest
    @MethodSource("hypotheses")
    void withMoreFeaturesThanRows(WeightPrior.Kind prior, Noise.Kind noise) {
        for (int seed = 0; seed < SEEDS; seed++) {
            int rows = 15 + seed % 3;
            check(prior, Cases.noise(noise, rows), noise, rows, 20, seed);
        }
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "weights:w+clusters:cluster",
                "clusters:cluster+clusters:group",
                "ar1+clusters:cluster",
                "panel:cluster,time+clusters:group+weights:w",
                "variance:east,north+ar1",
                "variance:east,north+ar1+nugget",
                "panel:cluster,time+nugget+weights:w",
                "season:time/5+panel:cluster,time+weights:w",
                "season:time/5+ar1+clusters:group",
                "field:east,north+ar1",
                "cells:cluster,group+clusters:cluster",
                "groups:group+clusters:cluster",
                "kernel:east,north+clusters:group",
                "weights:w+groups:group"
            })
    void formsCompose(String forms) {
        for (int seed = 0; seed < 2; seed++) {
            check(
                    seed == 0 ? WeightPrior.Kind.SCALAR : WeightPrior.Kind.ZELLNER,
                    Noise.parse(forms),
                    Noise.Kind.CLUSTERS,
                    40,
                    4,
                    seed);
        }
    }

    /** A panel's times have gaps.  */
    @ParameterizedTest
    @ValueSource(
            strings = {"panel:cluster,time", "ar1+clusters:group+weights:w", "ar1+nugget", "panel:cluster,time+nugget"})
    void aSecondLagJoinsOtherForms(String forms) {
        Dataset all = Cases.draw(41, 4, Noise.Kind.LAG2, 0);
        matchesTheDefinition(
                Cases.fit(
                        Cases.head(all, 40),
                        FitOptions.DEFAULTS
                                .withNoise(Noise.parse(forms + "+lag2"))
                                .withFix("rho", 0.8)
                                .withFix("partial", -0.6)),
                all,
                forms);
    }

    @Test
    void aSecondLagNeedsASeries() {
        assertThatThrownBy(() ->
                        Cases.fit(Cases.draw(40, 4, Noise.Kind.LAG2, 0), FitOptions.DEFAULTS.withNoise(Noise.LAG2)))
                .hasMessageContaining("ar1+lag2");
    }

    /** The row that is forecast begins a new batch. */
    @ParameterizedTest
    @ValueSource(strings = {"batches", "batches+weights:w", "batches+clusters:group"})
    void batchesAreClustersOfRowsBetweenTheFeaturesJumps(String forms) {
        int rows = 4 * Cases.BATCH;
        Dataset all = Cases.draw(rows + 1, 4, Noise.Kind.BATCHES, 0);

        matchesTheDefinition(
                Cases.fit(Cases.head(all, rows), FitOptions.DEFAULTS.withNoise(Noise.parse(forms))), all, forms);
    }

    @Test
    void batchesAreRefusedWhereNoFeatureJumps() {
        assertThatThrownBy(() -> Cases.fit(
                        Cases.draw(120, 4, Noise.Kind.SCALAR, 0), FitOptions.DEFAULTS.withNoise(Noise.BATCHES)))
                .hasMessageContaining("jump at no row");
    }

    /** Rows at one time share the series' value, but for a millionth. */
    @Test
    void rowsMayShareATimeUnderANugget() {
        Dataset drawn = Cases.draw(41, 4, Noise.Kind.PANEL, 0);
        Dataset all = Cases.with(drawn, 10, i -> Math.floor(drawn.role("time")[i] / 2));
        Noise panel = Cases.noise(Noise.Kind.PANEL, 40);
        Fit fit = Cases.fit(
                Cases.head(all, 40),
                FitOptions.DEFAULTS
                        .withNoise(panel.and(Noise.NUGGET))
                        .withFix("rho", 0.7)
                        .withFix("share[(row)]", 0.3));

        assertThat(fit.logEvidence())
                .isCloseTo(
                        new DenseGaussian(all, fit.options(), DenseGaussian.hyperparameters(fit)).logEvidence(),
                        within(1e-4));
        assertThatThrownBy(() -> Cases.fit(all, FitOptions.DEFAULTS.withNoise(panel)))
                .hasMessageContaining("add +nugget");
    }

    /** The series is then solved as effects of the times, beside those of the other levels. */
    @ParameterizedTest
    @ValueSource(strings = {"clusters:group", "weights:w+clusters:group", "variance:east,north", "season:time/5"})
    void sharedTimesJoinOtherForms(String other) {
        Dataset drawn = Cases.draw(61, 4, Noise.Kind.PANEL, 1);
        Dataset all = Cases.with(drawn, 10, i -> Math.floor(drawn.role("time")[i] / 2));
        Fit fit = Cases.fit(
                Cases.head(all, 60),
                FitOptions.DEFAULTS
                        .withNoise(Noise.parse("panel:cluster,time+nugget+" + other))
                        .withFix("rho", 0.7)
                        .withFix("share[(row)]", 0.3)
                        .withFix("share[cluster]", 0.2));

        assertThat(fit.logEvidence())
                .isCloseTo(
                        new DenseGaussian(all, fit.options(), DenseGaussian.hyperparameters(fit)).logEvidence(),
                        within(1e-7));
    }

    @Test
    void aPanelWithoutATimeTakesEachUnitsRowsInTurn() {
        Dataset rows = Cases.draw(40, 4, Noise.Kind.PANEL, 0);
        double[] units = rows.role("cluster");
        double[] turns = IntStream.range(0, rows.size())
                .mapToDouble(i ->
                        IntStream.range(0, i).filter(k -> units[k] == units[i]).count())
                .toArray();
        FitOptions options = FitOptions.DEFAULTS.withFix("rho", 0.7);

        Fit fit = Cases.fit(rows, options.withNoise(Noise.parse("panel:cluster")));

        assertThat(fit.logEvidence())
                .isCloseTo(
                        Cases.fit(
                                        Cases.with(rows, 10, i -> turns[i]),
                                        options.withNoise(Noise.panel("cluster", "time")))
                                .logEvidence(),
                        within(1e-9));
    }

    @Test
    void aPanelForecastsAGapFromBothSides() {
        Dataset drawn = Cases.draw(40, 4, Noise.Kind.PANEL, 0);
        Dataset all = drawn.rows(IntStream.range(0, 40).map(i -> (i + 21) % 40).toArray());
        matchesTheDefinition(
                Cases.fit(
                        Cases.head(all, 39),
                        FitOptions.DEFAULTS
                                .withNoise(Cases.noise(Noise.Kind.PANEL, 39))
                                .withFix("rho", 0.7)),
                all,
                "a middle row");
    }

    /** The seed also chooses among an intercept or none, a prior mean, a forced feature and a dropped row. */
    private static void check(WeightPrior.Kind prior, Noise form, Noise.Kind noise, int rows, int features, int seed) {
        Dataset drawn = Cases.draw(rows + 2, features, noise, seed);
        int dropped = seed % 2 == 0 ? 0 : 5;
        Dataset all = drawn.rows(
                IntStream.range(0, rows + 2).filter(i -> i != dropped).toArray());
        FitOptions options = FitOptions.DEFAULTS
                .withWeightPrior(Cases.prior(prior, features))
                .withNoise(form)
                .withIntercept(seed % 4 != 3)
                .withAlways(seed % 4 == 1 ? List.of("x2") : List.of())
                .with("prior-mean", seed % 4 > 0 ? "x1=5,x4=-2" : "");
        options = seed % 4 == 2 ? options.withBeta(0.8) : options;
        Fit fit = Cases.fit(Cases.head(all, rows), options);
        assertThat(fit.converged()).as("converged, seed %d", seed).isTrue();
        List<Double> trace = fit.trace();
        IntStream.range(1, trace.size())
                .forEach(i ->
                        assertThat(trace.get(i)).isGreaterThan(trace.get(i - 1) - ACCURACY * Math.abs(trace.get(i))));
        matchesTheDefinition(fit, all, "seed " + seed);
        isALocalMaximum(fit, all, "seed " + seed);
    }

    private static void matchesTheDefinition(Fit fit, Dataset all, String label) {
        DenseGaussian dense = new DenseGaussian(all, fit.options(), DenseGaussian.hyperparameters(fit));
        int width = all.layout().width();
        assertThat(fit.logEvidence())
                .as("evidence, " + label)
                .isCloseTo(dense.logEvidence(), within(ACCURACY * Math.abs(dense.logEvidence())));
        for (int column = 0; column < width; column++) {
            int j = column;
            assertClose(
                    fit.coefficient(j), dense.combination(Cases.array(width, i -> i == j ? 1 : 0)), "weight, " + label);
        }
        double sum = fit.covariance(0, 0) + 2 * fit.covariance().get(0, 1) + fit.covariance(1, 1);
        assertThat(sum)
                .as("covariance, " + label)
                .isCloseTo(
                        dense.combination(Cases.array(width, i -> i < 2 ? 1 : 0))
                                .variance(),
                        within(ACCURACY * (1 + sum)));
        assertClose(fit.intercept(), dense.intercept(), "intercept, " + label);
        StudentT forecast = (StudentT) fit.predictor().predict(Cases.newRow(all, all.size() - 1, 0));
        assertClose(StudentT.normal(forecast.location(), forecast.scale()), dense.prediction(), "forecast, " + label);
    }

    private static void assertClose(Distribution actual, Moments expected, String label) {
        double size = 1 + Math.abs(expected.mean()) + actual.sd();
        assertThat(actual.mean()).as("mean of " + label).isCloseTo(expected.mean(), within(ACCURACY * size));
        assertThat(actual.variance())
                .as("variance of " + label)
                .isCloseTo(expected.variance(), within(ACCURACY * size * size));
    }

    private static void isALocalMaximum(Fit fit, Dataset all, String label) {
        Map<String, Double> fitted = DenseGaussian.hyperparameters(fit);
        boolean learned = fit.options().weightPrior().kind() == WeightPrior.Kind.FULL;
        if (learned && fit.prior().alpha().isEmpty()) {
            return;
        }
        ToDoubleFunction<Map<String, Double>> objective = hyper -> {
            DenseGaussian dense = new DenseGaussian(all, fit.options(), hyper);
            return learned ? dense.learnedObjective(fit.prior().alpha().orElseThrow()) : dense.logEvidence();
        };
        double top = objective.applyAsDouble(fitted);
        for (String name : nudged(fit, fitted)) {
            for (double step : new double[] {-0.01, 0.01}) {
                Map<String, Double> moved = new HashMap<>(fitted);
                double value = moved.merge(name, step, (old, by) -> old + by * Math.max(Math.abs(old), 1e-3));
                if (isAllowed(name, value) && !passesItsLimit(fit, name, fitted.getOrDefault(name, value), value)) {
                    // A search stops within 1e-9 nats a step, which on a slow ridge leaves up to a thousand times that.
                    assertThat(objective.applyAsDouble(moved))
                            .as("%s nudged by %s from %s, %s", name, step, fitted.get(name), label)
                            .isLessThan(top + 1e-6);
                }
            }
        }
    }

    /** Noise is held if it is reported as unidentified, or a full A is learned from few rows. Long families are sampled. */
    private static List<String> nudged(Fit fit, Map<String, Double> fitted) {
        boolean betaFixed = fit.options().fixed().beta().isPresent();
        boolean learnedFromFewRows = fit.options().weightPrior().equals(WeightPrior.FULL)
                && fit.layout().width() >= fit.rows()
                && !betaFixed;
        boolean noiseHeld = !fit.noise().identified() || learnedFromFewRows;
        return fitted.keySet().stream()
                .filter(name -> !name.matches("row\\d\\d|row[4-9]|cov(\\d\\d|[4-9]),.*|variance\\d\\d"))
                .filter(name -> name.matches("variance.*|cov.*|g") || !noiseHeld)
                .filter(name -> !(betaFixed
                        && (name.equals("beta") || (name.startsWith("ratio") && fitted.getOrDefault(name, 0.0) == 1))))
                .filter(name -> !(name.equals("rho") && fitted.getOrDefault(name, 1.0) == 0))
                .sorted()
                .toList();
    }

    /** A warning says that the shape is held at a limit. The evidence may rise past it, but not back toward plain noise. */
    private static boolean passesItsLimit(Fit fit, String name, double from, double to) {
        if (fit.noise().warnings().stream().noneMatch(warning -> warning.contains("limit"))) {
            return false;
        }
        return name.startsWith("ratio")
                ? Math.abs(Math.log(to)) > Math.abs(Math.log(from))
                : name.matches("rho|partial|range|slope.*") && Math.abs(to) > Math.abs(from);
    }

    private static boolean isAllowed(String name, double value) {
        return switch (name) {
            case "nu" -> value >= 2.1 && value <= 1e4;
            case "rho", "partial" -> Math.abs(value) < 1;
            case "nugget", "share[cluster]", "share[(row)]", "share[time/5]", "share[field]" ->
                value >= 0 && value <= 1;
            default -> value >= 0 || name.startsWith("slope") || name.startsWith("cov");
        };
    }
}
