package occam.experiments;

import static occam.experiments.Fixtures.always;
import static occam.experiments.Fixtures.repeatableFiles;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CancellationException;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicReference;
import occam.core.Execution;
import occam.core.InvalidInputException;
import occam.core.probability.PointMass;
import occam.core.probability.StudentT;
import occam.datasets.synthetic.Generator;
import occam.experiments.method.Method;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class OutputFolderTest {
    private static final String SPEC = """
            seed: 1
            data: [{file: d.csv, target: y}]
            methods: [{method: ridge, folds: 3}]
            splits: {folds: 2}
            metrics: [rmse]
            """;
    private static final String ROWS = "x,y\n1.5,2\n2,3.5\n3,4\n4.5,4\n5,7\n6,6.5\n7,9\n8.5,8\n9,11\n10,10\n";

    private static final Experiment SMALL = Experiment.titled("Small")
            .withData(Data.generated("d", Generator.of(Generator.Kind.SPARSE, 40, 4), 2))
            .withMethod("stepwise")
            .withMetrics(Metric.RMSE, Metric.LOG_SCORE, Metric.STABILITY)
            .withFindings(Finding.values());

    private final Path folder;
    private final Path out;

    OutputFolderTest(@TempDir Path folder) {
        this.folder = folder;
        this.out = folder.resolve("out");
    }

    @Test
    void everyFileButTheTimesIsTheSameOnAnyNumberOfThreads() throws IOException {
        Experiment experiment = SMALL.withSplits(Splits.DEFAULTS.withFolds(3))
                .withMethod(Contender.of("sampled", Methods.DEFAULTS.named("select"))
                        .with("search", "sample")
                        .with("tolerance", "0.05"));
        for (String name : Methods.DEFAULTS.names()) {
            experiment = name.equals("stepwise") ? experiment : experiment.withMethod(name);
        }

        assertThat(experiment.run(out, Execution.SERIAL).failures()).isZero();
        experiment.run(folder.resolve("five"), Execution.DEFAULTS.withThreads(5));

        assertThat(repeatableFiles(folder.resolve("five")))
                .containsKeys("results.csv", "folds.csv", "report.html", "tables/rmse.tex", "figures/rmse.svg")
                .isEqualTo(repeatableFiles(out));
    }

    @Test
    void anotherMethodOrDataSetChangesNoOtherResult() {
        Results alone = SMALL.run(Execution.SERIAL);

        Results among = Experiment.titled("")
                .withData(Data.bundled("longley"))
                .withData(SMALL.data().get(0))
                .withMethod("ridge")
                .withMethod("stepwise")
                .run(Execution.SERIAL);

        assertThat(among.score("d", "stepwise", Metric.RMSE).estimate())
                .isEqualTo(alone.score("d", "stepwise", Metric.RMSE).estimate());
    }

    @Test
    void aKilledRunResumesToTheSameFilesWithoutRepeatingItsWork() throws IOException {
        AtomicInteger fits = new AtomicInteger();
        Method counted = (training, seed) -> {
            fits.incrementAndGet();
            return Methods.DEFAULTS.named("ridge").fit(training, seed);
        };
        Experiment experiment = SMALL.withMethod("counted", counted);
        assertThatThrownBy(() -> experiment.run(out, Execution.SERIAL.withCancellation(() -> fits.get() > 5)))
                .isInstanceOf(CancellationException.class);
        assertThat(out.resolve("results.csv")).doesNotExist();
        String journal = Files.readString(out.resolve("cells.jsonl"));
        Files.writeString(out.resolve("cells.jsonl"), journal.substring(0, journal.length() - 20));
        fits.set(0);

        Results resumed = experiment.run(out, Execution.DEFAULTS.withThreads(3));

        // Of its 12 fits, four were whole in the journal, and one of those is repeated to check its code.
        assertThat(resumed.resumed()).isEqualTo(12 + 4);
        assertThat(fits).hasValue(12 - 4 + 1);
        assertThat(experiment.run(out, Execution.SERIAL).resumed()).isEqualTo(24);
        experiment.run(folder.resolve("unbroken"), Execution.SERIAL);
        assertThat(repeatableFiles(out)).isEqualTo(repeatableFiles(folder.resolve("unbroken")));
    }

    @ParameterizedTest
    @CsvSource({
        "seed: 1, seed: 2, seed",
        "folds: 3, folds: 4, methods",
        "folds: 2, folds: 3, data or splits",
        "rmse, size, metrics",
        "6.5, 6.6, data or splits"
    })
    void aChangedSpecOrFileIsNeverMixedWithOldResults(String before, String after, String part) throws IOException {
        read(SPEC, ROWS).run(out, Execution.SERIAL);
        Map<String, String> old = repeatableFiles(out);
        Experiment changed = read(SPEC.replace(before, after), ROWS.replace(before, after));

        assertThatThrownBy(() -> changed.run(out, Execution.SERIAL))
                .isInstanceOf(InvalidInputException.class)
                .hasMessageContaining("what differs: " + part)
                .hasMessageContaining("Experiment.restart");
        assertThat(repeatableFiles(out)).isEqualTo(old);

        assertThat(changed.restart(out, Execution.SERIAL).resumed()).isZero();
        changed.run(folder.resolve("fresh"), Execution.SERIAL);
        assertThat(repeatableFiles(out)).isEqualTo(repeatableFiles(folder.resolve("fresh")));
    }

    @Test
    void aNewTitleCommentOrLineEndKeepsTheFits() throws IOException {
        read(SPEC, ROWS).run(out, Execution.SERIAL);

        Results again = read("# Why\ntitle: Better\n" + SPEC, ROWS.replace("\n", "\r\n"))
                .run(out, Execution.SERIAL);

        assertThat(again.resumed()).isEqualTo(again.cells());
        assertThat(out.resolve("report.html")).content().contains("Better");
    }

    @Test
    void changedCodeInAUsersMethodIsNoticed() {
        AtomicReference<Double> guess = new AtomicReference<>(0.0);
        Experiment experiment = SMALL.withMethod("mine", (training, seed) -> always(new PointMass(guess.getAcquire())));
        experiment.run(out, Execution.SERIAL);
        guess.set(1.0);

        assertThatThrownBy(() -> experiment.run(out, Execution.SERIAL)).hasMessageContaining("its code has changed");
    }

    @Test
    void aFailedCellIsRecordedTheRestGoOnAndTheNextRunTriesItAgain() throws IOException {
        AtomicBoolean broken = new AtomicBoolean(true);
        Experiment experiment = SMALL.withMethod("flaky", (training, seed) -> {
            if (broken.getAndSet(false)) {
                throw new IllegalStateException("no luck");
            }
            return always(StudentT.normal(0, 1));
        });

        Results results = experiment.run(out, Execution.SERIAL);

        assertThat(results.failures()).isEqualTo(1);
        assertThat(results.scores()).extracting(Score::method).containsOnly("stepwise");
        assertThat(results.warnings()).singleElement().asString().contains("failed in 1 of 12 fits", "no luck");
        assertThat(Files.readAllLines(out.resolve("failures.csv")))
                .containsExactly(
                        "data,sample,method,repeat,fold,message",
                        "d,1,flaky,1,1,java.lang.IllegalStateException: no luck");
        assertThat(Files.readAllLines(out.resolve("results.csv"))).contains("d,1,flaky,1,1,rmse,");
        assertThat(out.resolve("tables/rmse.md")).content().contains("failed");
        assertThat(repeatableFiles(out).values()).noneMatch(text -> text.contains("NaN"));

        Results mended = experiment.run(out, Execution.SERIAL);

        assertThat(List.of(mended.failures(), mended.resumed())).containsExactly(0, 23);
    }

    @Test
    void filesThatNoExperimentWroteAreNeverReplacedOrDeleted() throws IOException {
        Files.createDirectories(out);
        Path mine = Files.writeString(out.resolve("results.csv"), "mine");
        assertThatThrownBy(() -> SMALL.restart(out, Execution.SERIAL))
                .hasMessageContaining("results.csv is in the way");
        assertThat(mine).hasContent("mine");

        Path notes = Files.move(mine, out.resolve("notes.csv"));
        SMALL.run(out, Execution.SERIAL);
        Path table = Files.writeString(out.resolve("tables/mine.tex"), "mine");
        SMALL.withSeed(2).restart(out, Execution.SERIAL);

        assertThat(List.of(notes, table)).allSatisfy(file -> assertThat(file).hasContent("mine"));
    }

    @Test
    void aSecondRunCannotEnterAFolderInUse() {
        AtomicReference<Experiment> same = new AtomicReference<>();
        same.set(SMALL.withMethod("nested", (training, seed) -> {
            same.getAcquire().run(out, Execution.SERIAL);
            return always(new PointMass(0));
        }));

        assertThat(same.getAcquire().run(out, Execution.SERIAL).warnings())
                .anyMatch(warning -> warning.contains("Another run is writing"));
    }

    @Test
    void theManifestHasVersionsSeedsHashesAndEveryFile() throws IOException {
        SMALL.withSeed(7).run(out, Execution.SERIAL);

        JsonNode manifest =
                new ObjectMapper().readTree(out.resolve("manifest.json").toFile());

        assertThat(manifest.get("occam").asText()).isNotBlank();
        assertThat(manifest.get("java").asText()).isEqualTo(Runtime.version().toString());
        assertThat(manifest.get("seed").asLong()).isEqualTo(7);
        assertThat(manifest.at("/data/0/seeds")).hasSize(2);
        assertThat(manifest.at("/data/0/sha256").asText()).matches("[0-9a-f]{64}");
        assertThat(manifest.get("finished").asBoolean()).isTrue();
        assertThat(manifest.get("files"))
                .isNotEmpty()
                .allSatisfy(file -> assertThat(out.resolve(file.asText())).exists());
    }

    private Experiment read(String spec, String rows) throws IOException {
        Files.writeString(folder.resolve("d.csv"), rows);
        return Fixtures.spec(folder, spec);
    }
}
