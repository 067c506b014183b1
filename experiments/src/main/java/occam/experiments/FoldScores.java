package occam.experiments;

import java.util.List;
import java.util.function.IntToDoubleFunction;
import java.util.stream.IntStream;
import occam.core.InvalidInputException;
import occam.core.family.ClassForecast;
import occam.core.family.CountForecast;
import occam.core.family.Family;
import occam.core.family.SuccessForecast;
import occam.core.linalg.Vector;
import occam.core.probability.Distribution;
import occam.selection.Auc;

/** Measures one fold's forecasts. NaN stands for a metric that is undefined. */
record FoldScores(Family family, List<Distribution> forecasts, Vector observed) {
    private static final double TAIL = 0.025;

    /** A class that the training rows lacked is given this probability, so that it costs much but not infinitely much. */
    private static final double LEAST_PROBABILITY = 1e-15;

    FoldScores {
        if (forecasts.size() != observed.size()) {
            throw new InvalidInputException(
                    "The method predicted %d rows when given %d.", forecasts.size(), observed.size());
        }
        if (family.hasManyClasses() && !forecasts.stream().allMatch(ClassForecast.class::isInstance)) {
            throw new InvalidInputException(
                    "The method forecast numbers for a target of classes. Return a ClassForecast for each row.");
        }
    }

    double measure(Metric metric) {
        boolean points = forecasts.stream().anyMatch(forecast -> forecast.variance() == 0);
        // A probability and a density cannot be compared.
        boolean discrete = forecasts.stream()
                .allMatch(forecast -> forecast instanceof ClassForecast
                        || forecast instanceof CountForecast
                        || forecast instanceof SuccessForecast);
        IntToDoubleFunction square =
                i -> Math.pow(observed.get(i) - forecasts.get(i).mean(), 2);
        IntToDoubleFunction logDensity = i -> forecasts.get(i).logDensity(observed.get(i));
        return switch (metric) {
            case RMSE -> Math.sqrt(mean("squared error", square));
            case LOG_SCORE -> points || discrete ? Double.NaN : mean("log density", logDensity);
            case COVERAGE -> points ? Double.NaN : mean("coverage", this::covered);
            case LOG_LOSS -> discrete ? mean("log loss", this::loss) : Double.NaN;
            case AUC -> auc();
            default -> Double.NaN;
        };
    }

    /** The same as asking the equal-tailed interval, without solving for a mixture's quantiles. */
    private double covered(int row) {
        double below = forecasts.get(row).cumulative(observed.get(row));
        return below >= TAIL && below - forecasts.get(row).massAt(observed.get(row)) <= 1 - TAIL ? 1 : 0;
    }

    private double loss(int row) {
        double loss = -forecasts.get(row).logDensity(observed.get(row));
        return family.hasClasses() ? Math.min(loss, -Math.log(LEAST_PROBABILITY)) : loss;
    }

    /** A yes/no forecast may give only its mean. */
    private double auc() {
        return Auc.of(
                observed.toArray(),
                (row, code) -> family == Family.BINOMIAL
                        ? (2 * code - 1) * forecasts.get(row).mean()
                        : forecasts.get(row).massAt(code));
    }

    private double mean(String what, IntToDoubleFunction ofRow) {
        double mean = IntStream.range(0, observed.size()).mapToDouble(ofRow).sum() / observed.size();
        if (!Double.isFinite(mean)) {
            throw new InvalidInputException("A test row's %s is not a finite number.", what);
        }
        return mean;
    }
}
