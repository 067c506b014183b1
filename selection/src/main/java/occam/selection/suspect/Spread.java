package occam.selection.suspect;

import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.DoubleUnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import occam.core.Execution;
import occam.core.Words;
import occam.core.data.Dataset;
import occam.core.data.Layout;
import occam.core.data.Role;
import occam.core.fit.Noise;
import occam.core.linalg.Dense;
import occam.core.predict.ErrorLaw;
import occam.selection.check.ErrorSize;

/**
 * Errors whose size changes along some columns. Their {@link ErrorSize} is one axis, in which the log variance is linear.
 *
 * @param size turns the sum of the parts into a log size
 * @param picked the price of having picked the columns
 */
public record Spread(List<ErrorLaw.Along> parts, DoubleUnaryOperator size, double picked) {
    /** No row's errors count as less than this share of the usual size. Quiet rows are often those where no effect shows, and must not decide alone. */
    private static final double QUIETEST = 0.5;

    /** Returns the form that promises most. Without a dispersion, a family's variance follows from its mean. */
    static Optional<Suspect> in(Residuals residuals) {
        return residuals
                        .scan()
                        .meaning()
                        .response()
                        .filter(own -> !own.family().hasDispersion())
                        .isPresent()
                ? Optional.empty()
                : of(residuals.left().get(0), residuals.rows(), residuals.scan().execution())
                        .map(spread -> spread.suspect(residuals))
                        .max(Comparator.comparingDouble(Suspect::promise));
    }

    /** Returns the few columns that some rows' errors follow, and if there are several, then all that they follow taken as one. */
    public static Stream<Spread> of(double[] errors, Dataset rows, Execution execution) {
        Layout layout = rows.layout();
        int[] columns = IntStream.range(0, layout.width())
                .filter(column ->
                        !layout.termAt(column).shrunk() && layout.termAt(column).isStraight())
                .toArray();
        double[] some = Dense.picked(errors, rows.picks(ErrorSize.MOST_ROWS));
        Dataset thinned = rows.thinned(ErrorSize.MOST_ROWS);
        List<ErrorLaw.Along> parts = new ErrorSize(some, 1).along(thinned, columns, execution);
        Spread few = new Spread(parts, sum -> sum, parts.size() * (1 + Math.log(columns.length)));
        if (parts.size() < 2) {
            return parts.isEmpty() ? Stream.empty() : Stream.of(few);
        }
        // Where all of a row's numbers scale with its errors, as a firm's do, any column that is left out seems to
        // matter.
        List<ErrorLaw.Along> many = new ErrorSize(some, 1).alone(thinned, columns, execution);
        return Stream.of(
                few,
                new Spread(
                        many, new ErrorSize(some, 1).along(sums(many, thinned)).ramp(0)::at, few.picked));
    }

    private double[] logSizes(Dataset rows) {
        return Arrays.stream(sums(parts, rows))
                .map(sum -> Math.max(size.applyAsDouble(sum), Math.log(QUIETEST)))
                .toArray();
    }

    /** Returns some rows' errors over their sizes, which have a geometric mean of 1. */
    public double[] evened(double[] errors, Dataset rows) {
        double[] logs = logSizes(rows);
        Dense.centre(logs);
        return Dense.tabulate(errors.length, i -> errors[i] * Math.exp(-logs[i]));
    }

    private Suspect suspect(Residuals residuals) {
        Dataset rows = residuals.rows();
        double[] left = residuals.left().get(0);
        double[] even = evened(left, rows);
        // The logs sum to zero, so log |B| is 0 and only the weighted squares are left.
        double gain = left.length * Math.log(Dense.squares(left) / Dense.squares(even)) / 2;
        // A dispersion has a likelihood of its own, which allows for skew.
        double tails = residuals.isGaussian() ? tails(even) : 1;
        List<String> names = parts.stream()
                .limit(ErrorSize.MOST_COLUMNS)
                .map(part -> rows.layout().columns().get(part.column()))
                .toList();
        double[] logs = logSizes(rows);
        Dense.centre(logs);
        double unit = Math.sqrt(left.length / Dense.squares(logs));
        return new Suspect(
                Noise.variance(names.toArray(String[]::new)),
                List.of(new Suspect.Axis(Role.number("(error size)"), batch -> Dense.scale(logSizes(batch), unit))),
                gain / tails - residuals.charge() - picked,
                picked,
                tails,
                "the errors " + verb(parts) + " with " + Words.quoted(names)
                        + (parts.size() > names.size() ? " among others" : ""));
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

    private static double[] sums(List<ErrorLaw.Along> parts, Dataset rows) {
        double[] sum = new double[rows.size()];
        for (ErrorLaw.Along part : parts) {
            double[] values = rows.column(part.column());
            Arrays.setAll(sum, i -> sum[i] + part.ramp().at(values[i]));
        }

        return sum;
    }
}
