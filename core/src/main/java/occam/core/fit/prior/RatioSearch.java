package occam.core.fit.prior;

import java.util.ArrayList;
import java.util.List;
import java.util.OptionalDouble;
import org.apache.commons.math3.analysis.UnivariateFunction;
import org.apache.commons.math3.analysis.solvers.BrentSolver;

/**
 * Maximises a ridge's evidence over whichever of α and β are free, as a search in t = β/α alone. The evidence can have
 * several peaks, so its slope is scanned over the whole range in which one can lie.
 */
public final class RatioSearch {
    /** Once tλ is past this for every eigenvalue, or below its inverse, the evidence has reached its limit. */
    private static final double LIMIT = 1e8;

    private static final double LOG_STEP = 0.7;

    /** Half the 95% point of χ²₁: a smaller drop in log evidence does not rule a value out. */
    private static final double DECISIVE = 1.92;

    /** A peak this little above the noiseless limit is that limit. */
    private static final double NO_PEAK = 1e-3;

    /** The drop in log evidence at one standard error. */
    private static final double ONE_ERROR = 0.5;

    private final Ridge ridge;
    private final Spectrum spectrum;
    private final Held held;

    /**
     * What the search may not change.
     *
     * @param ratio t, which under Zellner's prior is g
     * @param leastRatio a bound on a free t
     */
    public record Held(OptionalDouble alpha, OptionalDouble beta, OptionalDouble ratio, double leastRatio) {
        public static Held of(OptionalDouble alpha, OptionalDouble beta, double leastRatio) {
            return new Held(alpha, beta, OptionalDouble.empty(), leastRatio);
        }
    }

    private RatioSearch(Ridge ridge, Held held) {
        this.ridge = ridge;
        this.spectrum = ridge.spectrum();
        this.held = held;
    }

    static Optimum maximise(Ridge ridge, Held held) {
        RatioSearch search = new RatioSearch(ridge, held);
        if (held.ratio().isPresent()) {
            return search.heldAt(held.ratio().getAsDouble());
        }
        if (held.alpha().isPresent() && held.beta().isPresent()) {
            return search.heldAt(held.beta().getAsDouble() / held.alpha().getAsDouble());
        }
        return search.scan();
    }

    private Optimum heldAt(double t) {
        return optimum(t, Optimum.Search.of(List.of(evidence(t)), true));
    }

    private Optimum scan() {
        double from = Math.log(lowest());
        double to = Math.max(from, Math.log(highest()));
        double best = held.alpha().isPresent() ? lowest() : held.leastRatio();
        List<Double> trace = new ArrayList<>(List.of(evidence(best)));
        for (double peak : peaks(from, to)) {
            double value = evidence(peak);
            double last = trace.get(trace.size() - 1);
            // A tie goes to the smaller t, the simpler model.
            if (value > last + 1e-13 * Math.abs(last) + ridge.data().resolution(0)) {
                best = peak;
                trace.add(value);
            }
        }
        double top = trace.get(trace.size() - 1);
        boolean interpolates = spectrum.residual() == 0 && held.beta().isEmpty();
        double margin = interpolates ? top - evidence(Math.exp(to)) : Double.POSITIVE_INFINITY;
        OptionalDouble restraint = margin < NO_PEAK
                ? OptionalDouble.of(beta(firstAbove(top - ONE_ERROR, from, to)))
                : OptionalDouble.empty();
        return optimum(best, new Optimum.Search(trace, true, margin >= DECISIVE, restraint));
    }

    private List<Double> peaks(double from, double to) {
        List<Double> peaks = new ArrayList<>();
        boolean rising = slope(from) > 0;
        for (double left = from; left < to; left += LOG_STEP) {
            boolean risingAfter = slope(left + LOG_STEP) > 0;
            if (rising && !risingAfter) {
                peaks.add(root(this::slope, left));
            }
            rising = risingAfter;
        }
        if (rising) {
            peaks.add(Math.exp(to));
        }
        return peaks;
    }

    private double firstAbove(double level, double from, double to) {
        UnivariateFunction excess = log -> evidence(Math.exp(log)) - level;
        if (excess.value(from) >= 0) {
            return Math.exp(from);
        }
        double left = from;
        while (left < to && excess.value(left + LOG_STEP) < 0) {
            left += LOG_STEP;
        }
        return root(excess, left);
    }

    private static double root(UnivariateFunction function, double left) {
        return Math.exp(new BrentSolver(1e-15, 1e-12, 0).solve(Integer.MAX_VALUE, function, left, left + LOG_STEP));
    }

    /** With α held, the noise variance need never exceed the target's whole sum of squares. */
    private double lowest() {
        return held.alpha().isPresent()
                ? 1 / (2 * spectrum.misfit(0) * held.alpha().getAsDouble())
                : Math.max(held.leastRatio(), 1 / (LIMIT * spectrum.largest()));
    }

    private double highest() {
        double largestBeta = held.beta().orElse(ridge.data().freedom() / spectrum.residual());
        if (Double.isInfinite(largestBeta)) {
            return LIMIT * Math.max(1 / spectrum.smallest(), held.alpha().isPresent() ? lowest() : 0);
        }
        return 2
                * (held.alpha().isPresent()
                        ? largestBeta / held.alpha().getAsDouble()
                        : spectrum.widestUseful(largestBeta));
    }

    private double beta(double t) {
        if (held.beta().isPresent()) {
            return held.beta().getAsDouble();
        }
        return held.alpha().isPresent()
                ? t * held.alpha().getAsDouble()
                : ridge.data().freedom() / spectrum.misfit(t);
    }

    private double evidence(double t) {
        return spectrum.logEvidence(t, beta(t));
    }

    /** With α held β moves with t. Otherwise it is held or at its best, and adds nothing to the slope. */
    private double slope(double logRatio) {
        double t = Math.exp(logRatio);
        double beta = beta(t);
        double throughBeta = held.alpha().isPresent() ? (ridge.data().freedom() - beta * spectrum.misfit(t)) / 2 : 0;
        return spectrum.slope(t, beta) + throughBeta;
    }

    private Optimum optimum(double t, Optimum.Search search) {
        return new Optimum(ridge, t, beta(t), evidence(t), spectrum.misfit(t), 0, search);
    }
}
