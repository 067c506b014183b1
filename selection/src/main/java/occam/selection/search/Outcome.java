package occam.selection.search;

import java.util.List;
import occam.selection.space.Draw;
import occam.selection.space.Scored;
import occam.selection.space.Subset;

/**
 * What a search found.
 *
 * @param means the posterior means, of mass 1
 * @param top the best models found, best first
 * @param logTotal the log of the summed exp(score) of all models, visited or not: exact, an upper bound or an estimate
 * @param error a guaranteed bound on every probability or, if sampled, the largest standard error
 * @param chains each chain's means, if sampled
 * @param draws a weighted sample of models, if sampled
 * @param apart whether searches from small and from crowded models ended where the chains do not pass between
 */
public record Outcome(
        Tally means,
        List<Scored> top,
        double logTotal,
        long models,
        double error,
        boolean rankingProven,
        List<Tally> chains,
        List<Draw> draws,
        boolean apart) {
    /** This many standard errors must fit within the tolerance. */
    public static final int STANDARD_ERRORS = 3;

    /** Returns an outcome without sampling. */
    public static Outcome enumerated(
            Tally means, List<Scored> top, double logTotal, long models, double bound, boolean proven) {
        return new Outcome(means, top, logTotal, models, bound, proven, List.of(), List.of(), false);
    }

    /** Returns these probabilities with another search's ranking. */
    public Outcome rankedBy(List<Scored> ranking, long moreModels, boolean proven) {
        // The total covers at least the models that are known, so their probabilities never sum past 1.
        double total = Math.max(logTotal, Scored.logMass(ranking));
        return new Outcome(means, ranking, total, models + moreModels, error, proven, chains, draws, apart);
    }

    public Subset best() {
        return top.get(0).subset();
    }

    public double probability(Scored model) {
        return Math.min(1, Math.exp(model.score() - logTotal));
    }

    public boolean isSampled() {
        return !chains.isEmpty();
    }

    public boolean isExact() {
        return error == 0 && !isSampled();
    }

    public boolean isWithin(double tolerance) {
        return error * (isSampled() ? STANDARD_ERRORS : 1) <= tolerance;
    }
}
