package occam.pipeline;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.assertj.core.api.Assertions.withinPercentage;

import java.util.Map;
import java.util.Objects;
import java.util.function.IntToDoubleFunction;
import java.util.function.ToDoubleFunction;
import java.util.stream.DoubleStream;
import java.util.stream.LongStream;
import occam.core.encoding.EncodingOptions;
import occam.core.family.Family;
import occam.core.fit.FitOptions;
import occam.core.probability.Distribution;
import occam.datasets.Tables;
import occam.multilevel.PartitionOptions;
import occam.selection.ForcedEffect;
import occam.selection.Heredity;
import occam.selection.SelectOptions;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** sleepstudy is from R's lme4 (Belenky and others 2003), and the BCG trials' log risk ratios from Colditz and others (1994). */
class ReportedEffectsTest {
    private static final Problem SLEEP = Problem.of(Tables.read(FamilyTables.resource("sleepstudy.csv")), "Reaction");
    private static final Problem BCG = Problem.of(Tables.read(FamilyTables.resource("bcg.csv")), "y");

    /** From lmer(Reaction ~ Days + (Days | Subject)). */
    @Test
    void varyingSlopesAreLme4s() {
        Regression fit =
                Occam.fit(SLEEP, FitOptions.DEFAULTS.with(Map.of("always", "Days", "noise", "clusters:Subject/Days")));

        assertThat(fit.coefficient("Days").mean()).isCloseTo(10.467286, within(1e-5));
        assertThat(fit.coefficient("Days").sd()).isCloseTo(1.54578894, within(1e-5));
    }

    @Test
    void slopesAreFoundUnasked() {
        assertThat(Occam.select(SLEEP, SelectOptions.DEFAULTS.with("always", "Days"))
                        .effects())
                .hasEntrySatisfying("Days", effect -> assertThat(effect.sd()).isBetween(1.45, 1.65));
    }

    /** The published REML estimates (Viechtbauer 2010). */
    @Test
    void knownVariancesGiveAMetaAnalysis() {
        FitOptions options = FitOptions.DEFAULTS.with("noise", "known:v+clusters:trial");
        Distribution overall = Occam.fit(BCG.withIgnore("lat"), options).fit().intercept();
        Distribution latitude = Occam.fit(BCG, options.with("always", "lat")).coefficient("lat");

        assertThat(new double[] {overall.mean(), overall.sd(), latitude.mean(), latitude.sd()})
                .containsExactly(new double[] {-0.7145, 0.1798, -0.0291, 0.0072}, within(1e-4));
    }

    /** Six confounders each move the target too little to be selected. */
    @ParameterizedTest
    @EnumSource(names = {"GAUSSIAN", "BINOMIAL", "POISSON"})
    void anIdleTreatmentTakesNoCredit(Family family) {
        double meanZ = LongStream.range(0, 30)
                .mapToDouble(seed -> {
                    Flawed table = new Flawed(family, 200, seed);
                    IntToDoubleFunction common = i -> Flawed.NULLS.stream()
                            .mapToDouble(name -> table.at(name, i))
                            .sum();
                    table.set("treat", i -> common.applyAsDouble(i) + table.random.nextGaussian())
                            .observe(i -> 0.15 * common.applyAsDouble(i));
                    ForcedEffect effect = Objects.requireNonNull(
                            Occam.select(table.problem(), table.options().with("always", "treat"))
                                    .effects()
                                    .get("treat"));
                    return effect.mean() / effect.sd();
                })
                .average()
                .orElseThrow();

        assertThat(meanZ).isCloseTo(0, within(3 / Math.sqrt(30)));
    }

    @Test
    void aRandomisedTreatmentIsNotAdjustedAndEachPriorHasItsEffect() {
        Flawed table = new Flawed(Family.GAUSSIAN, 200, 1).label("arm", i -> "abc".substring(i % 3, i % 3 + 1));
        Selection found = Occam.select(table.problem(), table.options().with("always", "arm"))
                .withSensitivity();

        assertThat(found.decisions()).anyMatch(decision -> decision.choice().equals("unadjusted"));
        assertThat(found.sensitivity().orElseThrow().cases())
                .allSatisfy(each -> assertThat(each.effects()).containsOnlyKeys("arm=b", "arm=c"));
    }

    @Test
    void levelsFromOneNormalAreNoBlocksButTwoKindsAre() {
        Flawed table = new Flawed(Family.GAUSSIAN, 600, 1).label("g", i -> "g" + i / 20);
        double[] levels =
                DoubleStream.generate(table.random::nextGaussian).limit(30).toArray();
        PartitionOptions options = PartitionOptions.DEFAULTS.with("by", "groups:g");

        assertThat(Occam.partition(
                                table.observe(i -> table.at("x1", i) + levels[i / 20])
                                        .problem()
                                        .withFeatures("x1"),
                                options)
                        .blockCount())
                .isOne();
        assertThat(Occam.partition(
                                table.observe(i -> table.at("x1", i) + 2 * (i / 20 % 2))
                                        .problem()
                                        .withFeatures("x1"),
                                options)
                        .blockCount())
                .isEqualTo(2);
        assertThat(Occam.partition(table.set("y", i -> i % 2).problem().withFeatures("x1"), options)
                        .warnings())
                .anyMatch(warning -> warning.contains("looks like classes"));
    }

    /** A forecast of the treatment from its own pair would take half of its variance. The product that is asked for by name is the reference. */
    @Test
    void aScreenedPairDoesNotForecastItsOwnSide() {
        Flawed table = new Flawed(Family.GAUSSIAN, 600, 1);
        table.set("treat", i -> Math.exp(0.7 * table.random.nextGaussian()))
                .set("side", i -> table.at("treat", i) / 2 + table.at("x2", i))
                .set("x2", i -> table.random.nextGaussian())
                .observe(i -> table.at("x1", i)
                        + table.at("treat", i)
                        + 2 * (table.at("treat", i) - 1.28) * (table.at("side", i) - 0.64));
        ToDoubleFunction<EncodingOptions> sd = encoding -> Objects.requireNonNull(Occam.select(
                                table.problem().withEncoding(encoding),
                                SelectOptions.DEFAULTS.with("always", "treat").withHeredity(Heredity.NONE))
                        .effects()
                        .get("treat"))
                .sd();

        assertThat(sd.applyAsDouble(EncodingOptions.DEFAULTS.with("nonlinear", "true")))
                .isCloseTo(
                        sd.applyAsDouble(EncodingOptions.DEFAULTS.with("interactions", "treat:side")),
                        withinPercentage(10));
    }
}
