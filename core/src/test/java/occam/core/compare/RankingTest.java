package occam.core.compare;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;
import static org.assertj.core.api.Assertions.withinPercentage;

import java.util.Arrays;
import java.util.List;
import java.util.function.DoubleUnaryOperator;
import java.util.stream.IntStream;
import occam.core.Seeds;
import occam.core.probability.Beta;
import occam.core.probability.Mixture;
import org.apache.commons.math3.analysis.integration.gauss.GaussIntegratorFactory;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class RankingTest {
    private static final List<Candidate<String>> THREE = List.of(
            Candidate.of("a", 0).withParameters(3),
            Candidate.of("b", 0).withParameters(5),
            Candidate.of("c", 0).withParameters(4));

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {"uniform|1|1|1", "parsimony|4|1|2", "favour:b=0.8|1|8|1", "weights:2,0,6|1|0|3"})
    void priorsShareProbabilityInTheseProportions(String text, double a, double b, double c) {
        CandidatePrior prior = CandidatePrior.parse(text);
        Ranking<String> ranking = Ranking.of(THREE, prior);
        assertThat(prior).hasToString(text);
        assertThat(new double[] {ranking.probability("a"), ranking.probability("b"), ranking.probability("c")})
                .containsExactly(new double[] {a / (a + b + c), b / (a + b + c), c / (a + b + c)}, within(1e-15));
    }

    @Test
    void oddsComeAsRatiosAndAsLogarithms() {
        Ranking<String> ranking = Ranking.of(List.of(
                Candidate.of("1", Math.log(0.6794)),
                Candidate.of("2", Math.log(0.0006)),
                Candidate.of("3", Math.log(0.32))));
        assertThat(ranking.models()).extracting(Ranked::name).containsExactly("1", "3", "2");
        assertOdds(ranking.posteriorOdds("1", "2"), 1132.33, 3.054);
        assertOdds(ranking.posteriorOdds("1", "3"), 2.123, 0.327);
        assertOdds(ranking.posteriorOdds("2", "3"), 0.001875, -2.727);
    }

    private static void assertOdds(Odds odds, double ratio, double log10) {
        assertThat(odds.ratio()).isCloseTo(ratio, withinPercentage(0.01));
        assertThat(odds.log10()).isCloseTo(log10, within(5e-4));
    }

    @ParameterizedTest
    @ValueSource(doubles = {1, 6, 0.5})
    void bayesFactorsAgainstAnyOneModelGiveTheSameProbabilities(double reference) {
        Ranking<String> ranking = Ranking.of(
                List.of(
                        Candidate.ofBayesFactor("a", 1 / reference),
                        Candidate.ofBayesFactor("b", 6 / reference),
                        Candidate.ofBayesFactor("c", 0.5 / reference)),
                CandidatePrior.weights(0.5, 0.25, 0.25));
        assertThat(ranking.probability("b")).isCloseTo(1.5 / (0.5 + 1.5 + 0.125), within(1e-15));
        assertThat(ranking.bayesFactor("b", "a").ratio()).isCloseTo(6, within(1e-14));
        assertThat(ranking.get("b").priorOdds(ranking.get("a")).ratio()).isCloseTo(0.5, within(1e-14));
        assertThat(ranking.posteriorOdds("b", "a").ratio()).isCloseTo(3, within(1e-14));
        assertThat(ranking.logEvidence()).isCloseTo(Math.log(2.125 / reference), within(1e-14));
    }

    @Test
    void hugeEvidencesNeitherOverflowNorLoseTheirSum() {
        Ranking<String> ranking =
                Ranking.of(List.of(Candidate.of("a", -1e12), Candidate.of("b", -1e12), Candidate.of("c", -2e12)));
        assertThat(ranking.probability("a")).isCloseTo(0.5, within(1e-15));
        assertThat(ranking.bayesFactor("a", "c").log()).isEqualTo(1e12);
    }

    @Test
    void twoBetasPoolIntoADistributionWithTwoModes() {
        Mixture pooled = Ranking.of(List.of(
                        Candidate.of("first", new Beta(10, 2), Math.log(0.6)),
                        Candidate.of("second", new Beta(4, 6), Math.log(0.4))))
                .pool(beta -> beta);
        // 1/B(10, 2) = 110 and 1/B(4, 6) = 504.
        DoubleUnaryOperator density =
                x -> 0.6 * 110 * Math.pow(x, 9) * (1 - x) + 0.4 * 504 * Math.pow(x, 3) * Math.pow(1 - x, 5);
        assertThat(pooled.mean()).isCloseTo(0.66, within(1e-15));
        assertThat(pooled.variance()).isCloseTo(0.060204, within(5e-7));
        assertThat(pooled.density(0.3)).isCloseTo(density.applyAsDouble(0.3), within(1e-13));
        assertThat(integral(density, 0, pooled.quantile(0.025))).isCloseTo(0.025, within(1e-10));
        assertThat(integral(density, 0, pooled.quantile(0.975))).isCloseTo(0.975, within(1e-10));
        assertThat(pooled.modes())
                .hasSize(2)
                .startsWith(pooled.mode())
                .allSatisfy(mode -> assertThat(density.applyAsDouble(mode))
                        .isGreaterThan(
                                Math.max(density.applyAsDouble(mode - 1e-5), density.applyAsDouble(mode + 1e-5))));
        assertThat(pooled.allotment(1000)).containsExactly(600, 400);
        // Four standard errors of a mean of 10,000.
        assertThat(Arrays.stream(pooled.draws(10_000, Seeds.generator(1, 0)))
                        .average()
                        .orElseThrow())
                .isCloseTo(0.66, within(0.01));
    }

    @Test
    void theGammaExponentialEvidenceIsTheIntegralOverItsRate() {
        double[] waits = {0.5, 1.25, 2.25};
        GammaExponential model = GammaExponential.of(3, 2);
        // 2³ Γ(6) / (Γ(3) 6⁶), and the same by quadrature.
        assertThat(Math.exp(model.logEvidence(waits))).isCloseTo(480.0 / 46_656, withinPercentage(1e-11));
        assertThat(integral(rate -> model.rate().density(rate) * Math.pow(rate, 3) * Math.exp(-4 * rate), 0, 12))
                .isCloseTo(480.0 / 46_656, within(1e-12));
        GammaExponential after = model.candidate("m", waits).model();
        assertThat(after).isEqualTo(GammaExponential.of(6, 6));
        assertThat(after.rate().mode()).isCloseTo(5.0 / 6, within(1e-15));
        assertThat(integral(after.rate()::density, 0, after.rate().quantile(0.3)))
                .isCloseTo(0.3, within(1e-8));
    }

    @Test
    void theBetaBernoulliEvidenceIsTheProductOfItsForecasts() {
        BetaBernoulli model = BetaBernoulli.of(2, 3);
        assertThat(Math.exp(model.logEvidence(2, 1))).isCloseTo(2.0 / 5 * 3 / 6 * 3 / 7, within(1e-15));
        assertThat(model.candidate("m", 2, 1).model().chance()).isEqualTo(new Beta(4, 4));
    }

    /** MacKay (2003), §28.1. Numerators run from −50 to 50 and denominators from 1 to 50. */
    @Test
    void addingFourBeatsTheCubicThatAlsoFitsTheSeries() {
        double arithmetic = 1.0 / 101 / 101;
        double cubic = 1.0 / 101 * spellings(-1) / 5050 * spellings(9) / 5050 * spellings(23) / 5050;
        assertThat(arithmetic).isCloseTo(9.8e-5, withinPercentage(0.1));
        assertThat(cubic).isCloseTo(2.46e-12, withinPercentage(0.1));
        Ranking<String> ranking = Ranking.of(
                List.of(Candidate.of("cubic", Math.log(cubic)), Candidate.of("add 4", Math.log(arithmetic))));
        assertThat(ranking.best().name()).isEqualTo("add 4");
        assertThat(ranking.posteriorOdds("add 4", "cubic").ratio()).isCloseTo(4e7, withinPercentage(1));
    }

    private static long spellings(int elevenths) {
        return IntStream.rangeClosed(1, 50)
                .flatMap(denominator ->
                        IntStream.rangeClosed(-50, 50).filter(numerator -> 11 * numerator == elevenths * denominator))
                .count();
    }

    @Test
    void mistakesAreNamed() {
        assertThatThrownBy(() -> Ranking.of(THREE, CandidatePrior.weights(1, 2)))
                .hasMessageContaining("2 weights for 3 models");
        assertThatThrownBy(() -> Ranking.of(THREE, CandidatePrior.favour("d", 0.5)))
                .hasMessageContaining("no model \"d\"");
        assertThatThrownBy(() -> CandidatePrior.parse("favour:a")).hasMessageContaining("favour:NAME=P");
        assertThatThrownBy(() -> Candidate.of("a", Double.NaN)).hasMessageContaining("log evidence of \"a\"");
        assertThatThrownBy(() -> Ranking.of(List.of(THREE.get(0), THREE.get(0))))
                .hasMessageContaining("different name");
        assertThatThrownBy(() -> Ranking.of(List.of(Candidate.ofBayesFactor("a", 0))))
                .hasMessageContaining("ruled out");
    }

    private static double integral(DoubleUnaryOperator function, double from, double to) {
        return new GaussIntegratorFactory().legendre(64, from, to).integrate(function::applyAsDouble);
    }
}
