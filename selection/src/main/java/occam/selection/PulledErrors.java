package occam.selection;

import java.util.Arrays;
import java.util.Optional;
import java.util.function.Function;
import occam.core.Execution;
import occam.core.InvalidInputException;
import occam.core.data.Dataset;
import occam.core.fit.noise.Groups;
import occam.core.fit.noise.Settled;
import occam.core.linalg.Dense;
import occam.core.linalg.Vector;
import occam.selection.suspect.Spread;

/**
 * A fit plus its errors r as s asinh(r/s), with s their median size, and scaled to a mean slope of 1. These are an
 * M-estimator's pseudo-observations (Huber 1981). Unlike a weight for each row, they go with any form of the noise.
 *
 * @param fit gives some rows' fitted values
 * @param centre the median error, about which the others are pulled in
 */
record PulledErrors(Function<Dataset, double[]> fit, double centre, double size, double slope, double logSlope) {
    /** The nats a row that pulling errors in must gain, which is what halving their variance does. Milder tails cost little. */
    private static final double HEAVY = Math.log(2) / 2;

    /** If so large a share of the targets are the same, the typical error would shrink to nothing. */
    private static final double MOST_EQUAL = 0.2;

    /** Returns the scale if it is named, or if the errors of a first fit have heavy tails. Its targets are fitted again until that moves them by less than one error. */
    static Optional<ScaledTarget> ifHeavy(
            Dataset rows,
            Function<Dataset, double[]> first,
            Function<Dataset, Function<Dataset, double[]>> fitter,
            RunPlan plan) {
        PulledErrors start = of(first, rows);
        boolean named = plan.namesScale();
        if (!(named || start.isHeavy(rows, plan.execution()))
                || !(start.size > 0)
                || new Groups(rows.target()).largest() > MOST_EQUAL * rows.size()) {
            if (named) {
                throw new InvalidInputException(
                        "--scale pulled-in needs errors that vary, but \"%s\" is the same, or fitted exactly, in too many rows. Use --scale log or own.",
                        rows.layout().target());
            }
            return Optional.empty();
        }
        return Optional.of(Settled.from(
                        start,
                        last -> Optional.of(of(fitter.apply(rows.withTarget(last.target(rows))), rows))
                                .filter(next -> next.size > 0
                                        && Dense.squares(Dense.minus(next.errors(rows), last.errors(rows)))
                                                > next.size * next.size),
                        plan::isLate)
                .state()
                .scale(named));
    }

    private static PulledErrors of(Function<Dataset, double[]> fit, Dataset rows) {
        return of(fit, Dense.minus(rows.target(), fit.apply(rows)));
    }

    private static PulledErrors of(Function<Dataset, double[]> fit, double[] errors) {
        double centre = Dense.quantile(errors, 0.5);
        double size = Dense.quantile(Dense.tabulate(errors.length, i -> Math.abs(errors[i] - centre)), 0.5);
        double[] slopes = Dense.tabulate(errors.length, i -> size / Math.hypot(size, errors[i] - centre));
        double slope = Vector.mean(slopes);
        return new PulledErrors(
                fit, centre, size, slope, Vector.mean(Dense.tabulate(slopes.length, i -> Math.log(slopes[i] / slope))));
    }

    private double[] errors(Dataset rows) {
        return Arrays.stream(Dense.minus(rows.target(), fit.apply(rows)))
                .map(error -> error - centre)
                .toArray();
    }

    private double pulled(double error) {
        double x = Math.abs(error) / size;
        return Math.copySign(size / slope * Math.log(x + Math.hypot(1, x)), error);
    }

    private double[] target(Dataset rows) {
        double[] errors = errors(rows);
        return Dense.tabulate(rows.size(), i -> rows.target()[i] - errors[i] + pulled(errors[i]));
    }

    /** A variance that follows the columns also gives heavy tails. Pulled in, its widest rows would seem to tell as much as any. */
    private boolean isHeavy(Dataset rows, Execution execution) {
        double[] errors = errors(rows);
        return areHeavy(errors)
                && Spread.of(errors, rows, execution).allMatch(spread -> areHeavy(spread.evened(errors, rows)));
    }

    private boolean areHeavy(double[] errors) {
        PulledErrors own = of(fit, errors);
        double[] pulled = Arrays.stream(errors)
                .map(error -> own.pulled(error - own.centre))
                .toArray();
        double[] centred = errors.clone();
        Dense.centre(centred);
        Dense.centre(pulled);
        return own.scale(false).gain(centred, pulled) > HEAVY;
    }

    private ScaledTarget scale(boolean named) {
        return new ScaledTarget(
                new ScaleChoice(TargetScale.PULLED_IN, named),
                this::target,
                logSlope,
                (rows, errors) -> Dense.minus(ScaledTarget.own(rows), Dense.minus(rows.target(), errors)));
    }
}
