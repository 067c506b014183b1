package occam.selection.glm;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.List;
import java.util.OptionalDouble;
import java.util.Random;
import java.util.stream.IntStream;
import occam.core.Execution;
import occam.core.data.Dataset;
import occam.core.data.Layout;
import occam.core.data.Term;
import occam.core.family.Family;
import occam.core.family.Response;
import occam.core.glm.Glm;
import occam.core.glm.HeldRows;
import occam.core.linalg.Dense;
import occam.selection.linear.Gram;
import occam.selection.space.ModelSpace;
import occam.selection.space.Subset;
import occam.selection.space.Unit;
import org.apache.commons.math3.analysis.UnivariateFunction;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class QuadraticModelTest {
    private static final int LEVELS = 7;

    private static QuadraticScorer scorer(int classes) {
        Random random = new Random(classes);
        int[] level = random.ints(400, 0, LEVELS).toArray();
        double[][] x = Dense.tabulate(
                level.length,
                LEVELS,
                (i, j) -> j == 0 ? level[i] / 3.0 + random.nextGaussian() : level[i] == j ? 1 : 0);
        double[] y = Dense.tabulate(
                level.length, i -> random.nextInt(3) == 0 ? level[i] % classes : random.nextInt(classes));
        Layout layout = new Layout(
                "y",
                List.of(
                        Term.numeric("x"),
                        new Term("c", List.of("c=1", "c=2", "c=3", "c=4", "c=5", "c=6"), List.of(), true, LEVELS - 1)),
                List.of());
        Response response = new Response(
                classes == 2 ? Family.BINOMIAL : Family.MULTINOMIAL,
                List.of("a", "b", "c", "d").subList(0, classes),
                List.of());
        Glm glm = new Glm(new HeldRows(Dataset.of(layout, x, y), response, null, Execution.SERIAL), response);
        ModelSpace space = new ModelSpace(
                IntStream.range(0, 2)
                        .mapToObj(t -> new Unit(new int[] {t}, layout.columnsOf(t), 1, 0, new int[0][], false, t == 1))
                        .toList(),
                size -> 0,
                2,
                level.length);
        FamilyPrior prior = new FamilyPrior(glm, space, OptionalDouble.of(level.length), false);
        return new QuadraticScorer(space, new Gram(glm.products(), true, new int[0]), prior, glm.base(), Subset.EMPTY);
    }

    @ParameterizedTest
    @ValueSource(ints = {2, 4})
    void aModelLosesWeightsAsIfItWereFactoredWithoutThem(int classes) {
        QuadraticScorer scorer = scorer(classes);
        int outputs = classes - 1;
        for (int unit = 0; unit < 2; unit++) {
            QuadraticModel both = scorer.base();
            QuadraticModel other = scorer.base();
            int lost = outputs * both.add(scorer.space().unit(unit).columns);
            both.add(scorer.space().unit(1 - unit).columns);
            other.add(scorer.space().unit(1 - unit).columns);

            assertThat(both.logEvidenceWithout(outputs, outputs + lost))
                    .hasValueCloseTo(other.logEvidence(), within(1e-9));
        }
    }

    @ParameterizedTest
    @ValueSource(ints = {2, 4})
    void theEvidenceAlongAVarianceIsThatOfAModelFactoredUnderIt(int classes) {
        QuadraticScorer scorer = scorer(classes);
        FamilyPrior prior = scorer.prior.withVariance(1, 1);
        Glm glm = prior.glm;
        Layout layout = glm.layout();
        QuadraticModel once = new QuadraticModel(scorer, prior);
        once.add(layout.featureColumns());

        UnivariateFunction evidence = once.byLogVariance(2 * glm.outputs());

        for (double log = -9; log < 5; log += 2) {
            QuadraticModel plain = new QuadraticModel(scorer, prior.withVariance(1, Math.exp(log)));
            plain.add(layout.featureColumns());
            assertThat(evidence.value(log)).isCloseTo(plain.logEvidence(), within(1e-8));
        }
    }
}
