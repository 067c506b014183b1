package occam.selection.search;

import java.io.Serializable;
import occam.core.predict.Posterior;
import occam.selection.space.Subset;

/** Weighted sums over models. Once divided by {@link #mass} they are posterior means. */
public final class Tally implements Serializable {
    private static final long serialVersionUID = 1L;

    public double mass;

    /** By unit. */
    public final double[] inclusion;

    /** By the number of features besides the forced ones. */
    public final double[] sizes;

    /** Coefficients by column, in the user's units. */
    public final double[] first;

    /** Their second moments. */
    public final double[] second;

    public Tally(Scorer scorer) {
        inclusion = new double[scorer.space().count()];
        sizes = new double[scorer.space().maxSize() + 1];
        first = new double[scorer.width()];
        second = new double[first.length];
    }

    /** Adds one model, without its coefficients. */
    public void addModel(Subset subset, int size, double weight) {
        mass += weight;
        sizes[size] += weight;
        for (int i = 0; i < subset.size(); i++) {
            inclusion[subset.get(i)] += weight;
        }
    }

    public void addCoefficients(Posterior posterior, double weight) {
        for (int column : posterior.columns()) {
            addCoefficient(posterior, column, weight);
        }
    }

    public void addCoefficient(Posterior posterior, int column, double weight) {
        var coefficient = posterior.coefficient(column);
        first[column] += weight * coefficient.mean();
        second[column] += weight * (coefficient.variance() + coefficient.mean() * coefficient.mean());
    }

    /** Makes this {@code own} × this + {@code factor} × other. */
    void combine(double own, Tally other, double factor) {
        mass = own * mass + factor * other.mass;
        combine(own, inclusion, factor, other.inclusion);
        combine(own, sizes, factor, other.sizes);
        combine(own, first, factor, other.first);
        combine(own, second, factor, other.second);
    }

    public void add(Tally other, double factor) {
        combine(1, other, factor);
    }

    public void scale(double factor) {
        combine(factor, this, 0);
    }

    private static void combine(double own, double[] sum, double factor, double[] values) {
        for (int i = 0; i < sum.length; i++) {
            sum[i] = own * sum[i] + factor * values[i];
        }
    }
}
