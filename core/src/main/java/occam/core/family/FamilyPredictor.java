package occam.core.family;

import java.util.Arrays;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import occam.core.InvalidInputException;
import occam.core.Saved;
import occam.core.linalg.Dense;
import occam.core.linalg.Vector;
import occam.core.predict.AverageLine;
import occam.core.predict.NewRow;
import occam.core.predict.PooledPredictor;
import occam.core.predict.Predictor;
import occam.core.probability.Distribution;
import occam.core.probability.LogSum;
import occam.core.probability.Mixture;

/**
 * The average of models of a yes/no, class or count target. Each forecasts at its most probable weights: where a level has no
 * events, a normal posterior on the log scale has a long false tail, and its mean would be far too high.
 *
 * @param response the target
 * @param weights each model's probability, up to a common factor
 * @param models the models
 */
@Saved("family")
public record FamilyPredictor(Response response, Vector weights, List<Link> models) implements Predictor {

    /** Checks that the sizes agree. */
    public FamilyPredictor {
        models = List.copyOf(models);
        Mixture.shares(weights, models.size());
        if (models.stream().anyMatch(model -> model.outputs().size() != response.outputs())) {
            throw new InvalidInputException("each model should have %d outputs.", response.outputs());
        }
        int cuts = response.family() == Family.ORDINAL ? response.labels().size() - 1 : 0;
        if (models.stream().anyMatch(model -> model.cuts().size() != cuts)) {
            throw new InvalidInputException("each model should have %d cuts.", cuts);
        }
    }

    /** Returns the predictor of one model. */
    public static FamilyPredictor of(Response response, Link model) {
        return new FamilyPredictor(response, Vector.of(1), List.of(model));
    }

    /** Returns the average of predictors, as one of these if each is a family's single model. */
    public static Predictor pooling(Vector weights, List<Predictor> each) {
        if (!(each.get(0) instanceof FamilyPredictor first)) {
            return new PooledPredictor(weights, each);
        }
        List<Link> links =
                each.stream().map(one -> ((FamilyPredictor) one).models.get(0)).toList();
        return new FamilyPredictor(first.response, weights, links);
    }

    @Override
    public Set<Integer> usedColumns() {
        Set<Integer> used = new TreeSet<>();
        models.forEach(model -> model.outputs().forEach(output -> used.addAll(output.usedColumns())));
        return used;
    }

    @Override
    public Set<Integer> requiredRoles() {
        return Set.copyOf(response.offset());
    }

    /** Returns a {@link ClassForecast}, a {@link CountForecast} or a {@link SuccessForecast}. */
    @Override
    public Distribution predict(NewRow row) {
        return predict(row, 0);
    }

    /** Returns the forecast of a row whose linear predictors also have an unknown effect of this variance. */
    public Distribution predict(NewRow row, double unknown) {
        Vector shares = Mixture.shares(weights, models.size());
        return response.family().hasClasses()
                ? classes(row, shares, unknown)
                : response.family().hasTrials() ? successes(row, shares, unknown) : count(row, shares, unknown);
    }

    /** Returns the posterior of the row's probability of the positive label, or of its expected count, with such an effect. */
    public Distribution mean(NewRow row, double unknown) {
        if (response.outputs() > 1 || response.family() == Family.ORDINAL) {
            throw new InvalidInputException(
                    "A model of several labels gives the probability of each, and no interval. Leave out --interval mean.");
        }
        Distribution link = Mixture.of(
                weights,
                models.stream().map(model -> model.posterior(row, unknown)).toList());
        Distribution whole = predict(row, unknown);
        return new MeanForecast(
                link,
                offset(row),
                response.family().hasOdds(),
                whole instanceof SuccessForecast own ? own.probability() : whole.mean());
    }

    /** Returns the average of the models' log odds or log rates, for one of the outputs. */
    public AverageLine line(int output) {
        List<Predictor> lines =
                models.stream().map(model -> model.outputs().get(output)).toList();
        return new PooledPredictor(weights, lines).meanLine().orElseThrow();
    }

