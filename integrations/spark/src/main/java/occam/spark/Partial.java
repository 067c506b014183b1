package occam.spark;

import java.io.Serializable;
import occam.core.InvalidInputException;
import occam.core.stats.Statistics;
import org.jspecify.annotations.Nullable;

/**
 * What some partitions hold. Bad input is part of the result, since a task that threw would be retried in vain and its
 * message buried in Spark's.
 *
 * @param statistics of the rows used, unless there were none
 * @param rows how many rows were read
 * @param dropped how many of them had a null or a NaN
 * @param labels of the rows used
 * @param sample of those rows
 * @param fault what is wrong with the first row that cannot be used
 */
record Partial(
        @Nullable Statistics statistics,
        long rows,
        long dropped,
        Labels labels,
        SampledRows sample,
        @Nullable String fault)
        implements Serializable {

    static Partial failed(String fault) {
        return new Partial(null, 0, 0, Labels.NONE, new SampledRows(), fault);
    }

    Partial merge(Partial later) {
        if (fault != null || later.fault != null) {
            return fault != null ? this : later;
        }
        try {
            Statistics both = later.statistics == null
                    ? statistics
                    : statistics == null ? later.statistics : statistics.merge(later.statistics);
            return new Partial(
                    both,
                    rows + later.rows,
                    dropped + later.dropped,
                    labels.merge(later.labels),
                    sample.merge(later.sample),
                    null);
        } catch (InvalidInputException e) {
            return failed(String.valueOf(e.getMessage()));
        }
    }
}
