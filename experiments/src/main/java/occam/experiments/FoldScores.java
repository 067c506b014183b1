package occam.experiments;

import java.util.Arrays;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.DoubleSupplier;
import java.util.function.IntToDoubleFunction;
import java.util.function.ToDoubleFunction;
import java.util.stream.IntStream;
import occam.core.InvalidInputException;
import occam.core.family.ClassForecast;
import occam.core.family.CountForecast;
import occam.core.family.Family;
import occam.core.probability.Distribution;
import org.apache.commons.math3.stat.StatUtils;
import org.apache.commons.math3.stat.ranking.NaturalRanking;
import org.apache.commons.math3.stat.ranking.TiesStrategy;

/** Measures one fold's forecasts and selection. NaN stands for a metric that is undefined. */
final class FoldScores {
    private static final double TAIL = 0.025;

    /** A class that the training rows lacked is given this probability, so that it costs much but not infinitely much. */
    private static final double LEAST_PROBABILITY = 1e-15;

    private final Family family;
    private final List<Distribution> forecasts;
    private final double[] observed;
    private final Set<String> selected;
    private final Optional<List<String>> truth;

    FoldScores(
            Family family,
            List<Distribution> forecasts,
            double[] observed,
            List<String> selected,
            Optional<List<String>> truth) {
        if (forecasts.size() != observed.length) {
            throw new InvalidInputException(
                    "The method predicted %d rows when given %d.", forecasts.size(), observed.length);
        }
        if (family == Family.MULTINOMIAL && !forecasts.stream().allMatch(ClassForecast.class::isInstance)) {
            throw new InvalidInputException(
                    "The method forecast numbers for a target of classes. Return a ClassForecast for each row.");
        }
        this.family = family;
        this.forecasts = forecasts;
        this.observed = observed;
        this.selected = Set.copyOf(selected);
        this.truth = truth;
    }

    /** Returns those of the wanted metrics that this fold defines. */
    Map<Metric, Double> measure(List<Metric> wanted, DoubleSupplier logCondition) {
        boolean pointForecasts = forecasts.stream().anyMatch(forecast -> forecast.variance() == 0);
        Map<Metric, Double> values = new EnumMap<>(Metric.class);
        // A probability and a density cannot be compared.
        boolean discrete = forecasts.stream()
                .allMatch(forecast -> forecast instanceof ClassForecast || forecast instanceof CountForecast);
        for (Metric metric : wanted.stream().filter(each -> each.suits(family)).toList()) {
            double value = switch (metric) {
                case RMSE ->
                    Math.sqrt(mean(
                            "squared error",
                            i -> Math.pow(observed[i] - forecasts.get(i).mean(), 2)));
                case LOG_SCORE ->
                    pointForecasts || discrete
                            ? Double.NaN
                            : mean("log density", i -> forecasts.get(i).logDensity(observed[i]));
                case COVERAGE -> pointForecasts ? Double.NaN : mean("coverage", this::covered);
                case LOG_LOSS -> discrete ? mean("log loss", this::loss) : Double.NaN;
                case AUC -> auc();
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
        return below >= TAIL && below - forecasts.get(row).massAt(observed[row]) <= 1 - TAIL ? 1 : 0;
    }

    private double loss(int row) {
        double loss = -forecasts.get(row).logDensity(observed[row]);
        return family.hasClasses() ? Math.min(loss, -Math.log(LEAST_PROBABILITY)) : loss;
    }

    /** Averages over the classes that the test rows have, of which it needs two. */
    private double auc() {
        double[] classes = Arrays.stream(observed).distinct().toArray();
        if (classes.length < 2) {
            return Double.NaN;
        }
        return family == Family.BINOMIAL
                ? auc(1, Distribution::mean)
                : Arrays.stream(classes)
                        .map(code -> auc(code, forecast -> forecast.massAt(code)))
                        .average()
                        .orElseThrow();
    }

    /** Mann and Whitney's U over the number of pairs, in which a tie counts half. */
    private double auc(double code, ToDoubleFunction<Distribution> score) {
        double[] ranks = new NaturalRanking(TiesStrategy.AVERAGE)
                .rank(forecasts.stream().mapToDouble(score).toArray());
        double[] own = IntStream.range(0, ranks.length)
                .filter(row -> observed[row] == code)
                .mapToDouble(row -> ranks[row])
                .toArray();
        return (StatUtils.mean(own) - (own.length + 1) / 2.0) / (ranks.length - own.length);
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
