package occam.core.compare;

/**
 * How many times more probable one thing is than another: prior odds, a Bayes factor or posterior odds.
 *
 * @param log the natural logarithm, which stays finite when the ratio overflows
 */
public record Odds(double log) {
    /** Returns the ratio itself. */
    public double ratio() {
        return Math.exp(log);
    }

    /** Returns its logarithm to base 10. */
    public double log10() {
        return log / Math.log(10);
    }
}
