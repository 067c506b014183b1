package occam.selection;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;
import static org.mockito.ArgumentMatchers.any;
import static org.mockito.ArgumentMatchers.anyInt;
import static org.mockito.ArgumentMatchers.eq;
import static org.mockito.Mockito.doThrow;
import static org.mockito.Mockito.mock;
import static org.mockito.Mockito.mockingDetails;
import static org.mockito.Mockito.times;
import static org.mockito.Mockito.verify;
import static org.mockito.Mockito.when;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.ObjectInputStream;
import java.io.ObjectOutputStream;
import java.io.Serializable;
import java.time.Duration;
import java.util.Optional;
import java.util.Random;
import java.util.concurrent.CancellationException;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import occam.core.Execution;
import occam.core.InvalidInputException;
import occam.core.Progress;
import occam.core.ShardRunner;
import occam.core.data.Layout;
import occam.core.predict.Posterior;
import occam.core.stats.Statistics;
import occam.selection.SearchReport.Accuracy;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.mockito.ArgumentCaptor;

/** How searches are chosen, spread, limited and stopped. */
class StrategyTest {
    private static final Statistics GROWTH = Problems.bundled("fls", 41);
    private static final Statistics FEWER = Problems.bundled("fls", 24);
    private static final SelectOptions LOOSE = SelectOptions.DEFAULTS.withTolerance(0.05);

    /** Runs every shard on a copy of the job, as a cluster would. */
    private static final class Copying implements ShardRunner {
        @Override
        public <R extends Serializable> void run(Job<R> job, int count, Consumer<R> inOrder) {
            Job<R> remote = copy(job);
            for (int shard = 0; shard < count; shard++) {
                inOrder.accept(copy(remote.run(shard)));
            }
        }

        @SuppressWarnings({"unchecked", "BanSerializableRead"})
        private static <T> T copy(T value) {
            ByteArrayOutputStream bytes = new ByteArrayOutputStream();
            try (ObjectOutputStream out = new ObjectOutputStream(bytes)) {
                out.writeObject(value);
                out.flush();
                return (T) new ObjectInputStream(new ByteArrayInputStream(bytes.toByteArray())).readObject();
            } catch (IOException | ClassNotFoundException e) {
                throw new IllegalStateException(e);
            }
        }
    }

    @ParameterizedTest
    @EnumSource(names = {"EXHAUSTIVE", "BOUNDED", "SAMPLE"})
    void theAnswerIsTheSameToTheLastBitWhereverItRuns(Search search) {
        SelectOptions options = LOOSE.withSearch(search);

        ModelAverage threaded = Subsets.search(FEWER, options, Execution.DEFAULTS.withThreads(3));
        ModelAverage copied = Subsets.search(FEWER, options, Execution.SERIAL, new Copying());

        assertThat(copied.coefficients()).isEqualTo(threaded.coefficients());
        assertThat(copied.topModels(1024)).isEqualTo(threaded.topModels(1024));
        assertThat(copied.search()).isEqualTo(threaded.search());
    }

    @Test
    void aBoundedSearchSkipsMostModelsAndKeepsItsPromise() {
        ModelAverage exact = Subsets.search(FEWER, SelectOptions.DEFAULTS, Execution.DEFAULTS);

        ModelAverage bounded = Problems.select(FEWER, SelectOptions.DEFAULTS.withSearch(Search.BOUNDED));

        assertThat(exact.search().method()).isEqualTo(Search.EXHAUSTIVE);
        assertThat(bounded.search().accuracy()).isEqualTo(Accuracy.BOUNDED);
        assertThat(bounded.search().models()).isLessThan(exact.search().models() / 2);
        assertThat(bounded.search().error()).isBetween(1e-4, 0.01);
        exact.inclusion()
                .forEach(
                        (feature, probability) -> assertThat(bounded.inclusion().get(feature))
                                .isCloseTo(probability, within(bounded.search().error())));
        assertThat(bounded.best().probability())
                .isBetween(0.99 * exact.best().probability(), exact.best().probability());
    }

    @Test
    void autoSamplesWhenNothingBetterIsQuick() {
        SearchReport report = Subsets.search(GROWTH, LOOSE, Execution.DEFAULTS).search();

        assertThat(report.method()).isEqualTo(Search.SAMPLE);
        assertThat(report.converged()).isTrue();
        assertThat(report.rankingProven()).isFalse();
        assertThat(report.chains()).hasSize(16);
    }

