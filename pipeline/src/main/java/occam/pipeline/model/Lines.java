package occam.pipeline.model;

import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import occam.core.InvalidInputException;
import occam.core.family.FamilyPredictor;
import occam.core.linalg.Vector;
import occam.core.predict.LinearPredictor;
import occam.core.predict.NewRow;
import occam.core.predict.NoiseForecast;
import occam.core.predict.PooledPredictor;
import occam.core.predict.Predictor;
import occam.core.probability.Distribution;
import occam.core.probability.Mixture;
import occam.core.probability.PointMass;
import occam.core.probability.StudentT;
import occam.multilevel.gate.GatedPredictor;

/** What the regressions in a predictor say of their coefficients alone, without a row's noise. */
final class Lines {
    private Lines() {}

    /** Returns the pooled distribution of level × intercept + Σ wⱼxⱼ. Blocks need a row, by which to choose among them. */
    static Distribution combination(Predictor predictor, double level, NewRow x, boolean isRow) {
        if (predictor instanceof LinearPredictor line) {
            double[] basis = new double[line.mean().size()];
            basis[0] = level;
            for (int j = 1; j < basis.length; j++) {
                basis[j] = x.feature(line.columns().get(j - 1))
                        - level * line.centre().get(j - 1);
            }
            return line.combination(basis, 0);
        }
        if (predictor instanceof PooledPredictor pool) {
            Optional<NoiseForecast> effects = pool.noise().filter(law -> isRow).flatMap(law -> law.absorbed(x));
            return pooled(
                    pool.weights(),
                    pool.predictors(),
                    part -> effects.isPresent()
                            ? ((LinearPredictor) part).predict(x, effects.get())
                            : combination(part, level, x, isRow));
        }
        if (predictor instanceof FamilyPredictor family && family.response().outputs() == 1) {
            return pooled(
                    family.weights(),
                    family.models().stream()
                            .map(model -> model.outputs().get(0))
                            .toList(),
                    part -> combination(part, level, x, isRow));
        }
        if (predictor instanceof GatedPredictor gated && isRow) {
            return pooled(gated.gate().probabilities(x), gated.blocks(), part -> combination(part, level, x, true));
        }
        throw new InvalidInputException(
                isRow
                        ? "This kind of model has no --interval mean. Leave it out."
                        : "This kind of model has no single set of coefficients to combine. Take them from its analysis.");
    }

    private static Distribution pooled(Vector weights, List<Predictor> parts, Function<Predictor, Distribution> each) {
        return Mixture.of(weights, parts.stream().map(each).toList());
    }

    /** Returns a regression's forecast with an independent error of this mean and variance added. */
    static Distribution moved(Distribution forecast, double shift, double variance) {
        if (forecast instanceof Mixture mixture) {
            return Mixture.of(
                    mixture.weights(),
                    mixture.components().stream()
                            .map(part -> moved(part, shift, variance))
                            .toList());
        }
        if (forecast instanceof StudentT t) {
            return StudentT.orPoint(t.location() + shift, t.scale() * t.scale() + variance, t.degreesOfFreedom());
        }
        return forecast instanceof PointMass point
                ? StudentT.orPoint(point.value() + shift, variance, Double.POSITIVE_INFINITY)
                : forecast;
    }
}
