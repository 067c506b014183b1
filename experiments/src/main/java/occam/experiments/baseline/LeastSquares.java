package occam.experiments.baseline;

import occam.core.InvalidInputException;
import occam.core.data.Dataset;
import occam.core.predict.LinearPosterior;
import occam.experiments.method.NumericMethod;

/** Ordinary least squares on every column, leaving out any that is a combination of earlier ones. */
public record LeastSquares() implements NumericMethod {
    @Override
    public LinearPosterior train(Dataset training, long seed) {
        Standardised data = new Standardised(training).requireVaryingTarget();
        Sweep sweep = Sweep.of(data);
        for (int j = 0; j < data.width(); j++) {
            sweep.toggle(j);
            if (sweep.columns().length > data.rows() - 2) {
                throw new InvalidInputException(
                        "Least squares cannot fit %d columns to %d rows. Use ridge, the lasso or select.",
                        data.width(), data.rows());
            }
        }
        return sweep.posterior(data);
    }
}
