package occam.spark;

import java.util.Iterator;
import java.util.List;
import org.apache.spark.Partitioner;
import org.apache.spark.api.java.JavaPairRDD;
import org.apache.spark.api.java.JavaRDD;
import scala.Tuple2;

/**
 * Tree aggregation that merges neighbouring partitions in order. Spark's own merges them as tasks finish, so that the
 * last digits, and with them a seeded sampler's path, would differ from run to run.
 */
final class OrderedTree {
    private OrderedTree() {}

    /** Merges one written {@link Partial} from each partition. No task, nor the driver, gets more than fanIn of them. */
    static Partial merge(JavaRDD<byte[]> partials, int fanIn) {
        JavaRDD<byte[]> level = partials;
        while (level.getNumPartitions() > fanIn) {
            JavaRDD<Tuple2<Integer, byte[]>> numbered = level.mapPartitionsWithIndex(
                    (index, only) -> List.of(new Tuple2<>(index, only.next())).iterator(), false);
            level = JavaPairRDD.fromJavaRDD(numbered)
                    .repartitionAndSortWithinPartitions(new Neighbours(level.getNumPartitions(), fanIn))
                    .values()
                    .mapPartitions(group -> List.of(Wire.write(fold(group))).iterator());
        }
        return fold(level.collect().iterator());
    }

    private static Partial fold(Iterator<byte[]> partials) {
        Partial total = Partial.EMPTY;
        while (partials.hasNext()) {
            total = total.merge(Wire.read(partials.next(), Partial.class));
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
