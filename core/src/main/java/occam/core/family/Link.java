package occam.core.family;

import java.util.List;
import occam.core.InvalidInputException;
import occam.core.Require;
import occam.core.predict.LinearPredictor;
import occam.core.predict.Predictor;

/**
 * One model of a family's target.
 *
 * @param outputs the posterior of the log odds or the log rate, or of each later class's log odds against the first
 * @param dispersion φ in a count's variance μ + φμ², and otherwise 0
 */
public record Link(List<Predictor> outputs, double dispersion) {
    /** Checks that each output is a regression. */
    public Link {
        outputs = List.copyOf(outputs);
        Require.nonNegative("The dispersion", dispersion);
        if (!outputs.stream().allMatch(LinearPredictor.class::isInstance)) {
            throw new InvalidInputException("outputs should all be regressions.");
        }
    }

    /** Returns one of the outputs. Its noise variance means nothing. */
    public LinearPredictor output(int output) {
        return (LinearPredictor) outputs.get(output);
    }
}
