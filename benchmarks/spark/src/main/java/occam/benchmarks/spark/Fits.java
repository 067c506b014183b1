package occam.benchmarks.spark;

import java.lang.management.ManagementFactory;
import java.util.Arrays;
import java.util.Locale;
import java.util.SplittableRandom;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.stream.IntStream;
import occam.benchmarks.harness.Timed;
import occam.core.linalg.Dense;
import occam.spark.OccamSelector;
import occam.spark.OccamSelectorModel;
import org.apache.spark.ml.attribute.AttributeGroup;
import org.apache.spark.ml.linalg.Vectors;
import org.apache.spark.ml.regression.LinearRegression;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.RowFactory;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.types.StructType;

/** Fits both estimators at one size, in a JVM of its own. */
public final class Fits {
    private static final int WIDTH = 100;
    private static final int TRUE_FEATURES = 10;
    private static final int PARTITION_ROWS = 250_000;
    private static final int WATCHED_ROWS = 10_000_000;

    private Fits() {}

    /** Takes the number of rows and of repeats, and prints the figures as JSON. */
    public static void main(String[] args) {
        SparkSession spark = SparkSession.builder()
                .master("local[*]")
                .config("spark.ui.enabled", false)
                .config("spark.driver.host", "127.0.0.1")
                .getOrCreate();
        int count = Integer.parseInt(args[0]);
        Dataset<Row> data = rows(spark, count);
        int repeats = Integer.parseInt(args[1]);
        OccamSelector selector = new OccamSelector();
        LinearRegression peer = new LinearRegression().setSolver("normal");
        selector.fit(rows(spark, PARTITION_ROWS));
        peer.fit(rows(spark, PARTITION_ROWS));

        Timed<OccamSelectorModel> occam = Timed.best(repeats, () -> selector.fit(data));
        if (!Arrays.equals(
                occam.result().selectedFeatures(),
                IntStream.range(0, TRUE_FEATURES).toArray())) {
            throw new IllegalStateException("Selected " + occam.result().selected() + ", not the true features.");
        }
        // A maximum grows with the number of looks, so every size is watched for equally many rows.
        double heap =
                liveMegabytes(() -> IntStream.range(0, WATCHED_ROWS / count).forEach(run -> selector.fit(data)));
        double peerSeconds = Timed.seconds(repeats, () -> peer.fit(data));
        System.out.printf(
                Locale.ROOT,
                "{\"occam\": %f, \"peer\": %f, \"heap\": %f, \"spark\": \"%s\"}%n",
                occam.seconds(),
                peerSeconds,
                heap,
                spark.version());
        spark.stop();
    }

    private static Dataset<Row> rows(SparkSession spark, int count) {
        StructType schema = new StructType()
                .add(new AttributeGroup("features", WIDTH).toStructField())
                .add("label", "double");
        return spark.createDataFrame(
                spark.range(0, count, 1, Math.max(2, count / PARTITION_ROWS))
                        .javaRDD()
                        .map(Fits::row),
                schema);
    }

    private static Row row(long number) {
        SplittableRandom random = new SplittableRandom(number);
        double[] x = Dense.tabulate(WIDTH, j -> random.nextDouble());
        return RowFactory.create(
                Vectors.dense(x), Arrays.stream(x, 0, TRUE_FEATURES).sum() + random.nextGaussian());
    }

    private static double liveMegabytes(Runnable work) {
        CompletableFuture<Void> running = CompletableFuture.runAsync(work);
        long most = 0;
        while (!running.isDone()) {
            System.gc();
            most = Math.max(
                    most,
                    ManagementFactory.getMemoryMXBean().getHeapMemoryUsage().getUsed());
            running.copy().completeOnTimeout(null, 1, TimeUnit.SECONDS).join();
        }
        return most / 1e6;
    }
}
