package occam.pipeline;

import java.util.List;
import java.util.stream.Stream;
import occam.core.encoding.ColumnSummary;

/**
 * What every analysis reports about its run.
 *
 * @param rows how many rows were used
 * @param droppedRows how many were dropped for missing cells
 * @param columns how each column of the table was read
 * @param warnings what the user should know before trusting the result, with the command line's flags
 * @param readSeconds the time in passes over the table, with the sums gathered on the way
 * @param computeSeconds the rest of the time
 */
public record Summary(
        long rows,
        long droppedRows,
        List<ColumnSummary> columns,
        List<String> warnings,
        double readSeconds,
        double computeSeconds) {
    static final double NANOS = 1e9;

    /** Copies the lists. */
    public Summary {
        columns = List.copyOf(columns);
        warnings = List.copyOf(warnings);
    }

    static double secondsSince(long nanos) {
        return (System.nanoTime() - nanos) / NANOS;
    }

    /** Returns a copy that starts with an earlier step's warnings, and counts its seconds. */
    Summary after(List<String> earlier, double seconds) {
        List<String> all = Stream.concat(earlier.stream(), warnings.stream()).toList();
        return new Summary(rows, droppedRows, columns, all, readSeconds, computeSeconds + seconds);
    }
}