    @Test
    void aCapMakesManyFeaturesExact() {
        Random random = new Random(2);
        double[][] x = Problems.gaussian(40, 70, random);
        double[] y = Problems.target(x, row -> row[3] + 0.6 * row[68] + random.nextGaussian());
        RandomProblem problem = new RandomProblem(x, y, Layout.numbered(70), SelectOptions.DEFAULTS.withMaxSize(3));

        ModelAverage average = Problems.select(problem.statistics(), problem.options());

        assertThat(average.search().models()).isEqualTo(1 + 70 + 2415 + 54_740);
        assertThat(average.inclusion().values().stream().mapToDouble(p -> p).toArray())
                .containsExactly(problem.plainly().means().inclusion, within(1e-11));
    }

    @Test
    void aHopelessSearchIsRefusedWithTheWayOut() {
        assertThatThrownBy(() -> Problems.select(GROWTH, SelectOptions.DEFAULTS.withSearch(Search.EXHAUSTIVE)))
                .isInstanceOf(InvalidInputException.class)
                .hasMessageContainingAll("hours", "withSearch bounded", "withMaxSize", "withTimeLimit");
    }

    @ParameterizedTest
    @EnumSource
    void aTimeLimitGivesTheBestAnswerSoFarWithItsError(Search search) {
        SelectOptions options =
                SelectOptions.DEFAULTS.withSearch(search).withTolerance(1e-4).withTimeLimit(Duration.ofMillis(50));

        ModelAverage average = Problems.select(GROWTH, options);

        assertThat(average.search().converged()).isFalse();
        assertThat(average.search().error()).isBetween(1e-4, 0.5);
        assertThat(average.warnings()).anyMatch(warning -> warning.contains("misses the tolerance"));
        assertThat(average.inclusion().values()).allMatch(p -> p >= 0 && p <= 1);
    }

    @Test
    void progressRisesAndCancellationEndsTheSearch() {
        Progress progress = mock();
        BooleanSupplier cancelled =
                () -> mockingDetails(progress).getInvocations().size() == 3;
        ArgumentCaptor<Double> fractions = ArgumentCaptor.captor();
        Execution execution = Execution.DEFAULTS.withProgress(progress).withCancellation(cancelled);
        SelectOptions options = SelectOptions.DEFAULTS.withSearch(Search.EXHAUSTIVE);

        assertThatThrownBy(() -> Subsets.search(Problems.bundled("fls", 34), options, execution))
                .isInstanceOf(CancellationException.class);
        verify(progress, times(3)).update(eq("Scoring every model"), fractions.capture());
        assertThat(fractions.getAllValues()).isSorted().allMatch(fraction -> fraction > 0 && fraction < 0.01);
    }

    @Test
    void aRunnerThatFailsEndsTheSearchWithItsOwnError() {
        ShardRunner runner = mock();
        RuntimeException lost = new IllegalStateException("The cluster has gone.");
        doThrow(lost).when(runner).run(any(), anyInt(), any());

        assertThatThrownBy(() -> Subsets.search(FEWER, LOOSE, Execution.SERIAL, runner))
                .isSameAs(lost);
    }

    @Test
    void aScorerOfOnesOwnDecidesTheProbabilities() {
        SubsetScorer.Fit plain = mock();
        SubsetScorer.Fit favoured = mock();
        Posterior nothing = mock();
        when(plain.posterior()).thenReturn(nothing);
        when(favoured.posterior()).thenReturn(nothing);
        when(favoured.logBayesFactor()).thenReturn(Math.log(5));
        SubsetScorer scorer = mock();
        when(scorer.fit(any())).thenReturn(Optional.of(plain));
        when(scorer.fit(new int[] {1})).thenReturn(Optional.of(favoured));

        ModelAverage average = Subsets.search(
                Problems.bundled("fls", 2), LOOSE.withModelPrior(ModelPrior.UNIFORM), scorer, Execution.SERIAL);

        // The four models weigh 1, 1, 5 and 1.
        assertThat(average.inclusion().values().stream().mapToDouble(p -> p).toArray())
                .containsExactly(new double[] {2 / 8.0, 6 / 8.0}, within(1e-14));
    }
}
