package occam.core.compare;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.function.Function;
import occam.core.InvalidInputException;
import occam.core.Words;
import occam.core.linalg.Dense;
import occam.core.linalg.Vector;
import occam.core.probability.Distribution;
import occam.core.probability.LogSum;
import occam.core.probability.Mixture;

/**
 * The posterior over some models of the same data, Pr(Mᵢ | y) ∝ p(y | Mᵢ) Pr(Mᵢ).
 *
 * @param <M> the type of the models
 */
public final class Ranking<M> {
    private final List<Ranked<M>> models;
    private final double logEvidence;

    private Ranking(List<Ranked<M>> models, double logEvidence) {
        this.models = models;
        this.logEvidence = logEvidence;
    }

    /** Ranks candidates that are equally probable before the data. */
    public static <M> Ranking<M> of(List<Candidate<M>> candidates) {
        return of(candidates, CandidatePrior.UNIFORM);
    }

    /** Ranks the candidates. Equally probable ones keep their order. */
    public static <M> Ranking<M> of(List<Candidate<M>> candidates, CandidatePrior prior) {
        List<String> names = candidates.stream().map(Candidate::name).toList();
        if (names.isEmpty() || names.stream().distinct().count() < names.size()) {
            throw new InvalidInputException(
                    "A comparison needs at least one model and a different name for each, but has %s.",
                    names.isEmpty() ? "none" : Words.quoted(names));
        }
        double[] logPriors = normalised(prior.logWeights(candidates).toArray());
        double[] joint = Dense.tabulate(
                names.size(), i -> logPriors[i] + candidates.get(i).logEvidence());
        double total = LogSum.of(joint);
        if (!Double.isFinite(total)) {
            throw new InvalidInputException(
                    "Every model is ruled out by the data or by its prior. Add one that allows the data.");
        }
        double[] logPosteriors = normalised(joint);
        List<Ranked<M>> ranked = new ArrayList<>();
        for (int i = 0; i < joint.length; i++) {
            Candidate<M> own = candidates.get(i);
            ranked.add(new Ranked<>(own.name(), own.model(), own.logEvidence(), logPriors[i], logPosteriors[i]));
        }
        // Rounding breaks no tie.
        ranked.sort(Comparator.comparingDouble(each -> -Math.rint(1e8 * each.logPosterior())));
        return new Ranking<>(List.copyOf(ranked), total);
    }

    /** Shifting first keeps the sum at 1 when the logarithms are in the millions. */
    private static double[] normalised(double[] logs) {
        double largest = Arrays.stream(logs).max().orElseThrow();
        double[] shifted = Arrays.stream(logs).map(log -> log - largest).toArray();
        double total = LogSum.of(shifted);
        return Arrays.stream(shifted).map(log -> log - total).toArray();
    }

    /** Returns the models, the most probable first. */
    public List<Ranked<M>> models() {
        return models;
    }

    /** Returns the most probable model. */
    public Ranked<M> best() {
        return models.get(0);
    }

    /** Returns the named model, or fails with the nearest name. */
    public Ranked<M> get(String name) {
        List<String> names = models.stream().map(Ranked::name).toList();
        return models.get(names.indexOf(Words.resolve("model", name, names)));
    }

    /** Returns the named model's posterior probability. */
    public double probability(String name) {
        return get(name).probability();
    }

    /** Returns the Bayes factor for one model against another. */
    public Odds bayesFactor(String name, String against) {
        return get(name).bayesFactor(get(against));
    }

    /** Returns the posterior odds on one model against another. */
    public Odds posteriorOdds(String name, String against) {
        return get(name).posteriorOdds(get(against));
    }

    /** Returns log Σ Pr(Mᵢ) p(y | Mᵢ), with which this whole family can be a candidate in another comparison. */
    public double logEvidence() {
        return logEvidence;
    }

    /**
     * Returns one quantity pooled over the models: a coefficient, a function of coefficients or a forecast.
     *
     * @param quantity its posterior under a model; it is not asked of models whose probability is 0
     */
    public Mixture pool(Function<? super M, ? extends Distribution> quantity) {
        List<Ranked<M>> possible =
                models.stream().filter(model -> model.probability() > 0).toList();
        return Mixture.of(
                Vector.tabulate(possible.size(), i -> possible.get(i).probability()),
                possible.stream().map(Ranked::model).map(quantity).toList());
    }
}
