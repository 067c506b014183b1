package occam.spark;

import java.io.Serializable;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.IntStream;
import occam.core.Execution;
import occam.core.ShardRunner;
import occam.core.stats.CrossProducts;
import occam.core.stats.Statistics;
import occam.pipeline.Job;
import occam.pipeline.Occam;
import occam.pipeline.Selection;
import occam.selection.SelectOptions;
import org.apache.spark.api.java.JavaSparkContext;
import org.apache.spark.broadcast.Broadcast;
import org.jspecify.annotations.Nullable;

/**
 * Runs the shards of one search on the driver's threads, and as Spark tasks once the driver has had its time. The
 * statistics are broadcast once, and left out of the many jobs and results that refer to them.
 */
final class SparkShards implements ShardRunner, AutoCloseable {
    /** Most searches end sooner than this, and would only wait for tasks to be scheduled. */
    private static final long DRIVER_NANOS = 2_000_000_000L;

    /** The driver holds the results of one wave of tasks at a time. */
    private static final int LEAST_WAVE = 64;

    private static final int WAVE_PER_CORE = 8;

    /** Where a search runs. */
    enum Place {
        AUTO,
        DRIVER,
        EXECUTORS
    }

    private final JavaSparkContext context;
    private final Statistics statistics;
    private final Execution driver;
    private long nanosLeft;
    private @Nullable Broadcast<Parcel> sentStatistics;

    SparkShards(JavaSparkContext context, Statistics statistics, Execution driver, long driverNanos) {
        this.context = context;
        this.statistics = statistics;
        this.driver = driver;
        this.nanosLeft = driverNanos;
    }

    static Selection select(
            JavaSparkContext context,
            Statistics statistics,
            CrossProducts counted,
            SelectOptions options,
            Place place) {
        Execution driver = Execution.DEFAULTS;
        if (place == Place.DRIVER || (place == Place.AUTO && context.isLocal())) {
            return Occam.select(counted, options, driver);
        }
        try (SparkShards shards =
                new SparkShards(context, statistics, driver, place == Place.AUTO ? DRIVER_NANOS : 0)) {
            // A search plans for a time limit by the number of threads, which here are the cluster's cores.
            return Occam.select(counted, options, driver.withThreads(context.defaultParallelism()), shards);
        }
    }

    @Override
    public <R extends Serializable> void run(Job<R> job, int count, Consumer<R> inOrder) {
        int next = 0;
        while (next < count && nanosLeft > 0) {
            int first = next;
            next = Math.min(count, first + driver.threads());
            long started = System.nanoTime();
            driver.forEach(next - first, shard -> job.run(first + shard), inOrder);
            nanosLeft -= System.nanoTime() - started;
        }
        if (next < count) {
            runAsTasks(job, next, count, inOrder);
        }
    }

    private <R extends Serializable> void runAsTasks(Job<R> job, int from, int to, Consumer<R> inOrder) {
        Broadcast<Parcel> data = sendStatistics();
        Broadcast<Parcel> work = context.broadcast(new Parcel(Wire.write(job, statistics)));
        try {
            int wave = Math.max(LEAST_WAVE, WAVE_PER_CORE * context.defaultParallelism());
            for (int first = from; first < to; first += wave) {
                driver.checkCancelled();
                List<Integer> shards = IntStream.range(first, Math.min(to, first + wave))
                        .boxed()
                        .toList();
                for (byte[] bytes : context.parallelize(shards, shards.size())
                        .map(shard -> runOne(data.value(), work.value(), shard))
                        .collect()) {
                    @SuppressWarnings("unchecked") // the job's own result
                    R result = (R) Wire.read(bytes, Serializable.class, statistics);
                    inOrder.accept(result);
                }
            }
        } finally {
            work.destroy();
        }
    }

    private Broadcast<Parcel> sendStatistics() {
        if (sentStatistics == null) {
            sentStatistics = context.broadcast(new Parcel(Wire.write(statistics)));
        }
        return sentStatistics;
    }

    private static byte[] runOne(Parcel data, Parcel work, int shard) {
        Statistics statistics = data.open(Statistics.class, bytes -> Wire.read(bytes, Statistics.class));
        Job<?> job = work.open(Job.class, bytes -> Wire.read(bytes, Job.class, statistics));
        return Wire.write(job.run(shard), statistics);
    }

    /** Frees the executors' copies. A later search, such as one for sensitivity, sends them again. */
    @Override
    public void close() {
        if (sentStatistics != null) {
            sentStatistics.destroy();
            sentStatistics = null;
        }
    }

    /** Bytes to broadcast, which each executor opens once for all its tasks. */
    private static final class Parcel implements Serializable {
        private static final long serialVersionUID = 1L;

        private final byte[] bytes;
        private transient @Nullable Object contents;

        Parcel(byte[] bytes) {
            this.bytes = bytes;
        }

        synchronized <T> T open(Class<T> type, Function<byte[], T> reader) {
            if (contents == null) {
                contents = reader.apply(bytes);
            }
            return type.cast(contents);
        }
    }
}
