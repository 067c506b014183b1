package occam.core.family;

import java.util.List;
import occam.core.InvalidInputException;
import occam.core.Require;
import occam.core.Saved;
import occam.core.linalg.Vector;
import occam.core.predict.LinearPredictor;
import occam.core.predict.NewRow;
import occam.core.predict.Predictor;
import occam.core.probability.Distribution;

/**
 * One model of a family's target.
 *
 * @param outputs the posterior of the log odds or the log rate, or of each later class's log odds against the first
 * @param dispersion φ in a count's variance μ + φμ², or 1/(a + b) of the beta law of a row's chance, and otherwise 0
 * @param cuts for ordered labels, what is taken from the output for the log odds of passing each label but the last
 */
public record Link(
        List<Predictor> outputs,
        double dispersion,
        @Saved.IfAny List<Double> cuts) {
    /** Checks that each output is a regression. */
    public Link {
        outputs = List.copyOf(outputs);
        cuts = List.copyOf(cuts);
        if (!cuts.equals(cuts.stream().sorted().toList())) {
            throw new InvalidInputException("cuts should rise.");
        }
        Require.nonNegative("The dispersion", dispersion);
        if (!outputs.stream().allMatch(LinearPredictor.class::isInstance)) {
            throw new InvalidInputException("outputs should all be regressions.");
        }
    }

    /** Takes a family whose labels have no order. */
    public Link(List<Predictor> outputs, double dispersion) {
        this(outputs, dispersion, List.of());
    }

    /** Returns one of the outputs. Its noise variance means nothing. */
    public LinearPredictor output(int output) {
        return (LinearPredictor) outputs.get(output);
    }

    /** Returns an output for a row, at the most probable weights. */
    double at(int output, NewRow row) {
        return output(output).mean().dot(Vector.of(output(output).basis(row)));
    }

    /** Returns the posterior of a row's first output, with an unknown effect of this variance. */
    Distribution posterior(NewRow row, double unknown) {
        return output(0).combination(output(0).basis(row), unknown);
    }
}
