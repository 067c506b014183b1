package occam.core.family;

import java.util.List;
import occam.core.InvalidInputException;
import occam.core.Words;
import occam.core.linalg.Vector;
import occam.core.probability.Distribution;
import occam.core.probability.Interval;

/**
 * The probability of each label. As a distribution it is that of the label's position, so a binomial's mean is the
 * probability of its positive label, and its "density" is its mass. Labels have no interval, and more than two have no
 * mean: asking for either throws {@link InvalidInputException}. Their variance is NaN.
 *
 * @param labels the classes
 * @param probabilities theirs, in the same order
 */
public record ClassForecast(List<String> labels, Vector probabilities) implements Distribution {
    /** Copies the labels. */
    public ClassForecast {
        labels = List.copyOf(labels);
    }

    /** Returns the most probable label. */
    public String label() {
        return labels.get((int) mode());
    }

    /** Returns a label's probability, or fails with the nearest label. */
    public double probability(String label) {
        return probabilities.get(labels.indexOf(Words.resolve("label", label, labels)));
    }

    @Override
    public double mean() {
        if (labels.size() > 2) {
            throw new InvalidInputException(
                    "The labels %s have no mean. Ask their ClassForecast for label() or probability(label).",
                    Words.quoted(labels));
        }
        return massAt(1);
    }

    @Override
    public double variance() {
        return labels.size() > 2 ? Double.NaN : massAt(0) * massAt(1);
    }

    @Override
    public Interval interval(double level) {
        throw new InvalidInputException(
                "A label has no interval. For that of a binomial's probability, predict with model.withInterval(IntervalOf.MEAN).");
    }

    @Override
    public double massAt(double x) {
        return x == Math.rint(x) && x >= 0 && x < labels.size() ? probabilities.get((int) x) : 0;
    }

    @Override
    public double logDensity(double x) {
        return Math.log(massAt(x));
    }

    @Override
    public double cumulative(double x) {
        return Math.min(1, probabilities.dot(Vector.tabulate(labels.size(), c -> c <= x ? 1 : 0)));
    }

    @Override
    public double quantile(double p) {
        int c = 0;
        while (c < labels.size() - 1 && cumulative(c) < p) {
            c++;
        }
        return c;
    }

    @Override
    public double mode() {
        int best = 0;
        for (int c = 1; c < labels.size(); c++) {
            best = probabilities.get(c) > probabilities.get(best) ? c : best;
        }
        return best;
    }
}
