package occam.core.fit;

import occam.core.Require;
import occam.core.fit.noise.Climb;
import occam.core.fit.prior.Assembly;
import occam.core.fit.prior.Ridge;
import occam.core.fit.prior.Spectrum;
import occam.core.predict.LinearPredictor;

/**
 * A fit as its A and B are scaled, whatever their forms. Factors of 1 give the fit itself, unless it switched every
 * feature off: they then stand for the A that the data would just outweigh.
 */
public final class EvidenceSurface {
    private final Ridge ridge;
    private final Spectrum spectrum;
    private final double ratio;
    private final double beta;
    private final double correction;
    private final boolean passesThroughFit;

    EvidenceSurface(Climb.Trial fitted) {
        ridge = fitted.optimum().ridge();
        spectrum = ridge.spectrum();
        passesThroughFit = fitted.optimum().ratio() > 0;
        ratio = passesThroughFit ? fitted.optimum().ratio() : 1 / spectrum.largest();
        beta = fitted.optimum().beta();
        correction = fitted.correction();
    }

    /** Returns whether factors of 1 give the fit, which they do unless its α is infinite. */
    public boolean passesThroughFit() {
        return passesThroughFit;
    }

    /** Returns the α that a factor of 1 stands for, if A is scalar or given. */
    public double alpha() {
        return beta / ratio;
    }

    /** Returns the β that a factor of 1 stands for. */
    public double beta() {
        return beta;
    }

    /** Returns the log evidence with A and B multiplied by these factors, in time linear in the features. */
    public double logEvidence(double alphaFactor, double betaFactor) {
        return spectrum.logEvidence(ratio(alphaFactor, betaFactor), beta * betaFactor) + correction;
    }

    /** Returns the posterior of the weights with A and B multiplied by these factors. */
    public LinearPredictor weights(double alphaFactor, double betaFactor) {
        Ridge.Posterior posterior = ridge.posterior(ratio(alphaFactor, betaFactor), beta * betaFactor);
        return new Assembly(ridge.data(), posterior.mean(), posterior.covariance(), beta * betaFactor).predictor();
    }

    private double ratio(double alphaFactor, double betaFactor) {
        return ratio
                * Require.positive("The factor on B", betaFactor)
                / Require.positive("The factor on A", alphaFactor);
    }
}
