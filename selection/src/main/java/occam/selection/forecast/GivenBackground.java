package occam.selection.forecast;

import java.util.Map;
import occam.core.linalg.Dense;
import occam.core.predict.LinearPosterior;
import occam.selection.space.Subset;

/**
 * The posterior of the effects' whole weights w + u under one τ, averaged over the large effects. With P = I − τZᵀBZ,
 * their mean is w̄ + τZᵀB(y − Zw̄) and their covariance is σ²τP + P Cov(w) P. Variances are squared Student-t scales.
 */
final class GivenBackground {
    final double share;
    final double[] mean;
    double noise;

    private final SparseMixedModel model;
    private final Background background;
    /** The mean and the covariance of w, by candidate. */
    private final double[] large;

    private final double[][] spread;
    private double size;

    /** Takes the probabilities of sets of large effects, jointly with this τ. */
    GivenBackground(SparseMixedModel model, Background background, Map<Subset, Double> visits) {
        this.model = model;
        this.background = background;
        this.share = visits.values().stream().mapToDouble(Double::doubleValue).sum();
        this.large = new double[model.candidates.length];
        this.spread = new double[large.length][large.length];
        // Moments are taken about one of the models, so that an exact fit keeps its tiny variances.
        double[] origin = weights((LinearPosterior)
                background.scorer().posterior(visits.keySet().iterator().next()));
        visits.forEach((subset, weight) ->
                add((LinearPosterior) background.scorer().posterior(subset), weight / share, origin));
        for (int i = 0; i < large.length; i++) {
            Dense.addScaled(spread[i], -toScale() * large[i], large, large.length);
        }
        Dense.addScaled(large, 1, origin, large.length);
        double[] residual = model.kernel.rotateBack(
                background.factor().solveUpper(background.products().residual(large)));
        this.mean = model.effects.along(Dense.scale(residual, background.tau()));
        for (int i = 0; i < large.length; i++) {
            mean[model.candidates[i]] += large[i];
        }
    }

    /** Returns what turns a variance into a squared scale. */
    double toScale() {
        return 1 - 2.0 / (double) background.products().rows();
    }

    private double[] weights(LinearPosterior posterior) {
        double[] weights = new double[large.length];
        for (int i = 0; i < posterior.columns().size(); i++) {
            weights[posterior.columns().get(i)] = posterior.mean().get(i + 1);
        }
        return weights;
    }

    private void add(LinearPosterior posterior, double weight, double[] origin) {
        double[] away = Dense.minus(weights(posterior), origin);
        Dense.addScaled(large, weight, away, away.length);
        for (int i = 0; i < away.length; i++) {
            Dense.addScaled(spread[i], weight * toScale() * away[i], away, away[i] == 0 ? 0 : away.length);
        }
        int[] units = posterior.columns().stream().mapToInt(Integer::intValue).toArray();
        for (int i = 0; i < units.length; i++) {
            for (int j = 0; j < units.length; j++) {
                spread[units[i]][units[j]] += weight * posterior.scale().get(i + 1, j + 1);
            }
        }
        noise += weight * posterior.noiseVariance();
        size += weight * units.length;
    }

    /** Adds this τ's share of the covariance, by effect. Every effect must be a candidate. */
    void addCovariance(double[][] sum) {
        double tau = background.tau();
        double[][] p = Dense.tabulate(
                large.length,
                large.length,
                (i, j) -> (i == j ? 1 : 0)
                        - (tau == 0 ? 0 : tau * background.products().centred(i, j)));
        // Cov(w) has rows of zeros for what was never large, and products skip the zeros on their left.
        double[][] left = Dense.transpose(Dense.times(spread, p, large.length), large.length);
        for (int i = 0; i < large.length; i++) {
            left[i][i] += noise * tau;
            double[] row = Dense.addCombination(new double[i + 1], left[i], p);
            for (int j = 0; j <= i; j++) {
                sum[model.candidates[i]][model.candidates[j]] += share * row[j];
                sum[model.candidates[j]][model.candidates[i]] = sum[model.candidates[i]][model.candidates[j]];
            }
        }
    }

    /** Adds its share of the variances that the effects, with these sums of squares, would have if they were orthogonal. */
    void addVariances(double[] sum, double[] squares) {
        for (int effect = 0; effect < sum.length; effect++) {
            sum[effect] += share * noise * background.tau() / (1 + background.tau() * squares[effect]);
        }
        for (int i = 0; i < large.length; i++) {
            sum[model.candidates[i]] += share * Math.max(0, spread[i][i]);
        }
    }

    /**
     * Returns the variance of the mean at a typical new row, by generalised cross-validation. The background has
     * γ = d log |I + τZZᵀ| / d log τ effective parameters.
     */
    double typicalVariance() {
        double h = 1e-3;
        double gamma = (model.kernel.shifted(background.tau() * Math.exp(h)).logDeterminant()
                        - model.kernel.shifted(background.tau() * Math.exp(-h)).logDeterminant())
                / (2 * h);
        double ofLarge = 0;
        for (int i = 0; i < large.length; i++) {
            for (int j = 0; j < large.length; j++) {
                ofLarge += spread[i][j] == 0
                        ? 0
                        : spread[i][j] * background.products().centred(i, j);
            }
        }
        double d = (double) model.flat.freedom();
        return (noise * gamma + Math.max(0, ofLarge) * d / (d - size)) / (d - gamma);
    }
}
