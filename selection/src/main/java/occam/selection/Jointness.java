package occam.selection;

/**
 * How two features share the posterior.
 *
 * @param both the probability that a model holds both
 * @param firstOnly the probability that it holds the first without the second
 * @param secondOnly the probability that it holds the second without the first
 */
public record Jointness(double both, double firstOnly, double secondOnly) {
    /** Returns the probability that a model holds at least one. */
    public double either() {
        return Math.min(1, both + firstOnly + secondOnly);
    }

    /** Returns Ley and Steel's (2007) measure, both over either: 0 for substitutes and 1 for inseparable features. */
    public double share() {
        return both == 0 ? 0 : both / (both + firstOnly + secondOnly);
    }

    /** Returns the correlation of the two inclusions, from −1 for substitutes to 1; it is 0 if either is certain. */
    public double correlation() {
        double first = both + firstOnly;
        double second = both + secondOnly;
        double variances = first * (1 - first) * second * (1 - second);
        return variances < 1e-12 ? 0 : Math.max(-1, Math.min(1, (both - first * second) / Math.sqrt(variances)));
    }
}
