package occam.core.fit.prior;

import java.util.Arrays;
import occam.core.linalg.Eigenvalues;

/**
 * The evidence for weights u ~ N(0, I/α) in O(r) a call. With t = β/α, the eigenvalues λ of the cross-products and the
 * target's squared coordinates z², log |I + tG| = Σ log(1 + tλ) and the misfit is residual + Σ z² / (1 + tλ).
 */
public final class Spectrum {
    private final Reduced data;
    private final double[] values;
    private final double[] squares;
    private final double residual;

    Spectrum(Reduced data, double[][] gram, double[] withTarget) {
        this.data = data;
        Eigenvalues eigen = Eigenvalues.of(gram, withTarget);
        values = eigen.values().toArray();
        squares = new double[values.length];
        double rounding = 1e-16 * largest();
        double left = data.total();
        for (int i = 0; i < values.length; i++) {
            squares[i] = values[i] > rounding ? Math.pow(eigen.coordinates().get(i), 2) / values[i] : 0;
            values[i] = Math.max(values[i], rounding);
            left -= squares[i];
        }
        boolean interpolates = values.length >= data.freedom() && data.total() > data.floor();
        residual = interpolates ? 0 : Math.max(left, data.floor());
    }

    /** Returns the least-squares residual sum of squares, which is 0 only if the features can fit any target. */
    double residual() {
        return residual;
    }

    public double largest() {
        return Arrays.stream(values).max().orElse(1);
    }

    double smallest() {
        return Arrays.stream(values).min().orElse(1);
    }

    /** Returns the t past which the evidence falls in every direction, for any β up to the given one. */
    double widestUseful(double beta) {
        double widest = 0;
        for (int i = 0; i < values.length; i++) {
            widest = Math.max(widest, beta * squares[i] / values[i]);
        }
        return widest;
    }

    double misfit(double t) {
        double sum = residual;
        for (int i = 0; i < values.length; i++) {
            sum += squares[i] / (1 + t * values[i]);
        }
        return sum;
    }

    public double logEvidence(double t, double beta) {
        double logDeterminant = 0;
        for (double value : values) {
            logDeterminant += Math.log1p(t * value);
        }
        return data.logEvidence(beta, logDeterminant, misfit(t));
    }

    /** Returns ∂ log evidence / ∂ log t at a fixed β, which is MacKay's E_w − γ/2. */
    double slope(double t, double beta) {
        double sum = 0;
        for (int i = 0; i < values.length; i++) {
            double left = 1 / (1 + t * values[i]);
            sum += t * values[i] * left * (beta * squares[i] * left - 1);
        }
        return sum / 2;
    }
}
