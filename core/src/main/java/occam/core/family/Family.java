package occam.core.family;

import occam.core.Words;

/** What kind of values the target takes. */
public enum Family {
    /** Any number, with normal noise. */
    GAUSSIAN(Values.NUMBERS, "linear"),
    /** One of two labels. Coefficients are log odds ratios. */
    BINOMIAL(Values.TWO_LABELS, "logistic"),
    /** One of several labels. Coefficients are log odds ratios against the first. */
    MULTINOMIAL(Values.LABELS, "multinomial logistic"),
    /** A count whose variance is its mean. Coefficients are log rate ratios. */
    POISSON(Values.COUNTS, "Poisson"),
    /** A count whose variance is μ + φμ², the negative binomial, with φ chosen by the evidence. */
    COUNT(Values.COUNTS, "negative binomial"),
    /** One of several labels in an order. Coefficients are log odds ratios of a higher label, the same at every cut. */
    ORDINAL(Values.LABELS, "proportional-odds logistic"),
    /** Successes out of independent trials. Coefficients are log odds ratios. */
    SUCCESSES(Values.SUCCESSES, "binomial logistic"),
    /** Successes out of trials whose chance differs from row to row, by as much as the evidence chooses. */
    BETA_BINOMIAL(Values.SUCCESSES, "beta-binomial logistic");

    private enum Values {
        NUMBERS,
        TWO_LABELS,
        LABELS,
        COUNTS,
        SUCCESSES
    }

    private final Values values;
    private final String kind;

    Family(Values values, String kind) {
        this.values = values;
        this.kind = kind;
    }

    /** Returns what a paper calls its model, such as "logistic regression". */
    public String regression() {
        return kind + " regression";
    }

    /** Returns whether the target's values are labels. */
    public boolean hasClasses() {
        return values == Values.TWO_LABELS || hasManyClasses();
    }

    /** Returns whether a forecast is a probability for each label, with no mean. */
    public boolean hasManyClasses() {
        return values == Values.LABELS;
    }

    /** Returns whether the target counts successes. */
    public boolean hasTrials() {
        return values == Values.SUCCESSES;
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
