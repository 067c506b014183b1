package occam.core.predict;

import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Function;
import occam.core.linalg.Vector;
import occam.core.probability.Mixture;

/**
 * The average of several models' forecasts.
 *
 * @param weights each model's probability, up to a common factor
 * @param predictors the models
 */
public record PooledPredictor(Vector weights, List<Predictor> predictors) implements Predictor {
    /** Checks the weights. */
    public PooledPredictor {
        predictors = List.copyOf(predictors);
        Mixture.shares(weights, predictors.size());
    }

    @Override
    public Set<Integer> usedColumns() {
        return union(Predictor::usedColumns);
    }

    @Override
    public Set<Integer> requiredRoles() {
        return union(Predictor::requiredRoles);
    }

    @Override
    public Mixture predict(NewRow row) {
        return Mixture.of(
                weights,
                predictors.stream().map(predictor -> predictor.predict(row)).toList());
    }

    private Set<Integer> union(Function<Predictor, Set<Integer>> part) {
        Set<Integer> union = new TreeSet<>();
        predictors.forEach(predictor -> union.addAll(part.apply(predictor)));
        return union;
    }
}
