package occam.core.predict;

import java.util.function.IntToDoubleFunction;

/**
 * A new row's noise given the noise of the rows seen: Σ aᵢ (yᵢ − xᵢᵀw) plus a fresh part.
 *
 * @param variance the squared scale of the fresh part, as a multiple of 1/β
 * @param degreesOfFreedom of the fresh part
 * @param share Σ aᵢ
 * @param feature Σ aᵢ xᵢ, by feature column
 * @param target Σ aᵢ yᵢ
 */
public record NoiseForecast(
        double variance, double degreesOfFreedom, double share, IntToDoubleFunction feature, double target) {
    /** Returns normal noise that owes nothing to the rows seen. */
    public static NoiseForecast fresh(double variance) {
        return new NoiseForecast(variance, Double.POSITIVE_INFINITY, 0, column -> 0, 0);
    }
}