    /** Returns the first linear predictor of the first model, without any offset. */
    public double firstLink(NewRow row) {
        return models.get(0).at(0, row);
    }

    /** Returns the row's offset, or 0 if there is none. */
    public double offset(NewRow row) {
        return response.offset().isEmpty() ? 0 : row.role(response.offset().get(0));
    }

    /** An unknown effect of variance v divides the log odds by √(1 + πv/8), after MacKay (1992). */
    private double logOdds(Link model, int output, NewRow row, double cut, double unknown) {
        return (offset(row) + model.at(output, row) - cut) / Math.sqrt(1 + Math.PI * unknown / 8);
    }

    private ClassForecast classes(NewRow row, Vector shares, double unknown) {
        double[] probabilities = new double[response.labels().size()];
        for (int m = 0; m < models.size(); m++) {
            Link model = models.get(m);
            double[] own = model.cuts().isEmpty() ? unordered(model, row, unknown) : ordered(model, row, unknown);
            Dense.addScaled(probabilities, shares.get(m), own, own.length);
        }
        return new ClassForecast(response.labels(), Vector.of(probabilities));
    }

    private double[] unordered(Link model, NewRow row, double unknown) {
        double[] logOdds = new double[response.labels().size()];
        Arrays.setAll(logOdds, c -> c == 0 ? 0 : logOdds(model, c - 1, row, 0, unknown));
        double logTotal = LogSum.of(logOdds);
        return Arrays.stream(logOdds).map(own -> Math.exp(own - logTotal)).toArray();
    }

    /** σ(a) − σ(b) = σ(a) σ(−b) (1 − exp(b − a)) keeps its digits in the tails. */
    private double[] ordered(Link model, NewRow row, double unknown) {
        List<Double> cuts = model.cuts();
        double[] passes =
                Dense.tabulate(cuts.size() + 2, c -> c == 0 ? Double.POSITIVE_INFINITY : Double.NEGATIVE_INFINITY);
        for (int c = 0; c < cuts.size(); c++) {
            passes[c + 1] = logOdds(model, 0, row, cuts.get(c), unknown);
        }
        return Dense.tabulate(
                passes.length - 1,
                c -> -Math.expm1(passes[c + 1] - passes[c])
                        / ((1 + Math.exp(-passes[c])) * (1 + Math.exp(passes[c + 1]))));
    }

    /** Two trials of a row are correlated by its own spread and by the doubt about its chance. A row that gives no trials has one. */
    private SuccessForecast successes(NewRow row, Vector shares, double unknown) {
        double mean = 0;
        double both = 0;
        for (int m = 0; m < models.size(); m++) {
            Link model = models.get(m);
            double p = 1 / (1 + MeanForecast.rate(-logOdds(model, 0, row, 0, unknown)));
            double spread = model.dispersion()
                    + p * (1 - p) * model.posterior(row, unknown).variance();
            mean += shares.get(m) * p;
            both += shares.get(m) * p * (p + (1 - p) * spread / (1 + spread));
        }
        double p = Math.min(mean, 1 - 1e-15);
        double rho = Math.min(0.999, (both - p * p) / (p * (1 - p)));
        double trials = row.role(response.trials().get(0));
        return new SuccessForecast(
                trials >= 0 ? Math.round(trials) : 1, p, Math.max(CountForecast.LEAST_DISPERSION, rho / (1 - rho)));
    }

    /** A log rate of variance v is taken as a gamma rate of shape 1/v, which it is exactly for a group's own mean. */
    private CountForecast count(NewRow row, Vector shares, double unknown) {
        double mean = 0;
        double square = 0;
        for (int m = 0; m < models.size(); m++) {
            Link model = models.get(m);
            Distribution link = model.posterior(row, unknown);
            double rate = MeanForecast.rate(link.mean() + offset(row) + unknown / 2);
            mean += shares.get(m) * rate;
            square += shares.get(m) * rate * rate * (1 + link.variance()) * (1 + model.dispersion());
        }
        return new CountForecast(mean, Math.max(CountForecast.LEAST_DISPERSION, square / mean / mean - 1));
    }
}
