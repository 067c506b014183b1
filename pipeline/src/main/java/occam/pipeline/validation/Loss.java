package occam.pipeline.validation;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import occam.core.family.ClassForecast;
import occam.core.family.CountForecast;
import occam.core.family.Response;
import occam.core.linalg.Dense;
import occam.core.linalg.Vector;
import occam.core.probability.Distribution;
import occam.core.probability.PointMass;
import occam.pipeline.model.Model;
import occam.selection.Auc;

/**
 * Adds up how good some forecasts were. A quantity is scored by the root mean squared error, in the user's units. Classes
 * and counts are scored by the mean of minus the log probability of what was seen.
 */
final class Loss {
    /** A label that a fold never saw costs this much, and not infinitely much. */
    private static final double LEAST = 1e-15;

    private static final double TAIL = 0.025;

    private final boolean squared;
    private final List<String> labels;

    /** For each row of this fold, its class and then the probability of each. */
    private final List<double[]> classes = new ArrayList<>();

    private final DoubleSummaryStatistics areas = new DoubleSummaryStatistics();
    long rows;
    private long covered;
    private double total;

    Loss(Model model) {
        this.squared = model.response().isEmpty();
        this.labels = model.response().map(Response::labels).orElse(List.of());
    }

    String name() {
        return squared ? "RMSE" : "log loss";
    }

    /** Returns the forecast that these training targets give without any feature. */
    Distribution forecastFrom(double[] observed) {
        if (!labels.isEmpty()) {
            double[] counts = new double[labels.size()];
            Arrays.stream(observed).forEach(y -> counts[(int) y]++);
            return new ClassForecast(labels, Vector.tabulate(counts.length, c -> counts[c] / observed.length));
        }
        double mean = Arrays.stream(observed).average().orElseThrow();
        double variance = Arrays.stream(observed)
                .map(y -> (y - mean) * (y - mean))
                .average()
                .orElseThrow();
        return squared ? new PointMass(mean) : new CountForecast(mean, Math.max(1e-6, (variance - mean) / mean / mean));
    }

    void add(Distribution forecast, double observed) {
        rows++;
        if (forecast instanceof ClassForecast own) {
            double[] row = Dense.tabulate(
                    labels.size() + 1,
                    c -> c == 0 ? observed : own.massAt(own.labels().indexOf(labels.get(c - 1))));
            classes.add(row);
            total -= Math.log(Math.max(LEAST, row[(int) observed + 1]));
        } else {
            total += squared ? Math.pow(observed - forecast.mean(), 2) : -forecast.logDensity(observed);
        }
        double upTo = forecast.cumulative(observed);
        covered += upTo >= TAIL && upTo - forecast.massAt(observed) <= 1 - TAIL ? 1 : 0;
    }

    /** Folds differ in their base rates, so their forecasts are not ranked together. */
    void endFold() {
        double area = Auc.of(
                classes.stream().mapToDouble(row -> row[0]).toArray(), (row, code) -> classes.get(row)[code + 1]);
        if (Double.isFinite(area)) {
            areas.accept(area);
        }
        classes.clear();
    }

    Validation.Score score() {
        double mean = total / (double) rows;
        return new Validation.Score(
                squared ? Math.sqrt(mean) : mean,
                labels.isEmpty() ? (double) covered / (double) rows : Double.NaN,
                areas.getCount() == 0 ? Double.NaN : areas.getAverage());
    }
}
