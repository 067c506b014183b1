package occam.experiments;

import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import occam.core.linalg.Dense;
import org.apache.commons.math3.stat.StatUtils;

/**
 * Everything that one method gave on one data set.
 *
 * @param folds for each sample, the outcomes that have metrics
 * @param wholes for each sample, the fit that has its findings, which is the same one if there is no other
 */
record Trial(PreparedData data, Contender method, List<List<CellOutcome>> folds, List<CellOutcome> wholes) {
    /** Differences this small beside the values are rounding, in which a t-test could find a pattern. */
    private static final double ROUNDING = 1e-12;

    Stream<CellOutcome> outcomes() {
        return Stream.concat(
                folds.stream().flatMap(List::stream), data.splits.isSingle() ? Stream.empty() : wholes.stream());
    }

    boolean failedInAFold() {
        return !folds.stream().flatMap(List::stream).allMatch(CellOutcome::succeeded);
    }

    /** Returns a metric's mean, or nothing if any fold lacks it: the folds that did not fail are no fair sample. */
    Optional<Estimate> estimate(Metric metric) {
        return units(metric).map(units -> {
            Estimate estimate = Estimate.of(units, overlap(metric));
            return isSquared(metric) ? estimate.root() : estimate;
        });
    }

    /** Returns this method's mean minus the other's, paired by fold or by sample. */
    Optional<Estimate> minus(Trial other, Metric metric) {
        return units(metric)
                .flatMap(own -> other.units(metric).map(theirs -> {
                    double[] differences = Dense.tabulate(
                            own.length,
                            i -> Math.abs(own[i] - theirs[i]) <= ROUNDING * Math.abs(own[i]) ? 0 : own[i] - theirs[i]);
                    Estimate difference = Estimate.of(differences, overlap(metric));
                    // √a − √b = (a − b) / (√a + √b)
                    double roots = Math.sqrt(StatUtils.mean(own)) + Math.sqrt(StatUtils.mean(theirs));
                    return isSquared(metric) && roots > 0 ? difference.times(1 / roots) : difference;
                }));
    }

    /**
     * Returns the index of Nogueira, Sechidis and Brown (2018) for a sample, counting from 0: one minus the variance of
     * the features' selection across folds, over what chance would give models of that size. NaN if it is undefined.
     */
    double stability(int sample) {
        List<CellOutcome> own = folds.get(sample);
        if (own.size() < 2 || !own.stream().allMatch(CellOutcome::succeeded)) {
            return Double.NaN;
        }
        Map<String, Integer> counts = new HashMap<>();
        own.forEach(
                outcome -> outcome.selected().stream().distinct().forEach(name -> counts.merge(name, 1, Integer::sum)));
        long count = own.size();
        long disagreement =
                counts.values().stream().mapToLong(c -> c * (count - c)).sum();
        double size = counts.values().stream().mapToDouble(c -> c).sum() / (double) count;
        int candidates = Math.max(
                counts.size(), data.rows(1).setup(method).layout().terms().size());
        return disagreement == 0
                ? 1
                : 1 - (double) disagreement / (double) (count * (count - 1)) / (size * (1 - size / candidates));
    }

    /** Returns what is averaged: independent samples' means if there are several, and otherwise the folds' values. */
    private Optional<double[]> units(Metric metric) {
        double[] units;
        if (metric == Metric.STABILITY) {
            units = Dense.tabulate(folds.size(), this::stability);
        } else if (folds.size() == 1) {
            units = values(folds.get(0), metric);
        } else {
            units = folds.stream()
                    .mapToDouble(own -> StatUtils.mean(values(own, metric)))
                    .map(mean -> metric == Metric.RMSE ? Math.sqrt(mean) : mean)
                    .toArray();
        }
        return units.length > 0 && Arrays.stream(units).noneMatch(Double::isNaN)
                ? Optional.of(units)
                : Optional.empty();
    }

    /** Squares the RMSE, since the mean of small folds' roots is too low: with one row each it is the absolute error. */
    private static double[] values(List<CellOutcome> outcomes, Metric metric) {
        return outcomes.stream()
                .mapToDouble(outcome -> outcome.value(metric))
                .map(value -> metric == Metric.RMSE ? value * value : value)
                .toArray();
    }

    private boolean isSquared(Metric metric) {
        return metric == Metric.RMSE && folds.size() == 1;
    }

    private double overlap(Metric metric) {
        return folds.size() > 1 || metric == Metric.TIME ? 0 : data.testToTraining();
    }
}
