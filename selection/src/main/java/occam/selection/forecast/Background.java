package occam.selection.forecast;

import occam.core.linalg.Tridiagonal;
import occam.selection.space.Subset;
import occam.selection.tree.ZellnerScorer;

/**
 * One value of the background's variance τ, which leaves an ordinary problem of subsets.
 *
 * @param factor of I + τZZᵀ
 * @param logBase log Pr(τ) + log p(y | τ, no large effect), up to a constant that all values share
 */
record Background(double tau, Tridiagonal.Shifted factor, Whitened products, ZellnerScorer scorer, double logBase) {
    /** Returns the log posterior of τ and these large effects, up to that constant. */
    double score(Subset large) {
        return logBase + scorer.score(large);
    }
}
