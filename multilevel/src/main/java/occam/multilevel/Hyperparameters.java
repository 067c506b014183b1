package occam.multilevel;

/**
 * The normal-gamma prior that the blocks share, on standardised data: given the noise precision β ~ Gamma(shape, rate),
 * each weight is normal about 0 with β times its precision.
 *
 * @param interceptPrecision of the intercept, relative to the noise's
 * @param slopePrecision of each slope, relative to the noise's
 * @param shape of the noise precision's prior
 * @param rate of the noise precision's prior
 * @param roundingVariance what each row adds to its block's residual sum of squares, h²/12
 */
public record Hyperparameters(
        double interceptPrecision, double slopePrecision, double shape, double rate, double roundingVariance) {}
