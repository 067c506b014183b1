package occam.selection;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import occam.core.Execution;
import org.junit.jupiter.api.Test;

class SamplerTest {
    private static final int PROBLEMS = Integer.getInteger("problems", 40);

    @Test
    void estimatesAreWithinThreeStandardErrorsAboutAsOftenAsTheyShouldBe() {
        int misses = 0;
        double totalGap = 0;
        for (long seed = 0; seed < PROBLEMS; seed++) {
            RandomProblem problem = RandomProblem.of(2000 + seed, 7, 12);
            Target target = problem.target();
            Outcome exact = problem.plainly();
            Effort effort = Effort.of(
                    problem.options().withTolerance(0.02),
                    Execution.SERIAL,
                    problem.effort().runner());

            Outcome sampled = new Strategy(target, effort).run(Search.SAMPLE);

            double worst = 0;
            for (int unit = 0; unit < target.space().count(); unit++) {
                worst = Math.max(worst, Math.abs(sampled.means().inclusion[unit] - exact.means().inclusion[unit]));
            }
            assertThat(sampled.isWithin(0.02)).as("seed %d converged", seed).isTrue();
            assertThat(worst).as("seed %d", seed).isLessThan(0.035);
            assertThat(sampled.top().get(0).score())
                    .isCloseTo(exact.top().get(0).score(), within(1e-8));
            assertMomentsAreClose(sampled.means(), exact.means(), target);
            misses += worst > 3 * sampled.error() + 1e-9 ? 1 : 0;
            totalGap += sampled.logTotal() - exact.logTotal();
        }
        // Student's t on 16 chains passes 3 in 0.9% of cases, and a few features have nearly the largest error.
        assertThat(misses).isLessThanOrEqualTo(1 + PROBLEMS / 20);
        assertThat(totalGap / PROBLEMS).isCloseTo(0, within(0.005));
    }

    /** A feature less probable than the tolerance may never be visited, so nothing is promised of its moments. */
    private static void assertMomentsAreClose(Tally sampled, Tally exact, Target target) {
        int[] columns = IntStream.concat(
                        Arrays.stream(target.gram().forced()),
                        IntStream.range(0, target.space().count())
                                .filter(unit -> exact.inclusion[unit] > 0.02)
                                .flatMap(unit -> Arrays.stream(target.space().unit(unit).columns)))
                .toArray();
        for (int column : columns) {
            double size = Math.sqrt(exact.second[column]);
            assertThat(sampled.first[column]).isCloseTo(exact.first[column], within(0.15 * size + 1e-3));
            assertThat(Math.sqrt(sampled.second[column])).isCloseTo(size, within(0.25 * size + 1e-3));
        }
    }

    @Test
    void theOddsOfEveryFlipAreThoseOfThePlainScorer() {
        for (long seed = 0; seed < 3L * PROBLEMS; seed++) {
            Target target = RandomProblem.of(3000 + seed, 7, 18).target();
            Walker walker = new Walker(target, new RowCache(target.gram()), Subset.EMPTY);
            FlipOdds odds = new FlipOdds(target, walker);
            Random random = new Random(seed);
            for (int step = 0; step < 25; step++) {
                odds.weigh();
                double[] expected = new double[walker.units()];
                double here = target.score(walker.subset());
                Arrays.setAll(expected, unit -> target.score(walker.subset().flip(unit)) - here);
                for (int unit = 0; unit < expected.length && odds.own() > 1e-200; unit++) {
                    assertThat(Math.max(-100, Math.log(odds.flipped[unit] / odds.own())))
                            .as("seed %d, step %d, unit %d", seed, step, unit)
                            .isCloseTo(Math.max(-100, expected[unit]), within(1e-6));
                }
                int unit = random.nextInt(walker.units());
                if (expected[unit] > Double.NEGATIVE_INFINITY) {
                    walker.flip(unit);
                }
            }
        }
    }

    @Test
    void aModelsProbabilityAllowsForTheModelsNeverVisited() {
        SelectOptions options = SelectOptions.DEFAULTS.withG(GPrior.fixed(2)).withModelPrior(ModelPrior.UNIFORM);
        ModelAverage exact = Problems.select(Problems.bundled("fls", 22), options.withSearch(Search.EXHAUSTIVE));

        ModelAverage sampled = Problems.select(Problems.bundled("fls", 22), options.withSearch(Search.SAMPLE));

        assertThat(held(exact.topModels(1024))).isLessThan(0.1);
        assertThat(held(sampled.topModels(1024)) / held(exact.topModels(1024))).isCloseTo(1, within(0.15));
    }

    private static double held(List<RankedModel> models) {
        return models.stream().mapToDouble(RankedModel::probability).sum();
    }
}
