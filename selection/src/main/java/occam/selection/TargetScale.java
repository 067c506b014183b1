package occam.selection;

import java.util.Arrays;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import occam.core.Decision;
import occam.core.InvalidInputException;
import occam.core.Words;
import occam.core.data.Dataset;
import occam.core.data.Layout;
import occam.core.data.Role;
import occam.core.encoding.Encoder;
import occam.core.fit.noise.Groups;
import occam.core.linalg.Dense;
import occam.core.linalg.Vector;
import occam.selection.check.Scan;

/**
 * A scale on which a number's features are ranked, because a line with normal errors suits it better than its own. It
 * keeps the target's units and, on average, its slope, so that a coefficient is still a feature's average effect.
 */
public final class TargetScale implements Decision {

    private static final Role OWN = Role.number("(own target)");

    private final Scale scale;
    private final boolean named;
    private final Function<Dataset, double[]> target;

    /** The log Jacobian, for each row on average. */
    final double logSlope;

    TargetScale(Scale scale, boolean named, Function<Dataset, double[]> target, double logSlope) {
        this.scale = scale;
        this.named = named;
        this.target = target;
        this.logSlope = logSlope;
    }

    /** Returns ȳ + (ȳ + c) log(y + c), centred, if no y is negative and that is named or promises to fit better. Zeros need c, a small y. */
    static Optional<TargetScale> logarithm(Scan rows, double[] fitted, boolean named) {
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
        Groups values = Groups.sorted(y);
        double zeros = values.values[0] > 0 ? 0 : values.sizes[0] / (double) y.length;
        double shift = least > 0
                ? 0
                : Dense.quantile(Arrays.stream(y).filter(value -> value > 0).toArray(), zeros);
        double mean = Vector.mean(y);
        double centre =
                Arrays.stream(y).map(value -> Math.log(value + shift)).average().orElseThrow();
        // A value stands for the stretch between its neighbours, which matters if there are few.
        double[] v = values.values;
        double logSlope = IntStream.range(0, v.length)
                        .mapToDouble(k -> {
                            double from = v[Math.max(0, k - 1)];
                            double width = v[Math.min(v.length - 1, k + 1)] - from;
                            return values.sizes[k]
                                    * Math.log((mean + shift) * Math.log1p(width / (from + shift)) / width);
                        })
                        .sum()
                / y.length;
        TargetScale scale = new TargetScale(
                Scale.LOG,
                named,
                batch -> Arrays.stream(batch.target())
                        .map(value -> mean + (mean + shift) * (Math.log(value + shift) - centre))
                        .toArray(),
                logSlope);
        Groups alike = Groups.binned(fitted);
        return Optional.of(scale)
                .filter(any -> named
                        || y.length * scale.gain(alike.within(y), alike.within(scale.target.apply(rows.sample())))
                                > margin(y.length));
    }

    /** Returns the nats that a scale must gain. Between two that are both a little wrong, chance moves the ratio as the root of the rows (Vuong 1989). */
    static double margin(long rows) {
        return 1.5 * Math.sqrt((double) rows);
    }

    /** Returns the log likelihood that a row gains, given normal errors on each scale. */
    double gain(double[] own, double[] rescaled) {
        return logSlope + Math.log(Dense.squares(own) / Dense.squares(rescaled)) / 2;
    }

    /** Returns the rows with their target on this scale, and their own in a role. */
    Scan of(Scan rows) {
        UnaryOperator<Dataset> change =
                batch -> batch.withRole(OWN, batch.target()).withTarget(target.apply(batch));
        return rows.of(rows.design()
                .mapped(rows.sample().withRole(OWN, rows.sample().target()).layout(), change));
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
        return scale == Scale.LOG ? "on the log scale" : "with far errors pulled in";
    }

    @Override
    public Stage stage() {
        return Stage.SHAPES;
    }

    @Override
    public String choice() {
        return Words.spelling(scale);
    }

    @Override
    public String reason() {
        return "Features are ranked " + phrase()
                + (named
                        ? ", as asked"
                        : scale == Scale.LOG
                                ? ", since that fits better, as it does when effects multiply"
                                : ", since the noise has heavy tails")
                + ". Coefficients and forecasts keep the target's units.";
    }

    @Override
    public boolean warns() {
        return false;
    }

    @Override
    public Map<String, String> provenance() {
        return named ? Map.of() : Map.of("scale-chosen", choice());
    }
}
