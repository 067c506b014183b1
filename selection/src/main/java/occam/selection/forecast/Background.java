package occam.selection.forecast;

import occam.core.linalg.Tridiagonal;
import occam.selection.space.Subset;
import occam.selection.tree.ZellnerScorer;

/**
 * One value of the background's variance τ, which leaves an ordinary problem of subsets.
 *
 * @param factor of I + τZZᵀ
 * @param logBase log Pr(τ), plus the log Bayes factor of this background alone against no effects at all
 */
record Background(double tau, Tridiagonal.Shifted factor, Whitened products, ZellnerScorer scorer, double logBase) {
    /** Returns that with the log prior odds and the log Bayes factor of these large effects added. */
    double score(Subset large) {
        return logBase + scorer.score(large);
    }
}
