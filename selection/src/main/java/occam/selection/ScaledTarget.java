package occam.selection;

import java.util.Arrays;
import java.util.Optional;
import java.util.function.BiFunction;
import java.util.function.Function;
import occam.core.InvalidInputException;
import occam.core.Words;
import occam.core.data.Dataset;
import occam.core.data.Layout;
import occam.core.data.Role;
import occam.core.encoding.Encoder;
import occam.core.fit.Noise;
import occam.core.fit.noise.Groups;
import occam.core.linalg.Dense;
import occam.core.linalg.Vector;
import occam.selection.check.Scan;

/**
 * A number on another scale, where a line with normal errors may suit it better.
 *
 * @param target gives some rows' targets there
 * @param logSlope the log Jacobian, for each row on average
 * @param unbent turns some rows' errors there into ones of like size, whose mean is level if that of their own targets is fitted
 */
record ScaledTarget(
        ScaleChoice choice,
        Function<Dataset, double[]> target,
        double logSlope,
        BiFunction<Dataset, double[], double[]> unbent) {
    /** An effect is the scale's own making if the mean's is likelier 0 than it by ½ CLEAR² nats, and has under UNSEEN standard errors. */
    private static final double CLEAR = 2;

    private static final double UNSEEN = 3;

    private static final Role OWN = Role.number("(own target)");

    /** Returns ȳ + (ȳ + c) log(y + c), centred, if no y is negative and that is named or promises to fit better. Zeros need c, a small y. */
    static Optional<ScaledTarget> logarithm(Scan rows, Function<Dataset, double[]> fit, boolean named) {
        double[] y = rows.sample().target();
        double least = rows.leastTarget();
        if (least < 0 || !(Vector.mean(y) > 0)) {
            if (named) {
                throw new InvalidInputException(
                        "--scale log needs amounts, but \"%s\" goes down to %s. Use --scale pulled-in or own.",
                        rows.sample().layout().target(), Words.spelling(least));
            }
            return Optional.empty();
        }
        double[] positive = Arrays.stream(y).filter(value -> value > 0).toArray();
        double shift = least > 0 ? 0 : Dense.quantile(positive, 1 - positive.length / (double) y.length);
        double[] weights = rows.weights(rows.sample());
        double total = Arrays.stream(weights).sum();
        double mean = Vector.dot(weights, y, y.length) / total;
        double centre = Vector.dot(weights, Dense.tabulate(y.length, i -> Math.log(y[i] + shift)), y.length) / total;
        ScaledTarget scale = new ScaledTarget(
                new ScaleChoice(TargetScale.LOG, named),
                batch -> Arrays.stream(batch.target())
                        .map(value -> mean + (mean + shift) * (Math.log(value + shift) - centre))
                        .toArray(),
                Math.log(mean + shift) + meanLogSlope(Groups.sorted(y), shift),
                (batch, errors) -> {
                    double[] ratios = Dense.tabulate(errors.length, i -> Math.exp(errors[i] / (mean + shift)));
                    return Dense.scale(ratios, (mean + shift) / Vector.mean(ratios));
                });
        Groups alike = Groups.binned(fit.apply(rows.sample()));
        double gain = y.length * scale.gain(alike.within(y), alike.within(scale.target.apply(rows.sample())));
        // Bins judge roughly, so they only say whether the evidence is worth weighing.
        return named || gain > margin(y.length) / 3 ? Optional.of(scale) : Optional.empty();
    }

    /** A value stands for the stretch between its neighbours, which matters if there are few: two are the same on any scale. */
    private static double meanLogSlope(Groups sorted, double shift) {
        double sum = 0;
        for (int k = 0; k < sorted.count(); k++) {
            double from = sorted.values[Math.max(0, k - 1)];
            double width = sorted.values[Math.min(sorted.count() - 1, k + 1)] - from;
            sum += sorted.sizes[k] * Math.log(Math.log1p(width / (from + shift)) / width);
        }
        return sum / sorted.ofRow.length;
    }

    /** Returns the nats that a scale must gain. Between two that are both a little wrong, chance moves the ratio as the root of the rows (Vuong 1989). */
    static double margin(long rows) {
        return 1.5 * Math.sqrt((double) rows);
    }

    /** Returns the log likelihood that a row gains, given normal errors on each scale. */
    double gain(double[] own, double[] rescaled) {
        return logSlope + Math.log(Dense.squares(own) / Dense.squares(rescaled)) / 2;
    }

    /**
     * Returns whether it gives an effect to a feature that leaves the target's mean alone. Bending errors moves their mean by more the
     * wider they are, so those are tried along which the chosen variance changes.
     */
    boolean makesAnEffect(Dependence noise) {
        Dataset rows = noise.rows().sample();
        double[] weights = noise.rows().weights(rows);
        double[] errors = noise.pilot().errors(rows).orElseThrow();
        double[] left = unbent.apply(rows, errors);
        Dense.centre(left);
        return noise.form().parts().stream()
                .filter(part -> part.kind() == Noise.Kind.VARIANCE)
                .flatMap(part -> part.columns().stream())
                .map(column -> rows.layout()
                        .termAt(rows.layout().columns().indexOf(column))
                        .name())
                .anyMatch(name -> {
                    double[] effect = Dense.minus(
                            noise.pilot()
                                    .among(term -> !term.name().equals(name)
                                            && !term.parents().contains(name))
                                    .errors(rows)
                                    .orElseThrow(),
                            errors);
                    double[] lacks = Dense.tabulate(errors.length, i -> -weights[i] * effect[i] * left[i]);
                    double whole = Vector.dot(weights, Dense.multiply(effect, effect, effect), weights.length);
                    double lacking = Arrays.stream(lacks).sum();
                    double error = Math.sqrt(Dense.squares(lacks));
                    double kept = Math.max(0, whole - lacking) / error;
                    return lacking > Math.hypot(CLEAR, kept) * error && kept < UNSEEN;
                });
    }

    /** Returns the targets that some rows had before they were put on a scale. */
    static double[] own(Dataset rows) {
        return rows.role(OWN.column());
    }

    /** Returns the rows with their target on this scale, and their own in a role. */
    Scan of(Scan rows) {
        Layout layout = rows.sample().withRole(OWN, rows.sample().target()).layout();
        return rows.of(rows.design()
                .mapped(layout, batch -> batch.withRole(OWN, batch.target()).withTarget(target.apply(batch))));
    }

    /** Returns such rows with their own target again, and with more shapes. */
    static Scan restored(Scan rows, FoundShapes more, RunPlan plan) {
        Layout layout = rows.sample().layout().plus(more.terms());
        return plan.widened(
                rows, layout, batch -> Encoder.extended(batch.withTarget(own(batch)), layout, more.features()));
    }
}
