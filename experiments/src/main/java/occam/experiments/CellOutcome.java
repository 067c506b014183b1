package occam.experiments;

import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/**
 * What one cell gave.
 *
 * @param failure why it failed, or empty
 * @param metrics those that are defined for it
 * @param findings for a fit to all the rows, each finding's values by name
 */
record CellOutcome(
        String failure,
        Map<Metric, Double> metrics,
        List<String> selected,
        Map<Finding, Map<String, Double>> findings,
        List<String> warnings,
        double seconds) {
    static CellOutcome failed(String why) {
        return new CellOutcome(why.isEmpty() ? "It failed." : why, Map.of(), List.of(), Map.of(), List.of(), 0);
    }

    boolean succeeded() {
        return failure.isEmpty();
    }

    /** Returns why it failed, or nothing. */
    Stream<String> failures() {
        return succeeded() ? Stream.of() : Stream.of(failure);
    }

    /** Returns a metric of this fold, or NaN if it is undefined. */
    double value(Metric metric) {
        return metric == Metric.TIME && succeeded() ? seconds : metrics.getOrDefault(metric, Double.NaN);
    }

    /** Returns whether the other is the same, apart from the time taken. */
    boolean repeats(CellOutcome other) {
        return failure.equals(other.failure)
                && metrics.equals(other.metrics)
                && selected.equals(other.selected)
                && findings.equals(other.findings);
    }
}
