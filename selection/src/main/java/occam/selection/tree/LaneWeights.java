package occam.selection.tree;

import java.util.Arrays;
import occam.core.linalg.Rounding;
import occam.selection.linear.LaneMath;
import occam.selection.linear.ZellnerEvidence;
import occam.selection.linear.ZellnerEvidence.PowerLaw;
import occam.selection.space.ModelSpace;

/**
 * Weighs one model in each lane. Where the evidence follows its {@link PowerLaw} that takes no logarithm or exponential,
 * only a power of the ratio to the lane's best fit; the lanes where it may not are then put right one by one.
 */
final class LaneWeights {
    private final Tree tree;
    private final ZellnerEvidence evidence;
    private final PowerLaw law;
    private final double decay;
    private final double[] bestBase;
    private final double[] ratios;
    private final int[] ranks;

    /** By the number of columns added: the weight that a model would have with the lane's best fit. */
    private final double[][] ceilings;

    /** By the number of columns added: the log prior in the tally's unit. */
    private final double[][] logPriors;

    /** By the number of columns added: the lanes whose best fit is beyond the power law. */
    private final int[][] exceptions;

    private final int[] exceptionCounts;

    /** By rank: the least 1 − R² for which the power law is right. */
    private final double[] lawFrom;

    LaneWeights(Tree tree, int depth, int lanes) {
        this.tree = tree;
        this.evidence = tree.scorer().evidence();
        this.law = evidence.powerLaw();
        this.decay = Math.exp(-law.penalty());
        this.bestBase = new double[lanes];
        this.ratios = new double[lanes];
        this.ranks = new int[lanes];
        this.ceilings = new double[depth + 1][lanes];
        this.logPriors = new double[depth + 1][lanes];
        this.exceptions = new int[depth + 1][lanes];
        this.exceptionCounts = new int[depth + 1];
        this.lawFrom = new double[tree.scorer().space().maxRank() + 1];
        Arrays.setAll(lawFrom, rank -> Math.max(Rounding.EXACT_FIT, evidence.powerLawFrom(rank)));
    }

    /** Gives a lane to a node, unless its weights could overflow. */
    boolean load(int lane, Node node, double logUnit) {
        int most = Math.min(node.free, node.spareSize());
        double least = node.full.leastResidual();
        double best = ZellnerEvidence.clamp(least);
        ModelSpace space = tree.scorer().space();
        double logCeiling = space.logPrior(node.totals) + law.logBayesFactor(node.rank, best) - logUnit;
        if (logCeiling > TreeTally.HEADROOM) {
            return false;
        }
        bestBase[lane] = law.base(best);
        ranks[lane] = node.rank;
        double ceiling = Math.exp(logCeiling);
        for (int added = 0; added <= node.free; added++) {
            ceilings[added][lane] = added <= most ? ceiling : 0;
            ceiling *= added < most ? decay * tree.priorStep(node.totals.counted() + added) : 0;
            if (added <= most && least < lawFrom[node.rank + added]) {
                logPriors[added][lane] =
                        space.logPrior(node.totals.counted() + added) + node.totals.logOdds() - logUnit;
                exceptions[added][exceptionCounts[added]++] = lane;
            } else if (added > most && least < Rounding.EXACT_FIT) {
                // A model past the cap may fit exactly, and 0 × ∞ would not cancel it.
                logPriors[added][lane] = Double.NEGATIVE_INFINITY;
                exceptions[added][exceptionCounts[added]++] = lane;
            }
        }
        return true;
    }

    void clear() {
        Arrays.fill(exceptionCounts, 0);
    }

    /** Starts a level's sums with its own model, which has this many columns more than the lane's node. */
    void weigh(LaneLevel level, int added, int n) {
        double[] r = level.schur[0][0];
        double s = 1 - law.slack();
        LaneMath.relativeEvidence(level.mass, r, law, bestBase, ratios, n);
        shrink(level.mass, ceilings[added], s, level.first[0], level.second[0][0], n);
        double perFreedom = 1 / ((double) tree.scorer().gram().freedom() - 2);
        spread(level.spread, level.first[0], r, s * perFreedom, law.slack() * perFreedom, n);
        for (int i = 0; i < exceptionCounts[added]; i++) {
            int lane = exceptions[added][i];
            if (logPriors[added][lane] == Double.NEGATIVE_INFINITY) {
                set(level, lane, 0, 0, 0, 0);
            } else if (r[lane] < lawFrom[ranks[lane] + added]) {
                weighAlone(level, added, lane);
            }
        }
    }

    private void weighAlone(LaneLevel level, int added, int lane) {
        int rank = ranks[lane] + added;
        double r = ZellnerEvidence.clamp(level.schur[0][0][lane]);
        double weight = Math.exp(evidence.logBayesFactor(rank, r) + logPriors[added][lane]);
        double s = evidence.shrinkage(rank, r);
        double squared = evidence.squaredShrinkage(rank, r);
        set(level, lane, weight, s, squared, tree.scorer().spread(s, squared, r));
    }

    private static void set(LaneLevel level, int lane, double weight, double s, double squared, double spread) {
        level.mass[lane] = weight;
        level.first[0][lane] = weight * s;
        level.second[0][0][lane] = weight * squared;
        level.spread[lane] = weight * spread;
    }

    private static void shrink(double[] mass, double[] ceiling, double s, double[] once, double[] twice, int n) {
        for (int i = 0; i < n; i++) {
            double weight = mass[i] * ceiling[i];
            mass[i] = weight;
            once[i] = weight * s;
            twice[i] = weight * s * s;
        }
    }

    private static void spread(double[] out, double[] shrunk, double[] r, double slope, double offset, int n) {
        for (int i = 0; i < n; i++) {
            out[i] = shrunk[i] * (r[i] * slope + offset);
        }
    }
}
