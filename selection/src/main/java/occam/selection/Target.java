package occam.selection;

import java.io.Serializable;
import java.util.List;
import java.util.Optional;

/** The posterior over subsets that a search explores: the allowed models, and the evidence for each. */
record Target(Gram gram, ModelSpace space, SubsetScorer scorer) implements Serializable {
    /** Returns the scorer if it is Zellner's, for which the searches have fast paths. */
    Optional<ZellnerScorer> zellner() {
        return scorer instanceof ZellnerScorer zellner ? Optional.of(zellner) : Optional.empty();
    }

    Optional<SubsetScorer.Fit> fit(Subset subset) {
        int[] columns = space.columns(subset);
        Optional<SubsetScorer.Fit> fit = scorer.fit(columns);
        boolean mayOverlap = columns.length > subset.size();
        return fit.isPresent() || !mayOverlap
                ? fit
                : Overlap.independentColumns(gram, space, subset).flatMap(scorer::fit);
    }

    /** Returns the model's score, or −∞ if it is not allowed or not possible. */
    double score(Subset subset) {
        return space.allows(subset)
                ? logBayesFactor(subset) + space.logPrior(space.load(subset))
                : Double.NEGATIVE_INFINITY;
    }

    double logBayesFactor(Subset subset) {
        return fit(subset).map(SubsetScorer.Fit::logBayesFactor).orElse(Double.NEGATIVE_INFINITY);
    }

    /** Scores the models afresh, free of the rounding that a walk gathers, and ranks those that are possible. */
    List<Scored> rescored(List<Scored> models) {
        return models.stream()
                .map(model -> new Scored(model.subset(), score(model.subset())))
                .filter(model -> model.score() > Double.NEGATIVE_INFINITY)
                .sorted()
                .toList();
    }

    /** Returns about how many nanoseconds scoring one model with the plain scorer takes. */
    double plainCost() {
        double rank = Math.min(space.maxRank(), 30) / 2.0;
        return zellner().isPresent() ? 500 + 20 * rank * rank : 5000 + 300 * rank * rank;
    }
}
