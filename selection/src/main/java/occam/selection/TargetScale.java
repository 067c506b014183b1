package occam.selection;

import java.util.Arrays;
import java.util.Map;
import java.util.Optional;
import java.util.function.BooleanSupplier;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import java.util.stream.DoubleStream;
import occam.core.Decision;
import occam.core.data.Dataset;
import occam.core.data.Layout;
import occam.core.data.Role;
import occam.core.encoding.Encoder;
import occam.core.fit.noise.Groups;
import occam.core.fit.noise.Settled;
import occam.core.linalg.Dense;
import occam.core.linalg.Vector;
import occam.selection.check.QuickFit;
import occam.selection.check.Scan;
import occam.selection.suspect.Suspect;

/**
 * A scale on which a number's features are ranked, because a line with normal errors suits it better than its own. It
 * keeps the target's units and, on average, its slope, so that a coefficient is still a feature's average effect.
 */
public final class TargetScale implements Decision {

    /** The nats a row that pulling them in must gain, which is what halving their variance does. Milder tails cost little. */
    private static final double HEAVY = Math.log(2) / 2;

    private static final Role OWN = Role.number("(own target)");

    private final String choice;
    private final String phrase;
    private final String reason;
    private final Function<Dataset, double[]> target;

    /** The log Jacobian, for each row on average. */
    final double logSlope;

    private TargetScale(String choice, String phrase, String why, Function<Dataset, double[]> target, double logSlope) {
        this.choice = choice;
        this.phrase = phrase;
        this.reason = "Features are ranked " + phrase + ", since " + why
                + ". Coefficients and forecasts keep the target's units.";
        this.target = target;
        this.logSlope = logSlope;
    }

    /** Returns ȳ + (ȳ + c) log(y + c), centred, if no y is negative and that promises to fit better. Zeros need c, a small y. */
    static Optional<TargetScale> logarithm(Scan rows, double[] residuals) {
        double[] y = rows.sample().target();
        double least = rows.leastTarget();
        if (least < 0) {
            return Optional.empty();
        }
        double zeros = Arrays.stream(y).filter(value -> value == 0).count() / (double) y.length;
        double shift = least > 0 ? 0 : quantile(Arrays.stream(y).filter(value -> value > 0), zeros);
        double mean = Vector.mean(y);
        double[] logs = Dense.tabulate(y.length, i -> Math.log(y[i] + shift));
        double centre = Vector.mean(logs);
        TargetScale scale = new TargetScale(
                "log",
                "on the log scale",
                "that fits better, as it does when effects multiply",
                batch -> Arrays.stream(batch.target())
                        .map(value -> mean + (mean + shift) * (Math.log(value + shift) - centre))
                        .toArray(),
                Math.log(mean + shift) - centre);
        Groups alike = Groups.binned(Dense.tabulate(y.length, i -> y[i] - residuals[i]));
        return Optional.of(scale)
                .filter(any -> y.length * scale.gain(alike.within(y), alike.within(scale.target.apply(rows.sample())))
                        > Suspect.MARGIN);
    }

    /**
     * Returns a fit plus its errors r as s asinh(r/s), with s their median size, if they have heavy tails. These are an M-estimator's
     * pseudo-observations (Huber 1981), so they are fitted again until s stands still.
     */
    static Optional<TargetScale> pulledIn(
            Dataset sample, QuickFit first, Function<Dataset, QuickFit> fitter, BooleanSupplier late) {
        double[] residuals = first.residuals(sample);
        Pull start = Pull.of(first, residuals);
        // Where many targets are the same, the typical error would shrink to nothing.
        if (!start.isHeavy(residuals) || 5 * new Groups(sample.target()).largest() > sample.size()) {
            return Optional.empty();
        }
        Pull pull = Settled.from(
                        start,
                        last -> Optional.of(fitter.apply(sample.withTarget(last.target(sample))))
                                .map(fit -> Pull.of(fit, fit.residuals(sample)))
                                .filter(next -> next.knee < 0.98 * last.knee),
                        late)
                .state();
        return Optional.of(pull.scale());
    }

    private record Pull(QuickFit fit, double centre, double knee, double slope, double logSlope) {
        static Pull of(QuickFit fit, double[] residuals) {
            double centre = quantile(Arrays.stream(residuals), 0.5);
            double knee = quantile(Arrays.stream(residuals).map(r -> Math.abs(r - centre)), 0.5);
            double[] slopes = Arrays.stream(residuals)
                    .map(r -> knee / Math.hypot(knee, r - centre))
                    .toArray();
            double slope = Vector.mean(slopes);
            return new Pull(
                    fit,
                    centre,
                    knee,
                    slope,
                    Arrays.stream(slopes).map(each -> Math.log(each / slope)).sum() / slopes.length);
        }

        double error(double residual) {
            double x = (residual - centre) / knee;
            return centre + Math.copySign(knee / slope * Math.log(Math.abs(x) + Math.hypot(1, x)), x);
        }

        double[] target(Dataset rows) {
            double[] residuals = fit.residuals(rows);
            return Dense.tabulate(rows.size(), i -> rows.target()[i] - residuals[i] + error(residuals[i]));
        }

        boolean isHeavy(double[] residuals) {
            double[] pulled = Arrays.stream(residuals).map(this::error).toArray();
            Dense.centre(pulled);
            return scale().gain(residuals, pulled) > HEAVY;
        }

        TargetScale scale() {
            return new TargetScale(
                    "pulled-in", "with far errors pulled in", "the noise has heavy tails", this::target, logSlope);
        }
    }

    /** Returns the log likelihood that a row gains, given normal errors on each scale. */
    private double gain(double[] own, double[] rescaled) {
        return logSlope + Math.log(Dense.squares(own) / Dense.squares(rescaled)) / 2;
    }

    private static double quantile(DoubleStream values, double share) {
        double[] sorted = values.sorted().toArray();
        return sorted.length == 0 ? Double.NaN : sorted[(int) (share * sorted.length)];
    }

    /** Returns the rows with their target on this scale, and their own in a role. */
    Scan of(Scan rows) {
        UnaryOperator<Dataset> change =
                batch -> batch.withRole(OWN, batch.target()).withTarget(target.apply(batch));
        return rows.of(rows.design()
                .mapped(change.apply(rows.sample().rows(new int[0])).layout(), change));
    }

    /** Returns such rows with their own target again, and with more shapes. */
    static Scan restored(Scan rows, FoundShapes more, RunPlan plan) {
        Layout layout = rows.sample().layout().plus(more.terms());
        return plan.widened(
                rows,
                layout,
                batch -> Encoder.extended(batch.withTarget(batch.role(OWN.column())), layout, more.features()));
    }

    /** Returns the words that say which scale a figure is on, such as "on the log scale". */
    public String phrase() {
        return phrase;
    }

    @Override
    public Stage stage() {
        return Stage.SHAPES;
    }

    @Override
    public String choice() {
        return choice;
    }

    @Override
    public String reason() {
        return reason;
    }

    @Override
    public boolean warns() {
        return false;
    }

    @Override
    public Map<String, String> provenance() {
        return Map.of("scale", choice);
    }
}
