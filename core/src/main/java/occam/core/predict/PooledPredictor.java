package occam.core.predict;

import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Function;
import occam.core.InvalidInputException;
import occam.core.Saved;
import occam.core.linalg.Vector;
import occam.core.probability.Distribution;
import occam.core.probability.Mixture;

/**
 * The average of several models' forecasts.
 *
 * @param weights each model's probability, up to a common factor
 * @param predictors the models
 * @param noise the noise structure that they share, if any; they are then regressions
 */
@Saved("average")
public record PooledPredictor(
        Vector weights,
        @Saved.Key("models") List<Predictor> predictors,
        @Saved.Variant("structured-noise") Optional<NoiseLaw> noise)
        implements Predictor {
    /** Checks the weights, and that the noise suits the models. */
    public PooledPredictor {
        predictors = List.copyOf(predictors);
        Mixture.shares(weights, predictors.size());
        if (noise.isPresent() && !areRegressions(predictors)) {
            throw new InvalidInputException("models that share their noise should all be regressions.");
        }
        Optional<Set<Integer>> kept = noise.map(NoiseLaw::seen).map(seen -> Set.copyOf(seen.columns()));
        if (kept.isPresent()
                && !predictors.stream().allMatch(model -> kept.get().containsAll(model.usedColumns()))) {
            throw new InvalidInputException("noise.seen.columns lacks a column that the regressions use.");
        }
    }

    /** Pools models that each have their own noise. */
    public PooledPredictor(Vector weights, List<Predictor> predictors) {
        this(weights, predictors, Optional.empty());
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
    public Distribution predict(NewRow row) {
        if (noise.isEmpty()) {
            return Mixture.of(
                    weights,
                    predictors.stream().map(model -> model.predict(row)).toList());
        }
        NoiseForecast shared = noise.get().forecast(row);
        List<Distribution> parts =
                regressions().stream().map(model -> model.predict(row, shared)).toList();
        return parts.size() == 1 ? parts.get(0) : Mixture.of(weights, parts);
    }

    @Override
    public Optional<AverageLine> meanLine() {
        return areRegressions(predictors) && noise.map(NoiseLaw::seen).isEmpty()
                ? Optional.of(new AverageLine(weights, regressions()))
                : Optional.empty();
    }

    private static boolean areRegressions(List<Predictor> models) {
        return models.stream().allMatch(LinearPredictor.class::isInstance);
    }

    private List<LinearPredictor> regressions() {
        return predictors.stream().map(LinearPredictor.class::cast).toList();
    }

    private Set<Integer> union(Function<Predictor, Set<Integer>> part) {
        Set<Integer> union = new TreeSet<>();
        predictors.forEach(predictor -> union.addAll(part.apply(predictor)));
        return union;
    }
}
