package occam.selection.sample;

import java.util.ArrayList;
import java.util.List;
import occam.core.linalg.Dense;
import occam.core.probability.LogSum;
import occam.selection.search.Scorer;
import occam.selection.search.Tally;
import occam.selection.space.Draw;
import occam.selection.space.Scored;

/** Adds up rounds of sampling. Chains are independent, so the spread of their estimates gives the standard error. */
final class ChainTotals {
    private final Scorer scorer;
    private final List<Tally> visits = new ArrayList<>();
    private final Tally coefficients;
    private final double[] wholeModels;
    private final List<Double> logInverseTotals = new ArrayList<>();
    private List<Draw> draws = List.of();
    private long steps;
    private int longestRound;

    ChainTotals(Scorer scorer, int chains) {
        this.scorer = scorer;
        this.coefficients = new Tally(scorer);
        this.wholeModels = new double[scorer.width()];
        for (int chain = 0; chain < chains; chain++) {
            visits.add(new Tally(scorer));
        }
    }

    /**
     * Adds a round.
     *
     * @param logLandmarkMass log Σ exp(score) over the round's {@link Landmarks}
     */
    void add(List<Chain.Stretch> stretches, int roundSteps, double logLandmarkMass) {
        double share = 0;
        List<Draw> roundDraws = new ArrayList<>();
        for (int chain = 0; chain < stretches.size(); chain++) {
            Chain.Stretch stretch = stretches.get(chain);
            double time = stretch.visits().mass;
            visits.get(chain).add(stretch.visits(), 1);
            scorer.space().shareAmongCopies(visits.get(chain).inclusion);
            double weight = roundSteps / stretch.coefficients().mass;
            coefficients.add(stretch.coefficients(), weight);
            Dense.addScaled(wholeModels, weight, stretch.wholeModels().first, wholeModels.length);
            share += stretch.timeAtLandmarks() / time / stretches.size();
            stretch.draws().forEach(draw -> roundDraws.add(new Draw(draw.subset(), draw.weight() / time)));
        }
        // The landmarks' share of the time estimates their mass over the total, whatever was never visited.
        logInverseTotals.add(Math.log(share * roundSteps) - logLandmarkMass);
        steps += roundSteps;
        if (roundSteps >= longestRound) {
            longestRound = roundSteps;
            draws = roundDraws;
        }
    }

    /** Returns the steps that each chain has taken. */
    long steps() {
        return steps;
    }

    List<Draw> draws() {
        return draws;
    }

    /** Returns the estimate of log Σ exp(score) over all models; it is infinite if no landmark came up again. */
    double logTotal() {
        return Math.log((double) steps)
                - LogSum.of(logInverseTotals.stream().mapToDouble(x -> x).toArray());
    }

    /** Returns each chain's own estimates. */
    List<Tally> chains() {
        List<Tally> chains = new ArrayList<>();
        for (Tally sums : visits) {
            Tally means = new Tally(scorer);
            means.add(sums, 1 / sums.mass);
            chains.add(means);
        }
        return chains;
    }

    /** Returns the mean over chains. A coefficient's moments are its inclusion times its moments given inclusion. */
    Tally means(Scored best) {
        Tally means = new Tally(scorer);
        visits.forEach(sums -> means.add(sums, 1 / (sums.mass * visits.size())));
        for (int unit = 0; unit < means.inclusion.length; unit++) {
            double seen = coefficients.inclusion[unit];
            copyMoments(scorer.space().unit(unit).columns, seen > 1e-300 ? means.inclusion[unit] / seen : 0, means);
        }
        copyMoments(scorer.forced(), 1 / coefficients.mass, means);
        Coherence.impose(means, Dense.scale(wholeModels.clone(), 1 / coefficients.mass), scorer, best);
        return means;
    }

    private void copyMoments(int[] columns, double factor, Tally means) {
        for (int column : columns) {
            means.first[column] = factor * coefficients.first[column];
            means.second[column] = factor * coefficients.second[column];
        }
    }
}
