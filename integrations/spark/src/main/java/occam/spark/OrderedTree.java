package occam.spark;

import java.io.Serializable;
import java.util.Iterator;
import java.util.List;
import java.util.function.BinaryOperator;
import org.apache.spark.Partitioner;
import org.apache.spark.api.java.JavaPairRDD;
import org.apache.spark.api.java.JavaRDD;
import scala.Tuple2;

/**
 * Tree aggregation that merges neighbouring partitions in order. Spark's own merges them as tasks finish, so that the
 * last digits, and with them a seeded sampler's path, would differ from run to run.
 */
final class OrderedTree {
    /** No task, nor the driver, is sent more than about this many bytes, unless two values alone are more. */
    private static final long MERGE_BYTES = 64 << 20;

    private static final int MOST_MERGED = 256;

    /** Joins an earlier value and a later one. */
    interface Merger<T> extends BinaryOperator<T>, Serializable {}

    private OrderedTree() {}

    /** Returns how many values of this size are merged at once. */
    static int fanIn(long bytes) {
        return (int) Math.max(2, Math.min(MOST_MERGED, MERGE_BYTES / bytes));
    }

    /** Merges one value from each partition. No task, nor the driver, gets more than fanIn of them. */
    static <T> T merge(JavaRDD<T> partials, int fanIn, Class<T> type, Merger<T> merger) {
        JavaRDD<byte[]> level = partials.map(Wire::write);
        while (level.getNumPartitions() > fanIn) {
            JavaRDD<Tuple2<Integer, byte[]>> numbered = level.mapPartitionsWithIndex(
                    (index, only) -> List.of(new Tuple2<>(index, only.next())).iterator(), false);
            level = JavaPairRDD.fromJavaRDD(numbered)
                    .repartitionAndSortWithinPartitions(new Neighbours(level.getNumPartitions(), fanIn))
                    .values()
                    .mapPartitions(group ->
                            List.of(Wire.write(fold(group, type, merger))).iterator());
        }
        return fold(level.collect().iterator(), type, merger);
    }

    private static <T> T fold(Iterator<byte[]> partials, Class<T> type, Merger<T> merger) {
        T total = Wire.read(partials.next(), type);
        while (partials.hasNext()) {
            total = merger.apply(total, Wire.read(partials.next(), type));
        }
        return total;
    }

    private static final class Neighbours extends Partitioner {
        private static final long serialVersionUID = 1L;

        private final int sources;
        private final int fanIn;

        Neighbours(int sources, int fanIn) {
            this.sources = sources;
            this.fanIn = fanIn;
        }

        @Override
        public int numPartitions() {
            return (sources + fanIn - 1) / fanIn;
        }

        @Override
        public int getPartition(Object index) {
            return (Integer) index / fanIn;
        }
    }
}
