package occam.core.predict;

import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import occam.core.linalg.Vector;
import occam.core.probability.Distribution;
import occam.core.probability.Mixture;
import occam.core.probability.StudentT;

/**
 * One regression, or an average of several, whose noise differs between rows or is correlated with the rows seen.
 *
 * @param noise the noise structure that they share
 * @param weights each one's probability, up to a common factor
 * @param models the regressions
 */
public record NoisyPredictor(NoiseLaw noise, Vector weights, List<LinearPredictor> models) implements Predictor {
    /** Checks the weights. */
    public NoisyPredictor {
        models = List.copyOf(models);
        Mixture.shares(weights, models.size());
    }

    /** Returns the predictor of one regression under a noise structure. */
    public static NoisyPredictor of(NoiseLaw noise, LinearPredictor model) {
        return new NoisyPredictor(noise, Vector.of(1), List.of(model));
    }

    @Override
    public Set<Integer> usedColumns() {
        Set<Integer> columns = new TreeSet<>();
        models.forEach(model -> columns.addAll(model.columns()));
        return columns;
    }

    @Override
    public Distribution predict(NewRow row) {
        NoiseForecast forecast = noise.forecast(row);
        List<Distribution> parts =
                models.stream().map(model -> predict(model, row, forecast)).toList();
        return parts.size() == 1 ? parts.get(0) : Mixture.of(weights, parts);
    }

    /** The target is (x − Σ aᵢxᵢ)ᵀw + Σ aᵢyᵢ + fresh noise, so the weights' uncertainty counts only once. */
    private static Distribution predict(LinearPredictor model, NewRow row, NoiseForecast noise) {
        double[] basis = model.basis(row);
        basis[0] -= noise.share();
        for (int j = 1; j < basis.length; j++) {
            basis[j] -= noise.feature().applyAsDouble(model.columns().get(j - 1))
                    - noise.share() * model.centre().get(j - 1);
        }
        Distribution rest = model.combination(basis, noise.variance() * model.noiseVariance());
        if (!(rest instanceof StudentT t)) {
            throw new IllegalStateException("A forecast with noise has a spread.");
        }
        return new StudentT(
                t.location() + noise.target(), t.scale(), Math.min(t.degreesOfFreedom(), noise.degreesOfFreedom()));
    }
}
