package occam.core.fit;

import java.util.Arrays;
import java.util.OptionalDouble;
import occam.core.fit.prior.Covariance;
import occam.core.fit.prior.Frame;
import occam.core.fit.prior.Frame.Feature;
import occam.core.fit.prior.Optimum;
import occam.core.linalg.Matrix;

/** The weight precision A that a fit found. It applies to features scaled by {@link #scale}. */
public final class FittedPrior {
    private final FitOptions options;
    private final Optimum optimum;
    private final Frame frame;
    private final int[] columns;
    private final Covariance covariance;

    FittedPrior(FitOptions options, Optimum optimum) {
        this.options = options;
        this.optimum = optimum;
        this.frame = optimum.ridge().data().frame();
        this.columns = frame.features().stream().mapToInt(Feature::column).toArray();
        this.covariance = optimum.ridge().prior(optimum.ratio(), optimum.beta());
    }

    /**
     * Returns α: a scalar A's precision, the factor on a given matrix, or what a learned one shrinks toward. It is empty
     * for the other forms, and when the evidence switches every feature off by making it infinite.
     */
    public OptionalDouble alpha() {
        WeightPrior.Kind kind = options.weightPrior().kind();
        if (kind == WeightPrior.Kind.DIAGONAL || kind == WeightPrior.Kind.ZELLNER || optimum.ratio() == 0) {
            return OptionalDouble.empty();
        }
        return OptionalDouble.of(options.fixed().alpha().single().orElse(optimum.alpha()));
    }

    /** Returns Zellner's g, if that is the form. */
    public OptionalDouble g() {
        return options.weightPrior().kind() == WeightPrior.Kind.ZELLNER
                ? OptionalDouble.of(optimum.ratio())
                : OptionalDouble.empty();
    }

    /**
     * Returns one over the prior variance of a column's scaled weight. It is 0 for a forced column, and empty for one
     * that is switched off, set aside or not in the model.
     */
    public OptionalDouble precision(int column) {
        if (frame.forced().contains(column)) {
            return OptionalDouble.of(0);
        }
        if (at(column) < 0 || optimum.ratio() == 0) {
            return OptionalDouble.empty();
        }
        WeightPrior.Kind kind = options.weightPrior().kind();
        double fixed = frame.features().get(at(column)).alpha();
        if (kind == WeightPrior.Kind.SCALAR || (kind == WeightPrior.Kind.DIAGONAL && fixed > 0)) {
            return OptionalDouble.of(fixed > 0 ? fixed : optimum.alpha());
        }
        double variance = covariance(column, column);
        return variance > 0 ? OptionalDouble.of(1 / variance) : OptionalDouble.empty();
    }

    /** Returns an entry of A⁻¹, or 0 for a column that A does not apply to. */
    public double covariance(int first, int second) {
        return at(first) < 0 || at(second) < 0 ? 0 : covariance.get(at(first), at(second));
    }

    /** Returns A⁻¹ in full, with a row for every column. */
    public Matrix covariance() {
        return covariance.byColumn(optimum.ridge().data().products().layout().width(), this::at);
    }

    /** Returns what a column is divided by before A applies: its standard deviation, or 1 if A does not apply. */
    public double scale(int column) {
        return at(column) < 0 ? 1 : frame.features().get(at(column)).scale();
    }

    /** Returns how many hyperparameters the evidence chose beyond the one α or g that every form has. */
    public long extraParameters() {
        long count = columns.length;
        return switch (options.weightPrior().kind()) {
            case SCALAR, ZELLNER, MATRIX, MIXED -> 0;
            case DIAGONAL ->
                Math.max(
                        0,
                        frame.features().stream()
                                        .filter(feature -> Double.isNaN(feature.alpha()))
                                        .count()
                                - 1);
            case FULL -> Math.max(0, count * (count + 1) / 2 - 1);
        };
    }

    private int at(int column) {
        return Arrays.binarySearch(columns, column);
    }
}
