package occam.core.fit.noise;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import occam.core.Execution;
import occam.core.fit.prior.Assembly;
import occam.core.fit.prior.Frame;
import occam.core.fit.prior.Optimum;
import occam.core.fit.prior.Reduced;
import occam.core.fit.prior.Ridge;
import occam.core.fit.prior.Stopping;
import occam.core.fit.prior.WeightForm;

/** The objective that a form of B climbs: the evidence at θ with A and β at their best. It remembers the best θ. */
public final class Climb {
    private final Frame frame;
    private final NoiseForm noise;
    private final WeightForm weights;
    private final Stopping stopping;
    private final boolean betaFree;
    private final List<Double> trace = new ArrayList<>();
    private Trial best;

    /** Whether it starts from an earlier estimate, and so need not look far. */
    final boolean warm;

    /** One θ, with the best A and β for it. */
    @SuppressWarnings("ArrayRecordComponent")
    public record Trial(double[] theta, Optimum optimum, double correction) {

        double objective() {
            return optimum.objective() + correction;
        }

        public Reduced data() {
            return optimum.ridge().data();
        }
    }

    /** Starts at θ, whose reduced regression is given. */
    public Climb(
            NoiseForm noise, double[] theta, Reduced start, WeightForm weights, Stopping stopping, boolean betaFree) {
        this.frame = start.frame();
        this.noise = noise;
        this.weights = weights;
        this.stopping = stopping;
        this.betaFree = betaFree;
        this.warm = !Arrays.equals(theta, noise.start());
        this.best = new Trial(theta, weights.maximise(start), noise.correction(theta));
        trace.add(best.objective());
    }

    Trial at(double... theta) {
        execution().checkCancelled();
        Reduced data = new Reduced(frame, noise.products(theta, frame.columns(), execution()));
        Trial trial = new Trial(theta, weights.maximise(data), noise.correction(theta));
        // Where the evidence is flat, rounding must not move θ from its start.
        if (trial.objective()
                > best.objective() + data.resolution(trial.optimum().beta())) {
            best = trial;
        }
        trace.add(best.objective());
        return trial;
    }

    public Trial best() {
        return best;
    }

    /** Returns the best objective so far, after each trial. */
    public List<Double> trace() {
        return trace;
    }

    Stopping stopping() {
        return stopping;
    }

    Execution execution() {
        return stopping.execution();
    }

    boolean betaFree() {
        return betaFree;
    }

    /** Returns the posterior mean, with the spread that {@link WeightForm#spread} describes for its covariance. */
    Assembly sensitivity(Trial trial) {
        Ridge.Posterior posterior = trial.optimum().posterior();
        return new Assembly(
                trial.data(),
                posterior.mean(),
                weights.spread(trial.optimum(), posterior),
                trial.optimum().beta());
    }

    Optional<NoiseForm.Within> within(Trial trial) {
        return noise.within(trial.theta(), frame.columns());
    }
}
