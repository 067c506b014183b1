package occam.spark;

import static occam.integrations.Numbers.assertSameProbabilities;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.io.IOException;
import java.io.Serializable;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import occam.core.Execution;
import occam.core.ShardRunner;
import occam.core.data.Layout;
import occam.core.stats.Statistics;
import occam.integrations.Numbers;
import occam.pipeline.Job;
import occam.pipeline.Occam;
import occam.pipeline.Selection;
import occam.selection.SelectOptions;
import org.apache.spark.TaskContext;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;

/** Runs on two executor processes with Kryo, so that everything a task needs must really be sent to it. */
class ClusterTest {
    private static final Numbers DIABETES = Numbers.diabetes();
    private static final Statistics STATISTICS =
            Statistics.of(Layout.numbered(10), DIABETES.x(), DIABETES.y(), Execution.SERIAL);
    private static SparkSession spark;
    private static Dataset<Row> frame;

    @BeforeAll
    static void start() throws IOException {
        SparkSession.getDefaultSession().foreach(local -> {
            local.stop();
            return local;
        });
        Path home = Path.of(System.getenv("SPARK_HOME"));
        Files.createDirectories(home.resolve("jars"));
        Files.writeString(home.resolve("RELEASE"), "");
        spark = Frames.session("local-cluster[2,1,512]")
                .config("spark.executor.memory", "512m")
                .config("spark.executor.extraClassPath", System.getProperty("java.class.path"))
                .config("spark.executor.extraJavaOptions", "-XX:TieredStopAtLevel=1 -XX:+UseSerialGC")
                .config("spark.serializer", "org.apache.spark.serializer.KryoSerializer")
                .config("spark.master.rest.enabled", false)
                .getOrCreate();
        frame = Frames.of(spark, Frames.rows(DIABETES), DIABETES.names(), 3);
    }

    @AfterAll
    static void stop() {
        spark.stop();
    }

    @Test
    void exhaustiveShardsAndForecastsAgreeWithThePlainApi() {
        OccamRegressionModel model = new OccamRegressor()
                .setSearch("exhaustive")
                .setSearchOn("executors")
                .setVarianceCol("variance")
                .fit(frame);

        assertSameProbabilities(model.inclusion(), DIABETES.select());
        assertThat(model.transform(frame).first().<Double>getAs("variance"))
                .isCloseTo(DIABETES.modelOfSums().predict(DIABETES.x()[0]).variance(), within(1e-7));
    }

    @Test
    void chainsGiveTheSameBitsOnExecutorsAsOnTheDriver() {
        OccamSelector selector = new OccamSelector().setSearch("sample").setTolerance(0.1);

        assertThat(selector.setSearchOn("executors").fit(frame).inclusion())
                .isEqualTo(selector.setSearchOn("driver").fit(frame).inclusion());
    }

    @Test
    void aTreeCutIntoManyShardsGivesTheSameBitsOnExecutors() {
        Numbers data = Numbers.sparse(60, 26, 0.5, 1);
        double[] noise = new Random(2).doubles(60).toArray(); // so that nothing can be pruned
        Statistics statistics = Statistics.of(Layout.numbered(26), data.x(), noise, Execution.SERIAL);
        SelectOptions options =
                SelectOptions.DEFAULTS.with("search", "exhaustive").with("model-prior", "uniform");
        List<Integer> counts = new ArrayList<>();

        Selection remote;
        try (SparkShards shards = new SparkShards(Frames.context(spark), statistics, Execution.SERIAL, 0)) {
            remote = Occam.select(statistics, options, Execution.SERIAL, new ShardRunner() {
                @Override
                public <R extends Serializable> void run(Job<R> job, int count, Consumer<R> inOrder) {
                    counts.add(count);
                    shards.run(job, count, inOrder);
                }
            });
        }

        Selection local = Occam.select(statistics, options, Execution.DEFAULTS);
        assertThat(counts.get(counts.size() - 1)).as("shards of the tree").isGreaterThan(1);
        assertThat(remote.inclusion()).isEqualTo(local.inclusion());
        assertThat(remote.topModels()).isEqualTo(local.topModels());
    }

    @Test
    void statisticsAreLeftOutOfWhatRefersToThem() {
        Partial partial = new Partial(STATISTICS, 442, 0, Labels.NONE, new SampledRows(), null);

        byte[] bytes = Wire.write(partial, STATISTICS);

        assertThat(bytes.length).isLessThan(Wire.write(partial).length / 4);
        assertThat(Wire.read(bytes, Partial.class, STATISTICS).statistics()).isSameAs(STATISTICS);
    }

    @Test
    void shardsMoveToOtherProcessesInOrderAndMayBeRetried() {
        List<long[]> results = new ArrayList<>();

        try (SparkShards shards = new SparkShards(Frames.context(spark), STATISTICS, Execution.SERIAL, 1)) {
            shards.run(
                    shard -> {
                        if (shard == 3 && TaskContext.get().attemptNumber() == 0) {
                            throw new IllegalStateException("A first attempt fails.");
                        }
                        return new long[] {shard, ProcessHandle.current().pid()};
                    },
                    70,
                    results::add);
        }

        long driver = ProcessHandle.current().pid();
        assertThat(results.stream().map(result -> (int) result[0]))
                .isEqualTo(IntStream.range(0, 70).boxed().toList());
        assertThat(results.stream().filter(result -> result[1] == driver)).containsExactly(results.get(0));
    }
}
