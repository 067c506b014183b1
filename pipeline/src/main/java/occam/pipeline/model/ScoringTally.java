package occam.pipeline.model;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import occam.core.encoding.Encoding;
import occam.core.encoding.feature.UnseenLabels;

/** Counts the new rows that could not be scored or rest on a guess, with the first of each. */
final class ScoringTally {
    private final UnseenLabels unseen = new UnseenLabels();
    private final FlaggedRows gaps = new FlaggedRows();
    private final FlaggedRows far = new FlaggedRows();
    private long rows;
    private long incomplete;
    private String firstProblem = "";

    static ScoringTally of(EncodedRows rows) {
        ScoringTally found = new ScoringTally();
        found.rows = rows.size();
        for (int row = 0; row < rows.size(); row++) {
            rows.problem(row).ifPresent(problem -> found.addIncomplete(1, problem));
        }
        found.unseen.add(rows.unseen());
        found.gaps.add(rows.gaps);
        found.far.add(rows.far);
        return found;
    }

    void add(ScoringTally later) {
        rows += later.rows;
        addIncomplete(later.incomplete, later.firstProblem);
        unseen.add(later.unseen);
        gaps.add(later.gaps);
        far.add(later.far);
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
        if (encoding.extents().known()) {
            gaps.warning(rows, "had missing cells, and were scored with wider intervals")
                    .ifPresent(warnings::add);
        }
        far.warning(rows, "lie far outside the training data, where the model may not hold")
                .ifPresent(warnings::add);
        warnings.addAll(unseen.warnings(encoding.features(), rows));
        return warnings;
    }

    private void addIncomplete(long count, String problem) {
        firstProblem = incomplete == 0 ? problem : firstProblem;
        incomplete += count;
    }
}
