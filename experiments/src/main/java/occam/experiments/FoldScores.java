package occam.experiments;

import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.DoubleSupplier;
import java.util.function.IntToDoubleFunction;
import java.util.stream.IntStream;
import occam.core.InvalidInputException;
import occam.core.probability.Distribution;

/** Measures one fold's forecasts and selection. NaN stands for a metric that is undefined. */
final class FoldScores {
    private static final double TAIL = 0.025;

    private final List<Distribution> forecasts;
    private final double[] observed;
    private final Set<String> selected;
    private final Optional<List<String>> truth;

    FoldScores(List<Distribution> forecasts, double[] observed, List<String> selected, Optional<List<String>> truth) {
        if (forecasts.size() != observed.length) {
            throw new InvalidInputException(
                    "The method predicted %d rows when given %d.", forecasts.size(), observed.length);
        }
        this.forecasts = forecasts;
        this.observed = observed;
        this.selected = Set.copyOf(selected);
        this.truth = truth;
    }

    /** Returns those of the wanted metrics that this fold defines. */
    Map<Metric, Double> measure(List<Metric> wanted, DoubleSupplier logCondition) {
        boolean pointForecasts = forecasts.stream().anyMatch(forecast -> forecast.variance() == 0);
        Map<Metric, Double> values = new EnumMap<>(Metric.class);
        for (Metric metric : wanted) {
            double value = switch (metric) {
                case RMSE ->
                    Math.sqrt(mean(
                            "squared error",
                            i -> Math.pow(observed[i] - forecasts.get(i).mean(), 2)));
                case LOG_SCORE ->
                    pointForecasts
                            ? Double.NaN
                            : mean("log density", i -> forecasts.get(i).logDensity(observed[i]));
                case COVERAGE -> pointForecasts ? Double.NaN : mean("coverage", this::covered);
                case SIZE -> selected.size();
                case PRECISION -> truth.map(this::precision).orElse(Double.NaN);
                case RECALL -> truth.map(all -> hits(all) / all.size()).orElse(Double.NaN);
                case CONDITION -> logCondition.getAsDouble();
                case STABILITY, TIME -> Double.NaN;
            };
            if (!Double.isNaN(value)) {
                values.put(metric, value);
            }
        }
        return values;
    }

    /** The same as asking the equal-tailed interval, without solving for a mixture's quantiles. */
    private double covered(int row) {
        double below = forecasts.get(row).cumulative(observed[row]);
        return below >= TAIL && below <= 1 - TAIL ? 1 : 0;
    }

    private double precision(List<String> all) {
        return selected.isEmpty() ? 1 : hits(all) / selected.size();
    }

    private double hits(List<String> all) {
        return (double) all.stream().filter(selected::contains).count();
    }

    private double mean(String what, IntToDoubleFunction ofRow) {
        double mean = IntStream.range(0, observed.length).mapToDouble(ofRow).sum() / observed.length;
        if (!Double.isFinite(mean)) {
            throw new InvalidInputException("A test row's %s is not a finite number.", what);
        }
        return mean;
    }
}
