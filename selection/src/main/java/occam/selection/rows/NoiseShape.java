package occam.selection.rows;

import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.BiFunction;
import java.util.function.DoubleUnaryOperator;
import occam.core.Execution;
import occam.core.fit.ShapeFamily;
import occam.core.stats.CrossProducts;

/**
 * A shape of B, fitted to the rows.
 *
 * @param form its name, as {@code --noise} would spell it
 * @param parameters its hyperparameters by name
 * @param sign what shows it, as a clause
 * @param gain its log evidence over scalar noise, less the charges for its hyperparameters
 * @param products the cross-products under it
 * @param family the shapes of its form
 */
public record NoiseShape(
        String form,
        Map<String, Double> parameters,
        String sign,
        double gain,
        CrossProducts products,
        ShapeFamily family) {
    /** The nats by which another shape must beat scalar noise. */
    public static final double MARGIN = 5;

    private static final List<Candidate> CANDIDATES = List.of(SerialShape::lead, VarianceShape::lead);

    /** A form of B that the evidence may choose. */
    interface Candidate {
        /** Looks at the pilot's residuals on the sample, without reading the design. */
        Optional<Lead> lead(Glance rows, Pilot pilot, double[] residuals);
    }

    /**
     * What the residuals suggest.
     *
     * @param gain the gain that they promise
     * @param fit reads the design and fits the shape, unless its gain turns out to be no more than a given one
     */
    record Lead(double gain, BiFunction<Double, Execution, Optional<NoiseShape>> fit) {}

    /** Returns the shape with the most evidence, if it beats scalar noise by the margin. */
    public static Optional<NoiseShape> choose(Glance rows, Pilot pilot, Execution execution) {
        if (!pilot.leavesNoise() || pilot.freedom() < MARGIN) {
            return Optional.empty();
        }
        double[] residuals = pilot.residuals(rows.sample());
        List<Lead> leads = CANDIDATES.stream()
                .flatMap(candidate -> candidate.lead(rows, pilot, residuals).stream())
                .filter(lead -> lead.gain() > 0)
                .sorted(Comparator.comparingDouble(lead -> -lead.gain()))
                .toList();
        Optional<NoiseShape> best = Optional.empty();
        for (Lead lead : leads) {
            if (best.isEmpty() || lead.gain() > best.get().gain()) {
                Optional<NoiseShape> fitted =
                        lead.fit().apply(best.map(NoiseShape::gain).orElse(MARGIN), execution);
                best = fitted.isPresent() ? fitted : best;
            }
        }
        return best;
    }

    /** Returns what one hyperparameter is charged. */
    static double charge(Glance rows) {
        return Math.log((double) rows.products().rows()) / 2;
    }

    /** Scales a charged gain on the sample to all the rows. One that the sample alone does not show stays negative. */
    public static double promised(Glance rows, double gain) {
        return gain * (double) rows.products().rows() / rows.sample().size();
    }

    /** Returns where a function with one peak is highest, to a thousandth of the interval, by golden sections. */
    static double peak(DoubleUnaryOperator function, double from, double to) {
        double golden = (Math.sqrt(5) - 1) / 2;
        double near = from;
        double far = to;
        double best = near + golden * (far - near);
        double highest = function.applyAsDouble(best);
        while (Math.abs(far - near) > 2e-3 * (to - from)) {
            double trial = near + golden * (best - near);
            double value = function.applyAsDouble(trial);
            if (value > highest) {
                far = best;
                best = trial;
                highest = value;
            } else {
                near = far;
                far = trial;
            }
        }
        return best;
    }
}
