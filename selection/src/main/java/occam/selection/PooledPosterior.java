package occam.selection;

import java.util.List;
import java.util.Map;
import java.util.function.IntFunction;
import java.util.function.IntPredicate;
import java.util.function.Predicate;
import occam.core.data.Layout;
import occam.core.linalg.Vector;
import occam.core.predict.NewRow;
import occam.core.predict.PooledPredictor;
import occam.core.predict.Posterior;
import occam.core.probability.Distribution;
import occam.core.probability.Mixture;
import occam.core.probability.PointMass;
import occam.selection.search.Ensemble;
import occam.selection.search.Lazy;
import occam.selection.space.Subset;

/**
 * Distributions pooled over all the models. The top 1,024 count with their own probabilities, and a seeded sample of
 * about 4,000 stands for the rest, so these values are estimates unless the top models hold all the probability.
 */
public final class PooledPosterior {
    private final Candidates candidates;
    private final Layout layout;
    private final Ensemble ensemble;
    private final Map<String, Double> inclusion;
    private final IntPredicate isOne;
    private final IntFunction<Posterior> bestWith;
    private final Lazy<PooledPredictor> predictor;

    PooledPosterior(
            Candidates candidates,
            Layout layout,
            Ensemble ensemble,
            Map<String, Double> inclusion,
            IntPredicate isOne,
            IntFunction<Posterior> bestWith) {
        this.candidates = candidates;
        this.layout = layout;
        this.ensemble = ensemble;
        this.inclusion = inclusion;
        this.isOne = isOne;
        this.bestWith = bestWith;
        this.predictor = new Lazy<>(ensemble::predictor);
    }

    /** Returns the posterior of an encoded column's coefficient: a point mass at zero and a mixture of Student-t's. */
    public Distribution coefficient(String column) {
        int index = layout.column(column);
        int term = layout.termOf(index);
        double probability = inclusion.getOrDefault(layout.termNames().get(term), 0.0);
        if (isOne.test(index)) {
            return Mixture.of(Vector.of(1 - probability, probability), List.of(new PointMass(0), new PointMass(1)));
        }
        return probability == 0 || (candidates.unitOf(term) < 0 && !candidates.isForced(term))
                ? new PointMass(0)
                : ensemble.coefficient(
                        index, candidates.unitOf(term), probability, () -> bestWith.apply(candidates.unitOf(term)));
    }

    /** Returns the probability that the coefficient is positive, given that it is not zero; ½ if it always is. */
    public double probabilityPositive(String column) {
        Distribution coefficient = coefficient(column);
        double nonZero = 1 - coefficient.massAt(0);
        return nonZero < 1e-12 ? 0.5 : Math.max(0, Math.min(1, (1 - coefficient.cumulative(0)) / nonZero));
    }

    /** Returns how two features share the posterior. */
    public Jointness jointness(String first, String second) {
        Predicate<Subset> a = holds(first);
        Predicate<Subset> b = holds(second);
        return new Jointness(
                ensemble.probability(a.and(b)),
                ensemble.probability(a.and(b.negate())),
                ensemble.probability(b.and(a.negate())));
    }

    /** Returns the averaged predictive distribution of a row of encoded features. */
    public Distribution predict(double... features) {
        return predictor.get().predict(NewRow.of(features));
    }

    private Predicate<Subset> holds(String feature) {
        int term = layout.term(feature);
        int unit = candidates.unitOf(term);
        return unit < 0
                ? subset -> inclusion.getOrDefault(layout.termNames().get(term), 0.0) > 0.5
                : subset -> subset.contains(unit);
    }
}
