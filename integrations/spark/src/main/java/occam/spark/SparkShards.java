package occam.spark;

import java.io.Serializable;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import occam.core.Execution;
import occam.selection.ShardRunner;
import org.apache.spark.api.java.JavaSparkContext;
import org.apache.spark.broadcast.Broadcast;

/** Runs the shards of one search on the driver's threads, and as Spark tasks once the driver has had its time. */
final class SparkShards implements ShardRunner {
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
    private final Execution execution;
    private long nanosLeft;

    SparkShards(JavaSparkContext context, Execution execution, long driverNanos) {
        this.context = context;
        this.execution = execution;
        this.nanosLeft = driverNanos;
    }

    static ShardRunner of(JavaSparkContext context, Execution execution, Place place) {
        if (place == Place.DRIVER || (place == Place.AUTO && context.isLocal())) {
            return ShardRunner.local(execution);
        }
        return new SparkShards(context, execution, place == Place.AUTO ? DRIVER_NANOS : 0);
    }

    @Override
    public <R extends Serializable> void run(Job<R> job, int count, Consumer<R> inOrder) {
        int next = 0;
        while (next < count && nanosLeft > 0) {
            int first = next;
            next = Math.min(count, first + execution.threads());
            long started = System.nanoTime();
            execution.forEach(next - first, shard -> job.run(first + shard), inOrder);
            nanosLeft -= System.nanoTime() - started;
        }
        if (next < count) {
            runAsTasks(job, next, count, inOrder);
        }
    }

    private <R extends Serializable> void runAsTasks(Job<R> job, int from, int to, Consumer<R> inOrder) {
        Broadcast<Parcel> shared = context.broadcast(new Parcel(Wire.write(job)));
        try {
            int wave = Math.max(LEAST_WAVE, WAVE_PER_CORE * context.defaultParallelism());
            for (int first = from; first < to; first += wave) {
                execution.checkCancelled();
                List<Integer> shards = IntStream.range(first, Math.min(to, first + wave))
                        .boxed()
                        .toList();
                for (byte[] bytes : context.parallelize(shards, shards.size())
                        .map(shard -> runOne(shared.value(), shard))
                        .collect()) {
                    @SuppressWarnings("unchecked") // the job's own result
                    R result = (R) Wire.read(bytes, Serializable.class);
                    inOrder.accept(result);
                }
            }
        } finally {
            shared.destroy();
        }
    }

    private static byte[] runOne(Parcel parcel, int shard) {
        Job<?> job = parcel.open(Job.class, bytes -> Wire.read(bytes, Job.class));
        return Wire.write(job.run(shard));
    }
}
