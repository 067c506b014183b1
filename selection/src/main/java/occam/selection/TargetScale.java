package occam.selection;

/** The scale on which a number's features are ranked. Coefficients and forecasts keep the target's units on each. */
public enum TargetScale {
    /** The evidence chooses, unless the noise, g or a linear model is named. */
    AUTO,

    /** The target as it is. */
    OWN,

    /** Its logarithm, for effects that multiply. Zeros are allowed. */
    LOG,

    /** With far errors pulled in, for noise with heavy tails. */
    PULLED_IN
}
