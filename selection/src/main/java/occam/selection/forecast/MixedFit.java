package occam.selection.forecast;

import java.util.List;
import java.util.Map;
import java.util.function.ToDoubleFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import occam.core.predict.CompactPosterior;
import occam.core.probability.LogSum;
import occam.selection.search.Lazy;
import occam.selection.space.Subset;

/** A fitted {@link SparseMixedModel}. It is immutable and safe to share. */
public final class MixedFit {
    private final CompactPosterior posterior;
    private final boolean exact;
    private final Lazy<Double> logBayesFactor;
    private final double backgroundShare;
    private final double largeEffects;

    MixedFit(SparseMixedModel model, List<Visits.Visit> visits) {
        posterior = new Averaging(model, visits).posterior();
        exact = Visits.areAll(model);
        backgroundShare =
                mean(visits, visit -> visit.step() == 0 ? 0 : 1 - 1 / (1 + SparseMixedModel.ratio(visit.step())));
        largeEffects = mean(visits, visit -> visit.large().size());
        logBayesFactor = new Lazy<>(() -> LogSum.of(Stream.concat(
                                visits.stream(),
                                IntStream.range(0, model.backgrounds.size())
                                        .mapToObj(step -> new Visits.Visit(step, Subset.EMPTY, 1)))
                        .map(visit -> Map.entry(visit.step(), visit.large()))
                        .distinct()
                        .mapToDouble(
                                pair -> model.backgrounds.get(pair.getKey()).score(pair.getValue()))
                        .toArray())
                - model.logPriorTotal());
    }

    private static double mean(List<Visits.Visit> visits, ToDoubleFunction<Visits.Visit> value) {
        return visits.stream()
                        .mapToDouble(visit -> visit.weight() * value.applyAsDouble(visit))
                        .sum()
                / visits.stream().mapToDouble(Visits.Visit::weight).sum();
    }

    /** Returns the weights, each the sum of its large and its small part. */
    public CompactPosterior posterior() {
        return posterior;
    }

    /** Returns whether every set of large effects was weighed. Otherwise they were sampled. */
    public boolean isExact() {
        return exact;
    }

    /** Returns the log Bayes factor against the flat terms alone. From a sample it is a lower bound, the sum over the models met. */
    public double logBayesFactor() {
        return logBayesFactor.get();
    }

    /** Returns the posterior mean of the background's share in the variance that the large effects leave. */
    public double backgroundShare() {
        return backgroundShare;
    }

    /** Returns the posterior mean of the number of large effects. */
    public double largeEffects() {
        return largeEffects;
    }
}
