package occam.core.compare;

import static org.apache.commons.math3.special.Gamma.logGamma;

import occam.core.Require;
import occam.core.probability.Gamma;

/**
 * Exponential waiting times whose rate has a gamma distribution.
 *
 * @param rate what is believed about the rate
 */
public record GammaExponential(Gamma rate) {
    /** Returns the model whose rate is Gamma(a, b), with mean a/b. */
    public static GammaExponential of(double a, double b) {
        return new GammaExponential(new Gamma(a, b));
    }

    /** Returns the model once it has seen T waits: its rate is Gamma(a + T, b + Σy). */
    public GammaExponential given(double... waits) {
        double sum = 0;
        for (double wait : waits) {
            sum += Require.nonNegative("A waiting time", wait);
        }
        return of(rate.shape() + waits.length, rate.rate() + sum);
    }

    /** Returns the log of bᵃ Γ(a + T) / (Γ(a) (b + Σy)^(a + T)). */
    public double logEvidence(double... waits) {
        return given(waits).logNormaliser() - logNormaliser();
    }

    /** Returns the model after these waits, with its evidence for them. */
    public Candidate<GammaExponential> candidate(String name, double... waits) {
        return new Candidate<>(name, given(waits), logEvidence(waits), 1);
    }

    private double logNormaliser() {
        return logGamma(rate.shape()) - rate.shape() * Math.log(rate.rate());
    }
}
