package occam.selection.tree;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import occam.core.data.Layout;
import occam.core.probability.LogSum;
import occam.selection.Problems;
import occam.selection.RandomProblem;
import occam.selection.SelectOptions;
import occam.selection.search.Deadline;
import occam.selection.search.Effort;
import occam.selection.search.HeadStart;
import occam.selection.search.Outcome;
import occam.selection.search.Pruner;
import occam.selection.search.Tally;
import occam.selection.space.Scored;
import occam.selection.space.Subset;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** The tuned tree against one factorisation for each model. */
class TreeSearchTest {
    static LongStream seeds() {
        return LongStream.range(0, Long.getLong("problems", 60));
    }

    @ParameterizedTest
    @MethodSource("seeds")
    void everySearchOfTheTreeAgreesWithPlainEnumeration(long seed) {
        RandomProblem problem = seed % 60 == 7 ? RandomProblem.of(seed, 18, 18) : RandomProblem.of(seed, 7, 13);
        Outcome plain = problem.plainly();
        ZellnerScorer scorer = problem.scorer();
        Tree tree = new Tree(scorer, plain.top().get(0).subset());
        // A poor head start, which knows only the base model, may cost time but must not change the answer.
        List<Scored> known = seed % 2 == 0 ? plain.top().subList(0, 1) : List.of(new Scored(Subset.EMPTY, 0));
        HeadStart headStart = new HeadStart(known, known.get(0).score(), seed % 4 < 2);
        Effort effort = problem.effort();
        Effort few = Effort.serial(0.01, 3, seed);

        assertExact(run(tree.within(0, effort, headStart)), plain);
        assertRanking(run(tree.ranking(effort, headStart)), plain, effort.ranked());
        for (double tolerance : new double[] {0.2, 0.01}) {
            Outcome bounded = run(tree.within(tolerance, few, headStart));
            assertThat(bounded.error()).isLessThanOrEqualTo(tolerance);
            assertThat(bounded.means().inclusion)
                    .containsExactly(plain.means().inclusion, within(bounded.error() + 1e-9));
            assertThat(bounded.logTotal()).isGreaterThan(plain.logTotal() - 1e-9);
            assertRanking(bounded, plain, few.ranked());
        }
    }

    @ParameterizedTest
    @MethodSource("seeds")
    void theBoundOfEveryNodeCoversItsModels(long seed) {
        ZellnerScorer scorer = RandomProblem.of(1000 + seed, 7, 11).scorer();
        Tree tree = new Tree(scorer, Subset.EMPTY);
        Node root = tree.root().blank();
        root.copy(tree.root());

        assertThat(checkedLogMass(tree, root)).isGreaterThanOrEqualTo(0);
    }

    @ParameterizedTest
    @MethodSource("seeds")
    void barringAUnitTakesAwayItsProbability(long seed) {
        RandomProblem problem = RandomProblem.of(4000 + seed, 7, 10);
        Outcome plain = problem.plainly();
        ZellnerScorer all = problem.scorer();
        int unit = (int) (seed % all.space().count());

        double logRest = new Tree(all, Subset.EMPTY).logTotalWithout(List.of(unit));

        assertThat(Math.exp(logRest - plain.logTotal())).isCloseTo(1 - plain.means().inclusion[unit], within(1e-9));
    }

    private static double checkedLogMass(Tree tree, Node node) {
        if (node.isFringe()) {
            double[] scores = new double[node.spareSize() > 0 ? node.free + 1 : 1];
            Arrays.setAll(scores, place -> tree.scorer().score(node.subsetWith(place)));
            return LogSum.of(scores);
        }
        double bound = new MassBound(tree).survey(node);
        Node child = node.blank();
        double with = child.include(node) ? checkedLogMass(tree, child) : Double.NEGATIVE_INFINITY;
        node.exclude();
        double mass = LogSum.of(new double[] {with, checkedLogMass(tree, node)});
        assertThat(bound).isGreaterThan(mass - 1e-8);
        return mass;
    }

    @Test
    void piecesHoldEveryModelOnce() {
        Random random = new Random(1);
        double[][] x = Problems.gaussian(60, 18, random);
        RandomProblem problem = new RandomProblem(
                x,
                Problems.target(x, row -> row[0] + random.nextGaussian()),
                Layout.numbered(18),
                SelectOptions.DEFAULTS);
        Tree tree = new Tree(problem.scorer(), Subset.EMPTY);
        Pruning none = new Pruning(0, Double.NEGATIVE_INFINITY, 0, 1, 8);
        List<boolean[]> pieces = Pieces.cut(tree, none, 40);
        TreeWalk.Job job = new TreeWalk.Job(tree, none, pieces, 7, Double.POSITIVE_INFINITY, Deadline.NEVER);

        assertThat(pieces).hasSizeGreaterThanOrEqualTo(40);
        assertThat(IntStream.range(0, 7)
                        .mapToLong(shard -> job.run(shard).models())
                        .sum())
                .isEqualTo(1 << 18);
    }

    private static Outcome run(Pruner.Plan search) {
        return search.run("", Double.POSITIVE_INFINITY);
    }

    /** Scores reach thousands of nats, so rounding moves a weight by about 1e-12; 1e-9 is the promise. */
    private static void assertExact(Outcome found, Outcome plain) {
        Tally expected = plain.means();
        assertThat(found.error()).isLessThanOrEqualTo(Pruner.ROUNDING);
        assertThat(found.logTotal()).isCloseTo(plain.logTotal(), within(1e-9));
        assertThat(found.means().inclusion).containsExactly(expected.inclusion, within(1e-9));
        assertThat(found.means().sizes).containsExactly(expected.sizes, within(1e-9));
        for (int column = 0; column < expected.first.length; column++) {
            double size = 1 + expected.second[column];
            assertThat(found.means().first[column]).isCloseTo(expected.first[column], within(1e-9 * size));
            assertThat(found.means().second[column]).isCloseTo(expected.second[column], within(1e-9 * size));
        }
        assertRanking(found, plain, plain.top().size());
    }

    /** Compares scores, since duplicate columns tie. */
    private static void assertRanking(Outcome found, Outcome plain, int count) {
        assertThat(scores(found.top(), count)).containsExactly(scores(plain.top(), count), within(1e-8));
    }

    private static double[] scores(List<Scored> models, int count) {
        return models.stream().limit(count).mapToDouble(Scored::score).toArray();
    }
}
