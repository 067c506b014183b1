package occam.selection.tree;

import java.io.Serializable;
import java.util.List;
import occam.selection.linear.FlatWeights;
import occam.selection.linear.LeastSquaresScorer;
import occam.selection.linear.ZellnerEvidence;
import occam.selection.search.Tally;
import occam.selection.space.Scored;
import occam.selection.space.Subset;
import occam.selection.space.TopModels;
import occam.selection.space.UnitTotals;

/**
 * What a walk of the tree has added up, with weights in units of exp({@link #logUnit}). Until {@link #finish},
 * coefficients are on the Gram's scale.
 */
final class TreeTally {
    /** Weights may rise this many nats above the unit, and their squares still fit a double. */
    static final double HEADROOM = 300;

    final Tally sums;
    final TopModels top;
    long models;

    private final LeastSquaresScorer scorer;
    private final boolean summing;

    /** Overlapping models are fitted the plain way, which gives the user's units. */
    private final Tally plain;

    private double logUnit;
    private boolean outgrown;
    private double skipped;

    /**
     * A finished walk.
     *
     * @param skipped a bound on the weight of the models that were not visited
     * @param outgrown whether a model was too good for the unit, which spoils the sums but not the ranking
     */
    record Part(Tally sums, List<Scored> top, long models, double skipped, boolean outgrown, boolean cut)
            implements Serializable {}

    TreeTally(Tree tree, TopModels top, double logUnit, boolean summing) {

        this.scorer = tree.scorer();
        this.top = top;
        this.logUnit = logUnit;
        this.summing = summing;
        this.sums = new Tally(scorer);
        this.plain = new Tally(scorer);
    }

    double logUnit() {
        return logUnit;
    }

    void skip(double logBound) {
        skipped += Math.exp(logBound - logUnit);
    }

    /** Adds the node's own model and, if one more column may join, each of those. */
    void addFringe(Node node) {
        for (int place = node.spareSize() > 0 ? node.free : 0; place >= 0; place--) {
            if (node.overlaps()) {
                addPlainly(node.subsetWith(place));
            } else {
                add(node, place);
            }
        }
    }

    private void addPlainly(Subset subset) {
        scorer.fit(subset).ifPresent(fit -> {
            UnitTotals totals = scorer.space().totals(subset);
            double score = fit.logBayesFactor() + scorer.space().logPrior(subset);
            top.offer(subset, score);
            double weight = weigh(score);
            if (weight > 0) {
                plain.addModel(subset, totals.size(), weight);
                plain.addCoefficients(fit.posterior().get(), weight);
            }
        });
    }

    private void add(Node node, int place) {
        int added = place > 0 ? 1 : 0;
        int rank = node.rank + added;
        double r = ZellnerEvidence.clamp(node.schur[0] - (place > 0 ? node.gain(place) : 0));
        double score = scorer.evidence().logBayesFactor(rank, r)
                + scorer.space().logPrior(node.totals.counted() + added)
                + node.totals.logOdds()
                + node.logDilution
                + (place > 0 ? node.logPivot(place) : 0);
        if (score >= top.floor()) {
            top.offer(node.subsetWith(place), score);
        }
        double weight = weigh(score);
        if (weight == 0) {
            return;
        }
        addUnits(node.chosen, node.chosenCount, weight);
        sums.sizes[node.totals.size() + added] += weight;
        double s = scorer.evidence().shrinkage(rank, r);
        double squared = scorer.evidence().squaredShrinkage(rank, r);
        double spread = scorer.spread(s, squared, r);
        double inverse = place > 0 ? 1 / node.schur[Packed.at(place, place)] : 0;
        double joining = node.schur[Packed.row(place)] * inverse;
        if (place > 0) {
            sums.inclusion[node.units[place]] += weight;
            addMoments(
                    node.columns[place],
                    weight * s * joining,
                    weight * (squared * joining * joining + spread * inverse));
        }
        Slopes slopes = node.slopes;
        for (int c = 0; c < slopes.count; c++) {
            double slope = slopes.byPlace[place][c];
            double mean = slopes.byPlace[0][c] - slope * joining;
            double variance = slopes.variances[c] + slope * slope * inverse;
            addMoments(slopes.columns[c], weight * s * mean, weight * (squared * mean * mean + spread * variance));
        }
    }

    private double weigh(double score) {
        models++;
        if (score > logUnit + HEADROOM) {
            logUnit = score;
            outgrown = true;
        }
        return summing ? Math.exp(score - logUnit) : 0;
    }

    /** Adds the weight of models that all hold these units. */
    void addUnits(int[] units, int count, double weight) {
        sums.mass += weight;
        for (int i = 0; i < count; i++) {
            sums.inclusion[units[i]] += weight;
        }
    }

    void addMoments(int column, double first, double second) {
        sums.first[column] += first;
        sums.second[column] += second;
    }

    /** Returns the sums in the user's units. */
    Part finish(boolean cut) {
        FlatWeights.restore(scorer.gram(), sums);
        sums.add(plain, 1);
        return new Part(sums, top.ranked(), models, skipped, outgrown, cut);
    }
}
