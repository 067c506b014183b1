package occam.core.probability;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import occam.core.InvalidInputException;

/** Inverts a mixture's distribution function: bisection over its point masses, then safeguarded Newton steps. */
final class MixtureQuantiles {
    private static final int MOST_STEPS = 2500; // enough to bisect the whole range of a double

    /** Newton's error is about the square of its last step, both in units of the narrowest component. */
    private static final double LAST_STEP = 1e-8;

    private final double[] weights;
    private final List<Distribution> components;
    private final Map<Double, StudentSeries> series = new HashMap<>();
    private double cumulative;
    private double density;

    MixtureQuantiles(double[] weights, List<Distribution> components) {
        this.weights = weights;
        this.components = components;
    }

    double at(double p) {
        if (!(p >= 0 && p <= 1)) {
            throw new InvalidInputException("A quantile needs a probability from 0 to 1, not %s.", p);
        }
        if (p == 0 || p == 1 || components.size() == 1) {
            var ends = components.stream().mapToDouble(part -> part.quantile(p)).summaryStatistics();
            return p == 0 ? ends.getMin() : ends.getMax();
        }
        double[] atoms = components.stream()
                .filter(PointMass.class::isInstance)
                .mapToDouble(Distribution::mean)
                .sorted()
                .toArray();
        int above = firstReaching(atoms, p);
        int heaviest = heaviestContinuous();
        if (heaviest < 0) {
            return atoms[Math.min(above, atoms.length - 1)];
        }
        if (above < atoms.length && evaluate(Math.nextDown(atoms[above])) < p) {
            return atoms[above];
        }
        double lower = above == 0 ? Double.NEGATIVE_INFINITY : atoms[above - 1];
        double upper = above == atoms.length ? Double.POSITIVE_INFINITY : atoms[above];
        return solve(p, components.get(heaviest), lower, upper);
    }

    private int firstReaching(double[] atoms, double p) {
        int from = 0;
        int to = atoms.length;
        while (from < to) {
            int middle = (from + to) >>> 1;
            if (evaluate(atoms[middle]) >= p) {
                to = middle;
            } else {
                from = middle + 1;
            }
        }
        return from;
    }

    private int heaviestContinuous() {
        int heaviest = -1;
        for (int i = 0; i < weights.length; i++) {
            if (!(components.get(i) instanceof PointMass) && (heaviest < 0 || weights[i] > weights[heaviest])) {
                heaviest = i;
            }
        }
        return heaviest;
    }

    private double solve(double p, Distribution guide, double from, double to) {
        double narrowest = components.stream()
                .filter(part -> !(part instanceof PointMass))
                .mapToDouble(MixtureQuantiles::width)
                .min()
                .orElseThrow();
        double lower = from;
        double upper = to;
        double reach = width(guide);
        double x = Math.max(lower, Math.min(Math.nextDown(upper), guide.quantile(p)));
        for (int i = 0; i < MOST_STEPS; i++) {
            if (evaluate(x) >= p) {
                upper = x;
            } else {
                lower = x;
            }
            double step = (p - cumulative) / density;
            if (Math.abs(step) <= Math.max(LAST_STEP * narrowest, Math.ulp(x))) {
                return x + step;
            }
            boolean bracketed = Double.isFinite(upper - lower);
            if (!(Math.abs(step) < reach && x + step > lower && x + step < upper)) {
                step = bracketed ? (lower + upper) / 2 - x : (cumulative >= p ? -reach : reach);
            }
            if (bracketed && (x + step <= lower || x + step >= upper)) {
                break;
            }
            // Within a bracket each Newton step must beat the last step, or it could cycle.
            reach = bracketed ? 0.9 * Math.abs(step) : 2 * reach;
            x += step;
        }
        return upper;
    }

    private static double width(Distribution part) {
        return part instanceof StudentT t ? t.scale() : part.quantile(0.75) - part.quantile(0.25);
    }

    /** Sets the distribution function and density at x, and returns the former. */
    private double evaluate(double x) {
        cumulative = 0;
        density = 0;
        for (int i = 0; i < weights.length; i++) {
            Distribution part = components.get(i);
            if (part instanceof StudentT t && StudentSeries.covers(t, x)) {
                StudentSeries standard = series.computeIfAbsent(t.degreesOfFreedom(), StudentSeries::new);
                double z = (x - t.location()) / t.scale();
                cumulative += weights[i] * standard.at(z, false);
                density += weights[i] * standard.at(z, true) / t.scale();
            } else {
                cumulative += weights[i] * part.cumulative(x);
                density += weights[i] * part.density(x);
            }
        }
        return cumulative;
    }
}
