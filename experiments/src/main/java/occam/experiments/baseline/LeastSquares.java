package occam.experiments.baseline;

import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import occam.core.InvalidInputException;
import occam.core.data.Dataset;
import occam.core.family.Family;
import occam.core.predict.LinearPosterior;
import occam.experiments.method.Method;
import occam.experiments.method.NumericMethod;

/** Ordinary least squares on every column, leaving out any that is a combination of earlier ones. */
public record LeastSquares() implements NumericMethod {
    @Override
    public Optional<Method> under(Family family, List<String> labels) {
        return Optional.empty();
    }

    @Override
    public LinearPosterior train(Dataset training, long seed) {
        return on(training, training.layout().featureColumns());
    }

    /** Fits these columns alone, as a method that selects in a way of its own may want to. */
    public static LinearPosterior on(Dataset training, int... columns) {
        Standardised data = new Standardised(training).requireVaryingTarget();
        CorrelationSweep sweep = CorrelationSweep.of(data);
        for (int j : Arrays.stream(columns).distinct().toArray()) {
            sweep.toggle(j);
            if (sweep.columns().length > data.rows() - 2) {
                throw new InvalidInputException(
                        "Least squares cannot fit %d columns to %d rows. Use ridge, the lasso or select.",
                        columns.length, data.rows());
            }
        }
        return sweep.posterior(data);
    }
}
