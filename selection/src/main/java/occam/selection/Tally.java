package occam.selection;

import java.io.Serializable;
import occam.core.predict.LinearPosterior;

/** Weighted sums over models. Once divided by {@link #mass} they are posterior means. */
final class Tally implements Serializable {
    private static final long serialVersionUID = 1L;

    double mass;

    /** By unit. */
    final double[] inclusion;

    /** By the number of features besides the forced ones. */
    final double[] sizes;

    /** Coefficients by column, in the user's units. */
    final double[] first;

    /** Their second moments. */
    final double[] second;

    Tally(Target target) {
        inclusion = new double[target.space().count()];
        sizes = new double[target.space().maxSize() + 1];
        first = new double[target.gram().target()];
        second = new double[first.length];
    }

    /** Adds one model, without its coefficients. */
    void addModel(Subset subset, int size, double weight) {
        mass += weight;
        sizes[size] += weight;
        for (int i = 0; i < subset.size(); i++) {
            inclusion[subset.get(i)] += weight;
        }
    }

    void addCoefficients(LinearPosterior posterior, double weight) {
        for (int column : posterior.columns()) {
            addCoefficient(posterior, column, weight);
        }
    }

    void addCoefficient(LinearPosterior posterior, int column, double weight) {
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

    void add(Tally other, double factor) {
        combine(1, other, factor);
    }

    void scale(double factor) {
        combine(factor, this, 0);
    }

    private static void combine(double own, double[] sum, double factor, double[] values) {
        for (int i = 0; i < sum.length; i++) {
            sum[i] = own * sum[i] + factor * values[i];
        }
    }
}
