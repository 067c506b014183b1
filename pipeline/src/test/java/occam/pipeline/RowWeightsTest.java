package occam.pipeline;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.stream.IntStream;
import occam.core.family.Family;
import occam.core.fit.FitOptions;
import occam.core.fit.Noise;
import occam.core.table.MemoryTable;
import occam.selection.GPrior;
import occam.selection.SelectOptions;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Weights, which add no evidence, and counts, which do. */
class RowWeightsTest {
    @ParameterizedTest
    @EnumSource(names = {"GAUSSIAN", "BINOMIAL", "MULTINOMIAL", "COUNT"})
    void countsGiveTheAnswerOfTheRepeatedRows(Family family) {
        Flawed table = new Flawed(family, 60, 1).set("n", i -> i % 4);
        Problem cells = table.problem().withFeatures("x1", "x2", "x3");
        Problem repeated = Problem.of(
                        ((MemoryTable) cells.table())
                                .rows(IntStream.range(0, 60)
                                        .flatMap(i -> IntStream.range(0, i % 4).map(copy -> i))
                                        .toArray()),
                        "y")
                .withEncoding(cells.encoding());
        FitOptions fit = family == Family.COUNT
                ? FitOptions.DEFAULTS.withFamily(family).with("offset", "exposure")
                : FitOptions.DEFAULTS.withFamily(family);
        Selection counted =
                Occam.select(cells, table.options().withNoise(Noise.counts("n")).withLinear(true));

        Occam.select(repeated, table.options().withNoise(Noise.SCALAR).withLinear(true))
                .inclusion()
                .forEach((name, expected) ->
                        assertThat(counted.inclusion().get(name)).isCloseTo(expected, within(1e-6)));
        assertThat(Occam.fit(cells, fit.withNoise(Noise.counts("n"))).logEvidence())
                .isCloseTo(Occam.fit(repeated, fit).logEvidence(), within(1e-5));
    }

    /** An irrelevant feature's coefficient over its sd is standard normal, which it would not be with an sd 1.6 times too small. */
    @ParameterizedTest
    @EnumSource(names = {"GAUSSIAN", "BINOMIAL", "POISSON"})
    void surveyWeightsLeaveNoiseItsTrueSpread(Family family) {
        double squares = IntStream.range(0, 15)
                .mapToObj(seed -> {
                    Flawed table = new Flawed(family, 1500, seed);
                    table.set("w", i -> Math.rint(Math.exp(7 + table.random.nextGaussian())));
                    return Occam.select(
                                    table.problem(),
                                    table.options()
                                            .with("noise", "weights:w+scalar")
                                            .withAlways(Flawed.NULLS))
                            .average()
                            .coefficients();
                })
                .flatMap(all -> Flawed.NULLS.stream().map(all::get))
                .mapToDouble(each -> Math.pow(each.mean() / each.sd(), 2))
                .average()
                .orElseThrow();

        assertThat(squares).isBetween(0.65, 1.45); // three sd of the mean of 90 squares
    }

    @Test
    void wholeWeightsAreNoCliffButGetAHint() {
        Flawed table = new Flawed(Family.BINOMIAL, 100, 1);
        Selection whole = Occam.select(
                table.set("w", i -> i % 2 == 0 ? 1 : 10).problem(),
                table.options().with("noise", "weights:w"));
        Selection near = Occam.select(
                table.set("w", i -> i % 2 == 0 ? 1 : 10.01).problem(),
                table.options().with("noise", "weights:w"));

        near.inclusion()
                .forEach((name, expected) ->
                        assertThat(whole.inclusion().get(name)).isCloseTo(expected, within(1e-3)));
        assertThat(whole.warnings()).anyMatch(warning -> warning.contains("counts:"));
        assertThat(near.warnings()).noneMatch(warning -> warning.contains("counts:"));
    }

    @Test
    void truePrecisionsKeepAllTheirEvidence() {
        Flawed table = new Flawed(Family.GAUSSIAN, 500, 1);
        table.set("w", i -> Math.exp(table.random.nextGaussian()))
                .set("y", i -> table.at("x1", i) + table.random.nextGaussian() / Math.sqrt(table.at("w", i)));
        SelectOptions options = table.options().with("noise", "weights:w");

        assertThat(Occam.select(table.problem(), options).inclusion())
                .isEqualTo(Occam.select(table.problem(), options.withG(GPrior.AUTO))
                        .inclusion());
    }
}
