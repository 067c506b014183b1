package occam.pipeline;

import java.util.Optional;
import occam.core.cells.Notation;
import occam.core.encoding.Encoding;
import occam.core.encoding.Extents;
import occam.core.encoding.feature.NumericFeature;
import occam.core.family.Response;
import occam.pipeline.model.Range;
import occam.selection.Stages;

/** Finds the range that the training rows plainly give a target. */
final class TargetRange {
    /** On a log scale, a skewed feature's far values would give any forecast. So many times the largest value seen is the most. */
    private static final double HEADROOM = 4;

    /** A feature is skewed if a value lies so many standard deviations from its mean. Without one, a trend may grow freely. */
    private static final double SKEWED = 3.5;

    private TargetRange() {}

    /** Takes the encoding with its extents, which sums may lack. The textbook analysis has no range. */
    static Range of(Stages run, Encoding encoding) {
        Extents extents = encoding.extents();
        Optional<Response> response = run.search().response();
        if (!extents.known()
                || run.search().average().options().isTextbook()
                || response.filter(own -> own.family().hasOdds()).isPresent()) {
            return Range.ANY;
        }
        double least = extents.min().get(encoding.layout().width());
        double most = extents.max().get(encoding.layout().width());
        if (response.isPresent() || encoding.logsTarget()) {
            double largest = response.isEmpty()
                    ? Math.exp(most)
                    : response.get().offset().isEmpty() ? most : run.largestRate();
            return largest > 0
                            && run.search().average().best().features().stream()
                                    .anyMatch(name -> isSkewed(encoding, name))
                    ? new Range(0.0, HEADROOM * largest)
                    : Range.ANY;
        }
        Notation written = encoding.notations().getOrDefault(encoding.targetColumn(), Notation.PLAIN);
        return least < 0
                ? Range.ANY
                : most <= 1 && written.unit().isEmpty()
                        ? new Range(0.0, 1.0)
                        : new Range(
                                0.0,
                                most == 100 || (most < 100 && written.unit().equals("%")) ? Double.valueOf(100) : null);
    }

    private static boolean isSkewed(Encoding encoding, String name) {
        int term = encoding.layout().term(name);
        int column = encoding.layout().columnsOf(term)[0];
        Extents extents = encoding.extents();
        double mean = extents.means().get(column);
        return encoding.features().get(term) instanceof NumericFeature
                && Math.max(
                                extents.max().get(column) - mean,
                                mean - extents.min().get(column))
                        > SKEWED * extents.sd().get(column);
    }
}
