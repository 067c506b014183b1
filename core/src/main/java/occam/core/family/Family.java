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
    COUNT;

    /** Returns whether the target's values are labels. */
    public boolean hasClasses() {
        return this == BINOMIAL || this == MULTINOMIAL;
    }

    @Override
    public String toString() {
        return Words.spelling(this);
    }
}
