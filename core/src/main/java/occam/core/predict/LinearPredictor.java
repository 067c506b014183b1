package occam.core.predict;

import java.util.List;
import java.util.Optional;
import occam.core.linalg.Dense;
import occam.core.linalg.Vector;
import occam.core.probability.Distribution;
import occam.core.probability.StudentT;

/** The posterior of one regression y = w₀ + Σ wⱼ (xⱼ − centreⱼ) + noise, however its covariance is held. */
public interface LinearPredictor extends Posterior {

    /** Returns where each is centred. */
    Vector centre();

    /** Returns w₀, then the k weights. */
    Vector mean();

    /** Returns the squared scale of a row's noise. */
    double noiseVariance();

    /** Returns the distribution of basisᵀw plus independent noise of the given squared scale. */
    Distribution combination(double[] basis, double addedVariance);

    /** Returns the posterior of the intercept, the fitted value where every feature is zero. */
    default Distribution intercept() {
        return combination(Dense.tabulate(mean().size(), j -> j == 0 ? 1 : -centre().get(j - 1)), 0);
    }

    /** Returns (1, x − centre) for the row. */
    default double[] basis(NewRow row) {
        double[] basis = new double[mean().size()];
        basis[0] = 1;
        for (int j = 1; j < basis.length; j++) {
            basis[j] = row.feature(columns().get(j - 1)) - centre().get(j - 1);
        }
        return basis;
    }

    @Override
    default Distribution predict(NewRow row) {
        return combination(basis(row), noiseVariance());
    }

    /** The target is (x − Σ aᵢxᵢ)ᵀw + Σ aᵢyᵢ + fresh noise, so the weights' uncertainty counts only once. */
    default Distribution predict(NewRow row, NoiseForecast noise) {
        double[] basis = basis(row);
        basis[0] -= noise.share();
        for (int j = 1; j < basis.length; j++) {
            basis[j] -= noise.feature().applyAsDouble(columns().get(j - 1)) - noise.share() * centre().get(j - 1);
        }
        if (!(combination(basis, noise.variance() * noiseVariance()) instanceof StudentT t)) {
            throw new IllegalStateException("A forecast with noise has a spread.");
        }
        return new StudentT(
                t.location() + noise.target(), t.scale(), Math.min(t.degreesOfFreedom(), noise.degreesOfFreedom()));
    }

    @Override
    default Optional<AverageLine> meanLine() {
        return Optional.of(new AverageLine(Vector.of(1), List.of(this)));
    }
}
