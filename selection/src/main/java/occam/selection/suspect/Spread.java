package occam.selection.suspect;

import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import occam.core.Words;
import occam.core.data.Dataset;
import occam.core.data.Layout;
import occam.core.data.Role;
import occam.core.fit.Noise;
import occam.core.linalg.Dense;
import occam.core.predict.ErrorLaw;
import occam.selection.check.ErrorSize;

/** Finds a noise whose size changes along some columns. Their {@link ErrorSize} is one axis, in which the log variance is linear. */
final class Spread {
    /** No row's errors count as less than this share of the usual size. Quiet rows are often those where no effect shows, and must not decide alone. */
    private static final double QUIETEST = 0.5;

    private Spread() {}

    /** Without a dispersion, a family's variance follows from its mean. */
    static Optional<Suspect> in(Residuals residuals) {
        if (residuals
                .scan()
                .meaning()
                .response()
                .filter(own -> !own.family().hasDispersion())
                .isPresent()) {
            return Optional.empty();
        }
        Dataset all = residuals.rows();
        Layout layout = all.layout();
        int[] columns = IntStream.range(0, layout.width())
                .filter(column ->
                        !layout.termAt(column).shrunk() && layout.termAt(column).isStraight())
                .toArray();
        double[] left = residuals.left().get(0);
        List<ErrorLaw.Along> parts = new ErrorSize(Dense.picked(left, all.picks(ErrorSize.MOST_ROWS)), 1)
                .along(
                        all.thinned(ErrorSize.MOST_ROWS),
                        columns,
                        residuals.scan().execution());
        if (parts.isEmpty()) {
            return Optional.empty();
        }
        double[] logs = logScales(parts, all);
        Dense.centre(logs);
        double[] even = Dense.tabulate(left.length, i -> left[i] * Math.exp(-logs[i]));
        // The logs sum to zero, so log |B| is 0 and only the weighted squares are left.
        double gain = left.length * Math.log(Dense.squares(left) / Dense.squares(even)) / 2;
        // A dispersion has a likelihood of its own, which allows for skew.
        double tails = residuals.isGaussian() ? tails(even) : 1;
        double picked = parts.size() * (1 + Math.log(columns.length));
        List<String> names =
                parts.stream().map(part -> layout.columns().get(part.column())).toList();
        double unit = Math.sqrt(left.length / Dense.squares(logs));
        return Optional.of(new Suspect(
                Noise.variance(names.toArray(String[]::new)),
                List.of(new Suspect.Axis(
                        Role.number("(error size)"), batch -> Dense.scale(logScales(parts, batch), unit))),
                gain / tails - residuals.charge() - picked,
                picked,
                tails,
                "the errors " + verb(parts) + " with " + Words.quoted(names)));
    }

    /** Heavy tails inflate a Gaussian gain by half the variance of the standardised squares (Koenker 1981). */
    private static double tails(double[] errors) {
        double[] squares = Dense.multiply(new double[errors.length], errors, errors);
        return Math.max(1, (errors.length * Dense.squares(squares) / Math.pow(Dense.squares(errors), 2) - 1) / 2);
    }

    private static String verb(List<ErrorLaw.Along> parts) {
        double[] steps = Rankings.steps(parts.get(0).ramp().values().toArray());
        double rise =
                Arrays.stream(steps).sum() / Arrays.stream(steps).map(Math::abs).sum();
        return parts.size() > 1 || Math.abs(rise) < 0.5 ? "change size" : rise > 0 ? "grow" : "shrink";
    }

    private static double[] logScales(List<ErrorLaw.Along> parts, Dataset rows) {
        double[] sum = new double[rows.size()];
        for (ErrorLaw.Along part : parts) {
            double[] values = rows.column(part.column());
            Arrays.setAll(sum, i -> sum[i] + part.ramp().at(values[i]));
        }
        Arrays.setAll(sum, i -> Math.max(sum[i], Math.log(QUIETEST)));
        return sum;
    }
}
