package occam.pipeline.model;

import java.util.List;
import java.util.Locale;
import java.util.Optional;
import occam.core.Words;

/** Counts the rows that share a flag, and keeps the place of the first. */
final class FlaggedRows {
    private long count;
    private String first = "";

    /** Counts a row, from 0, if any column flags it. */
    void add(long row, List<String> columns) {
        if (!columns.isEmpty() && count++ == 0) {
            first = "data row " + (row + 1) + ", in " + Words.quoted(columns);
        }
    }

    void add(FlaggedRows later) {
        first = count == 0 ? later.first : first;
        count += later.count;
    }

    Optional<String> warning(long rows, String what) {
        return count == 0
                ? Optional.empty()
                : Optional.of(
                        String.format(Locale.ROOT, "%,d of %,d rows %s. The first: %s.", count, rows, what, first));
    }
}
