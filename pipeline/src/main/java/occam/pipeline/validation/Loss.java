package occam.pipeline.validation;

import java.util.Arrays;
import java.util.List;
import occam.core.family.ClassForecast;
import occam.core.family.CountForecast;
import occam.core.linalg.Vector;
import occam.core.probability.Distribution;
import occam.core.probability.PointMass;
import occam.pipeline.model.Model;

/** How forecasts of one kind of target are scored. */
interface Loss {
    /** Returns the loss that suits a model's target. */
    static Loss of(Model model) {
        return model.response()
                .<Loss>map(response -> new Logarithmic(response.labels()))
                .orElseGet(() -> new Squared(model.encoding().logsTarget()));
    }

    /** Returns what its {@link #summary} is called. */
    String name();

    /** Returns the target as forecasts give it, from its encoded value. */
    double observed(double encoded);

    /** Returns one row's loss. */
    double of(Distribution forecast, double observed);

    /** Returns the figure to report for a mean loss. */
    double summary(double mean);

    /** Returns the forecast that these training targets give without any feature. */
    Distribution featureless(double[] observed);

    /** The root mean squared error, in the user's units. */
    record Squared(boolean logged) implements Loss {
        @Override
        public String name() {
            return "RMSE";
        }

        @Override
        public double observed(double encoded) {
            return logged ? Math.exp(encoded) : encoded;
        }

        @Override
        public double of(Distribution forecast, double observed) {
            return Math.pow(observed - forecast.mean(), 2);
        }

        @Override
        public double summary(double mean) {
            return Math.sqrt(mean);
        }

        @Override
        public Distribution featureless(double[] observed) {
            return new PointMass(Arrays.stream(observed).average().orElseThrow());
        }
    }

    /** The mean of minus the log probability of what was seen. Counts have no labels. */
    record Logarithmic(List<String> labels) implements Loss {
        /** A label that a fold never saw costs this much, and not infinitely much. */
        private static final double LEAST = 1e-15;

        @Override
        public String name() {
            return "log loss";
        }

        @Override
        public double observed(double encoded) {
            return encoded;
        }

        @Override
        public double of(Distribution forecast, double observed) {
            return forecast instanceof ClassForecast classes
                    ? -Math.log(Math.max(LEAST, classes.massAt(classes.labels().indexOf(labels.get((int) observed)))))
                    : -forecast.logDensity(observed);
        }

        @Override
        public double summary(double mean) {
            return mean;
        }

        @Override
        public Distribution featureless(double[] observed) {
            if (labels.isEmpty()) {
                double mean = Arrays.stream(observed).average().orElseThrow();
                double variance = Arrays.stream(observed)
                        .map(y -> (y - mean) * (y - mean))
                        .average()
                        .orElseThrow();
                return new CountForecast(mean, Math.max(1e-6, (variance - mean) / mean / mean));
            }
            return new ClassForecast(
                    labels,
                    Vector.tabulate(
                            labels.size(),
                            c -> (double) Arrays.stream(observed)
                                            .filter(y -> y == c)
                                            .count()
                                    / observed.length));
        }
    }
}
