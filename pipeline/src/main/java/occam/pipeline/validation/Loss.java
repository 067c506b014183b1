package occam.pipeline.validation;

import java.util.Arrays;
import occam.core.probability.Distribution;
import occam.core.probability.PointMass;
import occam.pipeline.model.Model;

/** How forecasts of one kind of target are scored. */
interface Loss {
    /** Returns the loss that suits a model's target. */
    static Loss of(Model model) {
        return new Squared(model.encoding().logsTarget());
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
}
