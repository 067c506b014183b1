package occam.experiments;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import occam.core.Execution;
import occam.core.InvalidInputException;
import occam.core.family.ClassForecast;
import occam.core.family.Family;
import occam.core.linalg.Vector;
import occam.core.probability.Distribution;
import occam.pipeline.validation.Fold;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ClassesTest {
    @TempDir
    Path folder;

    private Results run(String yaml) throws IOException {
        Random random = new Random(1);
        StringBuilder csv = new StringBuilder("x,z,flag,kind,visits\n");
        for (int i = 0; i < 90; i++) {
            double x = random.nextGaussian();
            double latent = x + 0.5 * random.nextGaussian();
            String kind = i == 0 ? "rare" : latent < -0.5 ? "low" : latent < 0.5 ? "mid" : i % 7 == 0 ? "High" : "high";
            csv.append(x + "," + random.nextGaussian() + "," + (latent > 0.5 ? 1 : 0) + "," + kind + ","
                    + (int) Math.exp(1 + latent / 2) + "\n");
        }
        Files.writeString(folder.resolve("t.csv"), csv);
        return Fixtures.spec(folder, yaml).restart(folder.resolve("out"), Execution.DEFAULTS);
    }

    @ParameterizedTest
    @CsvSource({
        "flag, auto, 0.45, 'least-squares, stepwise, partition,'",
        "kind, auto, 1.2, ''",
        "visits, poisson, 1.9, 'least-squares,'",
        "visits, count, 1.9, ''"
    })
    void everyMethodThatSuitsTheTargetRuns(String target, String family, double mostLoss, String lines)
            throws IOException {
        Results results = run("""
data: {file: t.csv, name: t, target: %s, family: %s, features: [x, z]}
methods: [select, {method: select, name: best, use: best}, %s fit, compare, {method: compare, name: one, use: best}, {method: lasso, folds: 3}]
splits: {folds: 3}
findings: [inclusion, coefficients, models]
""".formatted(target, family, lines));
        assertThat(results.failures()).as(results.warnings().toString()).isZero();
        assertThat(results.scores())
                .filteredOn(score -> score.metric() == Metric.LOG_LOSS)
                .hasSize(6)
                .allSatisfy(score -> assertThat(score.estimate().mean()).isBetween(0.0, mostLoss));
        assertThat(results.scores())
                .filteredOn(score -> score.metric() == Metric.AUC)
                .hasSize(target.equals("flag") ? 9 : target.equals("kind") ? 6 : 0)
                .allSatisfy(score -> assertThat(score.estimate().mean()).isBetween(0.7, 1.0));
        assertThat(results.scores()).noneMatch(score -> score.metric() == Metric.LOG_SCORE);
        assertThat(results.findings())
                .filteredOn(found -> found.finding() == Finding.COEFFICIENTS
                        && found.item().equals(target.equals("kind") ? "x[low]" : "x"))
                .hasSizeGreaterThanOrEqualTo(6)
                .allMatch(found -> target.equals("kind") ? found.mean() < 0 : found.mean() > 0);
    }

    @Test
    void thePositiveLabelChangesNoScoreAndGaussianFitsALine() throws IOException {
        Results results = run("""
data: [pima, {file: t.csv, name: line, target: flag, family: gaussian, features: x}]
methods: [fit, {method: fit, name: swapped, positive: "No", data: pima}]
""");
        for (Metric metric : List.of(Metric.LOG_LOSS, Metric.AUC, Metric.RMSE)) {
            assertThat(results.score("pima", "swapped", metric).estimate().mean())
                    .isCloseTo(results.score("pima", "fit", metric).estimate().mean(), within(1e-6));
        }
        assertThat(results.score("line", "fit", Metric.LOG_SCORE).estimate().mean())
                .isFinite();
        assertThat(results.data())
                .extracting(data -> data.splits().toString())
                .containsExactly("5 stratified folds", "5 folds");
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "{data: pima, methods: stepwise} | holds classes",
                "{data: pima, methods: partition} | holds classes",
                "{data: pima, methods: select, metrics: coverage} | coverage does not suit the binomial target",
                "{data: diabetes, methods: select, metrics: auc} | auc does not suit the gaussian target",
                "{data: diabetes, methods: select, splits: stratified} | need a target of classes",
                "{data: diabetes, methods: {method: select, family: binomial}} | but the data set",
                "{data: {file: t.csv, target: kind, family: binomial}, methods: select} | must have 2 distinct"
            })
    void whatDoesNotSuitTheFamilyIsRefusedBeforeAnyFit(String spec, String message) {
        assertThatThrownBy(() -> run(spec))
                .isInstanceOf(InvalidInputException.class)
                .hasMessageContaining(message);
    }

    @Test
    void scoresAreThoseWorkedByHand() {
        List<Distribution> forecasts = DoubleStream.of(0.1, 0.4, 0.4, 0.8, 0.3)
                .<Distribution>mapToObj(p -> new ClassForecast(List.of("a", "b"), Vector.of(1 - p, p)))
                .toList();
        FoldScores scores = new FoldScores(Family.BINOMIAL, forecasts, Vector.of(0, 0, 1, 1, 1));
        // Of the six pairs, four are in order and one is tied.
        assertThat(scores.measure(Metric.AUC)).isCloseTo(4.5 / 6, within(1e-12));
        assertThat(scores.measure(Metric.LOG_LOSS))
                .isCloseTo(-Math.log(0.9 * 0.6 * 0.4 * 0.8 * 0.3) / 5, within(1e-12));
    }

    @Test
    void stratifiedFoldsShareOutEachClass() {
        double[] classes = new Random(2)
                .doubles(103)
                .map(u -> u < 0.06 ? 2 : u < 0.3 ? 1 : 0)
                .toArray();
        List<Fold> folds = Splits.of(Splits.Kind.STRATIFIED).deal(classes, 1);
        assertThat(folds.stream()
                        .flatMapToInt(fold -> Arrays.stream(fold.test()))
                        .sorted()
                        .toArray())
                .isEqualTo(IntStream.range(0, 103).toArray());
        for (double code : new double[] {0, 1, 2}) {
            var counts = folds.stream()
                    .mapToLong(fold -> Arrays.stream(fold.test())
                            .filter(row -> classes[row] == code)
                            .count())
                    .summaryStatistics();
            assertThat(counts.getMax() - counts.getMin()).isLessThanOrEqualTo(1);
        }
    }
}
