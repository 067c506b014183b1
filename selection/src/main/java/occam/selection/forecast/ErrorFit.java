package occam.selection.forecast;

import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import occam.core.Execution;
import occam.core.data.Dataset;
import occam.core.fit.noise.LineSearch;
import occam.core.linalg.Dense;
import occam.core.linalg.Rounding;
import occam.core.linalg.Vector;
import occam.core.predict.AverageLine;
import occam.core.predict.ErrorLaw;
import occam.core.predict.LinearPredictor;
import occam.core.probability.Ramp;
import occam.core.probability.StudentT;
import occam.selection.check.ErrorSize;

/** Fits an {@link ErrorLaw} to a forecast's residuals. Each part is shrunk by its evidence, and is absent where chance explains it. */
public final class ErrorFit {
    /** A law counts for 1 − (this/m)², so that a small table keeps Student's t. */
    private static final double FEW_ROWS = 50;

    /** Normal errors lie this far from their quantiles, in summed squares, in under one table of a hundred. */
    private static final double CHANCE_OF_SHAPE = 7;

    private static final StudentT NORMAL = StudentT.normal(0, 1);

    private static final double[] QUANTILES = LineSearch.grid(-3, 3, 19);

    private ErrorFit() {}

    /** Returns the law of a regression's errors on some of its training rows, unless they look even and normal. */
    public static Optional<ErrorLaw> of(LinearPredictor model, Dataset rows) {
        if (rows.size() <= FEW_ROWS || model.columns().size() > rows.size()) {
            return Optional.empty();
        }
        AverageLine line = model.meanLine().orElseThrow();
        double[] means = Dense.tabulate(rows.size(), i -> line.at(j -> rows.column(j)[i]));
        double[] residuals = Dense.tabulate(means.length, i -> rows.target()[i] - means[i]);
        double spread = Arrays.stream(rows.target())
                .map(y -> Math.pow(y - rows.target()[0], 2))
                .sum();
        return Vector.dot(residuals, residuals, means.length) > Rounding.PRODUCTS * spread
                ? fitted(model, rows, means, residuals)
                : Optional.empty();
    }

    private static Optional<ErrorLaw> fitted(LinearPredictor model, Dataset rows, double[] means, double[] residuals) {
        double trust = 1 - Math.pow(FEW_ROWS / residuals.length, 2);
        ErrorSize scale = new ErrorSize(residuals, trust);
        ErrorSize.Quadratic byMean = scale.along(means);
        List<ErrorLaw.Along> along = scale.along(
                rows,
                model.columns().stream()
                        .mapToInt(column -> column)
                        .filter(column -> rows.layout().termAt(column).isStraight())
                        .toArray(),
                Execution.SERIAL);
        double[] errors = scale.standardised();
        Ramp shift = shift(errors, trust);
        return !byMean.isUsed() && along.isEmpty() && shift.knots().size() == 0
                ? Optional.empty()
                : Optional.of(new ErrorLaw(
                        model.noiseVariance(),
                        byMean.ramp(Math.log(Dense.squares(errors) / Dense.squares(residuals)) / 2),
                        along,
                        shift));
    }

    /** A quantile needs a few rows beyond it. */
    private static Ramp shift(double[] errors, double trust) {
        int rows = errors.length;
        double mean = Vector.mean(errors);
        double sd = Math.sqrt(
                Arrays.stream(errors).map(error -> Math.pow(error - mean, 2)).sum() / rows);
        double[] sorted =
                Arrays.stream(errors).map(error -> (error - mean) / sd).sorted().toArray();
        double share = trust
                * ErrorSize.kept(
                        IntStream.range(0, rows)
                                .mapToDouble(i -> Math.pow(sorted[i] - NORMAL.quantile((i + 0.5) / rows), 2))
                                .sum(),
                        CHANCE_OF_SHAPE);
        double[] knots = Arrays.stream(QUANTILES)
                .filter(z -> share > 0 && NORMAL.cumulative(-Math.abs(z)) * rows > 2)
                .toArray();
        return new Ramp(
                Vector.of(knots),
                Vector.tabulate(
                        knots.length,
                        k -> share
                                * (sorted[(int) Math.round(NORMAL.cumulative(knots[k]) * (rows + 1)) - 1] - knots[k])));
    }
}
