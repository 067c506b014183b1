package occam.selection;

import java.util.List;
import occam.selection.SearchReport.Accuracy;

/**
 * What a search found.
 *
 * @param means the posterior means, of mass 1
 * @param top the best models found, best first
 * @param logTotal the log of the summed exp(score) of all models, visited or not: exact, an upper bound or an estimate
 * @param chains each chain's means, if sampled
 * @param draws a weighted sample of models, if sampled
 */
record Outcome(
        Search method,
        Tally means,
        List<Scored> top,
        double logTotal,
        long models,
        Accuracy accuracy,
        double error,
        boolean rankingProven,
        List<Tally> chains,
        List<Draw> draws) {
    /** Returns an outcome without sampling. */
    static Outcome enumerated(
            Search method, Tally means, List<Scored> top, double logTotal, long models, double bound, boolean proven) {
        Accuracy accuracy = bound == 0 ? Accuracy.EXACT : Accuracy.BOUNDED;
        return new Outcome(method, means, top, logTotal, models, accuracy, bound, proven, List.of(), List.of());
    }

    /** Returns these probabilities with another search's ranking. */
    Outcome rankedBy(Search search, List<Scored> ranking, long moreModels, boolean proven) {
        // The total covers at least the models that are known, so their probabilities never sum past 1.
        double total = Math.max(logTotal, logMass(ranking));
        return new Outcome(search, means, ranking, total, models + moreModels, accuracy, error, proven, chains, draws);
    }

    double probability(Scored model) {
        return Math.min(1, Math.exp(model.score() - logTotal));
    }

    boolean isWithin(double tolerance) {
        return error * (accuracy == Accuracy.SAMPLED ? Sampler.STANDARD_ERRORS : 1) <= tolerance;
    }

    /** Returns log Σ exp(score) of models that are ranked best first. */
    static double logMass(List<Scored> ranked) {
        double best = ranked.get(0).score();
        double sum = 0;
        for (Scored model : ranked) {
            sum += Math.exp(model.score() - best);
        }
        return best + Math.log(sum);
    }
}
