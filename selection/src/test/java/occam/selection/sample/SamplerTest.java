package occam.selection.sample;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import occam.selection.GPrior;
import occam.selection.ModelAverage;
import occam.selection.ModelPrior;
import occam.selection.Problems;
import occam.selection.RandomProblem;
import occam.selection.RankedModel;
import occam.selection.Search;
import occam.selection.SelectOptions;
import occam.selection.search.Outcome;
import occam.selection.search.Scorer;
import occam.selection.search.Tally;
import occam.selection.search.Walker;
import occam.selection.space.Subset;
import org.junit.jupiter.api.Test;

class SamplerTest {
    private static final int PROBLEMS = Integer.getInteger("problems", 40);

    @Test
    void estimatesAreWithinThreeStandardErrorsAboutAsOftenAsTheyShouldBe() {
        int misses = 0;
        double totalGap = 0;
        for (long seed = 0; seed < PROBLEMS; seed++) {
            RandomProblem problem =
                    seed % 4 == 3 ? RandomProblem.categorical(seed) : RandomProblem.of(2000 + seed, 7, 12);
            Scorer scorer = problem.chosenScorer();
            Outcome exact = problem.plainly();
            Outcome sampled =
                    problem.searched(problem.options().withTolerance(0.02).withSearch(Search.SAMPLE));

            double worst = 0;
            for (int unit = 0; unit < scorer.space().count(); unit++) {
                worst = Math.max(worst, Math.abs(sampled.means().inclusion[unit] - exact.means().inclusion[unit]));
            }
            assertThat(sampled.isWithin(0.02)).as("seed %d converged", seed).isTrue();
            assertThat(worst).as("seed %d", seed).isLessThan(0.035);
            assertThat(sampled.top().get(0).score())
                    .isCloseTo(exact.top().get(0).score(), within(1e-8));
            assertMomentsAreClose(sampled, exact.means(), scorer);
            misses += worst > 3 * sampled.error() + 1e-9 ? 1 : 0;
            totalGap += sampled.logTotal() - exact.logTotal();
        }
        // Student's t on 16 chains passes 3 in 0.9% of cases, and a few features have nearly the largest error.
        assertThat(misses).isLessThanOrEqualTo(1 + PROBLEMS / 20);
        assertThat(totalGap / PROBLEMS).isCloseTo(0, within(0.005));
    }

    /**
     * A moment is an inclusion probability p times a moment given inclusion. The first is off by up to three standard errors,
     * half of which shows in the root. The second is a mean over about 5,000 p models that differ by no more than its size, so four standard
     * errors are a share 0.06/√p. A feature less probable than the tolerance may never be visited, and is not checked.
     */
    private static void assertMomentsAreClose(Outcome sampled, Tally exact, Scorer scorer) {
        Map<Integer, Double> inclusion = new HashMap<>();
        Arrays.stream(scorer.forced()).forEach(column -> inclusion.put(column, 1.0));
        for (int unit = 0; unit < scorer.space().count(); unit++) {
            for (int column : scorer.space().unit(unit).columns) {
                inclusion.put(column, exact.inclusion[unit]);
            }
        }
        inclusion.values().removeIf(p -> p <= 0.02);
        inclusion.forEach((column, p) -> {
            double size = Math.sqrt(exact.second[column]);
            double share = Math.min(0.25, 3 * sampled.error() / p / 2 + 0.06 / Math.sqrt(p));
            assertThat(sampled.means().first[column])
                    .isCloseTo(exact.first[column], within(Math.min(0.15, share) * size));
            assertThat(Math.sqrt(sampled.means().second[column])).isCloseTo(size, within(share * size));
        });
    }

    @Test
    void theOddsOfEveryFlipAreThoseOfThePlainScorer() {
        for (long seed = 0; seed < 3L * PROBLEMS; seed++) {
            Scorer scorer = (seed % 3 == 2 ? RandomProblem.categorical(seed / 3) : RandomProblem.of(3000 + seed, 7, 18))
                    .chosenScorer();
            Walker walker = new Walker(scorer.space(), scorer.neighbourhoods().create(), Subset.EMPTY);
            FlipOdds odds = new FlipOdds(walker);
            Random random = new Random(seed);
            for (int step = 0; step < 25; step++) {
                odds.weigh();
                double[] expected = new double[walker.units()];
                double here = scorer.score(walker.subset());
                Arrays.setAll(expected, unit -> scorer.score(walker.subset().flip(unit)) - here);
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
