package occam.pipeline;

import java.util.List;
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
            List<String> best = run.search().average().best().features();
            boolean bounded = largest > 0 && best.stream().anyMatch(name -> isSkewed(encoding, name));
            return bounded ? new Range(0.0, HEADROOM * largest) : Range.ANY;
        }
        if (least < 0) {
            return Range.ANY;
        }
        String unit = encoding.notations()
                .getOrDefault(encoding.targetColumn(), Notation.PLAIN)
                .unit();
        if (most <= 1 && unit.isEmpty()) {
            return new Range(0.0, 1.0);
        }
        return most == 100 || (most < 100 && unit.equals("%")) ? new Range(0.0, 100.0) : new Range(0.0, null);
    }

    private static boolean isSkewed(Encoding encoding, String name) {
        int term = encoding.layout().term(name);
        int column = encoding.layout().columnsOf(term)[0];
        Extents extents = encoding.extents();
        double mean = extents.means().get(column);
        double reach =
                Math.max(extents.max().get(column) - mean, mean - extents.min().get(column));
        return encoding.features().get(term) instanceof NumericFeature
                && reach > SKEWED * extents.sd().get(column);
    }
}
