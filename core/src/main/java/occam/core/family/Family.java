package occam.core.family;

import occam.core.Words;

/** What kind of values the target takes. */
public enum Family {
    /** Any number, with normal noise. */
    GAUSSIAN,
    /** One of two labels. Coefficients are log odds ratios. */
    BINOMIAL,
    /** One of several labels. Coefficients are log odds ratios against the first. */
    MULTINOMIAL,
    /** A count whose variance is its mean. Coefficients are log rate ratios. */
    POISSON,
    /** A count whose variance is μ + φμ², the negative binomial, with φ chosen by the evidence. */
    COUNT,
    /** One of several labels in an order. Coefficients are log odds ratios of a higher label, the same at every cut. */
    ORDINAL,
    /** Successes out of independent trials. Coefficients are log odds ratios. */
    SUCCESSES,
    /** Successes out of trials whose chance differs from row to row, by as much as the evidence chooses. */
    BETA_BINOMIAL;

    /** Returns whether the target's values are labels. */
    public boolean hasClasses() {
        return this == BINOMIAL || hasManyClasses();
    }

    /** Returns whether a forecast is a probability for each label, with no mean. */
    public boolean hasManyClasses() {
        return this == MULTINOMIAL || this == ORDINAL;
    }

    /** Returns whether the target counts successes. */
    public boolean hasTrials() {
        return this == SUCCESSES || this == BETA_BINOMIAL;
    }

    /** Returns whether coefficients are log odds ratios. */
    public boolean hasOdds() {
        return hasClasses() || hasTrials();
    }

    /** Returns whether the evidence chooses an extra spread. */
    public boolean hasDispersion() {
        return this == COUNT || this == BETA_BINOMIAL;
    }

    @Override
    public String toString() {
        return Words.spelling(this);
    }
}
