package occam.pipeline.model;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import occam.core.encoding.Encoding;
import occam.core.encoding.feature.UnseenLabels;

/** Counts the new rows that could not be scored and the labels that training did not see, with the first of each. */
final class Mishaps {
    private final UnseenLabels unseen = new UnseenLabels();
    private long rows;
    private long incomplete;
    private String firstProblem = "";

    static Mishaps of(EncodedRows rows) {
        Mishaps found = new Mishaps();
        found.rows = rows.size();
        for (int row = 0; row < rows.size(); row++) {
            rows.problem(row).ifPresent(problem -> found.addIncomplete(1, problem));
        }
        found.unseen.add(rows.unseen());
        return found;
    }

    void add(Mishaps later) {
        rows += later.rows;
        addIncomplete(later.incomplete, later.firstProblem);
        unseen.add(later.unseen);
    }

    long rows() {
        return rows;
    }

    long incomplete() {
        return incomplete;
    }

    List<String> warnings(Encoding encoding) {
        List<String> warnings = new ArrayList<>();
        if (incomplete > 0) {
            warnings.add(String.format(
                    Locale.ROOT,
                    "%,d of %,d rows could not be scored and got empty cells. The first: %s",
                    incomplete,
                    rows,
                    firstProblem));
        }
        warnings.addAll(unseen.warnings(encoding.features(), rows));
        return warnings;
    }

    private void addIncomplete(long count, String problem) {
        firstProblem = incomplete == 0 ? problem : firstProblem;
        incomplete += count;
    }
}
