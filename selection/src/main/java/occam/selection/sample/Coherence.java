package occam.selection.sample;

import occam.selection.search.Scorer;
import occam.selection.search.Tally;
import occam.selection.space.Scored;

/**
 * Keeps sampled coefficients usable as one equation. Estimating each by itself is the most accurate, but near copies have
 * huge weights that cancel only within a model, and their separate errors do not. A mean over whole models has no such flaw.
 */
final class Coherence {
    /** In lone standard errors. A column then adds at most σ²/100 to the equation's sum of squares. */
    private static final double LEEWAY = 0.1;

    private Coherence() {}

    /** Brings each mean to within the leeway of its mean over whole models. Variances given inclusion stay. */
    static void impose(Tally means, double[] overWholeModels, Scorer scorer, Scored best) {
        double logBayesFactor = best.score() - scorer.space().logPrior(best.subset());
        for (int unit = 0; unit < means.inclusion.length; unit++) {
            for (int column : scorer.coefficientsOf(unit)) {
                double leeway = LEEWAY * scorer.loneError(column, logBayesFactor);
                double own = means.first[column];
                double mean =
                        Math.max(overWholeModels[column] - leeway, Math.min(overWholeModels[column] + leeway, own));
                if (mean != own && means.inclusion[unit] > 0) {
                    means.first[column] = mean;
                    means.second[column] += (mean * mean - own * own) / means.inclusion[unit];
                }
            }
        }
    }
}
