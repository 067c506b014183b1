package occam.pipeline.model;

import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Supplier;
import occam.core.Words;
import occam.core.encoding.Encoding;
import occam.core.encoding.feature.UnseenLabels;

/** Counts the new rows that could not be scored or rest on a guess, with the first of each. */
final class ScoringTally {
    private enum Doubt {
        UNSCORED("could not be scored and got empty cells"),
        MISSING("had missing cells, and were scored with wider intervals"),
        FAR("lie far outside the training data, where the model may not hold");

        private final String what;

        Doubt(String what) {
            this.what = what;
        }
    }

    long rows;
    private final UnseenLabels unseen = new UnseenLabels();
    private final Map<Doubt, Long> counts = new EnumMap<>(Doubt.class);
    private final Map<Doubt, String> firsts = new EnumMap<>(Doubt.class);

    /** Counts what is doubtful in the forecast for a row, from 0. */
    void add(long row, Forecast forecast) {
        if (forecast.hasMissing()) {
            add(Doubt.MISSING, 1, () -> "data row " + (row + 1) + ", in " + Words.quoted(forecast.missing()) + ".");
        }
        if (forecast.isOutside()) {
            add(Doubt.FAR, 1, () -> "data row " + (row + 1) + ", in " + Words.quoted(forecast.outside()) + ".");
        }
    }

    /** Counts rows once they have been scored. */
    void add(EncodedRows scored) {
        rows += scored.size();
        unseen.add(scored.unseen);
        for (int row = 0; row < scored.size(); row++) {
            scored.problem(row).ifPresent(problem -> add(Doubt.UNSCORED, 1, () -> problem));
        }
    }

    void add(ScoringTally later) {
        rows += later.rows;
        unseen.add(later.unseen);
        later.firsts.forEach((doubt, first) -> add(doubt, later.counts.getOrDefault(doubt, 0L), () -> first));
    }

    private void add(Doubt doubt, long count, Supplier<String> first) {
        counts.merge(doubt, count, Long::sum);
        firsts.computeIfAbsent(doubt, none -> first.get());
    }

    long incomplete() {
        return counts.getOrDefault(Doubt.UNSCORED, 0L);
    }

    List<String> warnings(Encoding encoding) {
        List<String> warnings = new ArrayList<>();
        counts.forEach((doubt, count) -> {
            if (doubt != Doubt.MISSING || encoding.extents().known()) {
                warnings.add(String.format(
                        Locale.ROOT, "%,d of %,d rows %s. The first: %s", count, rows, doubt.what, firsts.get(doubt)));
            }
        });
        warnings.addAll(unseen.warnings(encoding.features(), rows));
        return warnings;
    }
}
