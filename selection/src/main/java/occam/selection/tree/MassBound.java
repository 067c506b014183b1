package occam.selection.tree;

import occam.core.probability.LogSum;
import occam.selection.linear.ZellnerEvidence;
import occam.selection.space.ModelSpace;
import occam.selection.space.Unit;

/**
 * Bounds the summed exp(score) of the models under a node, and chooses the unit to branch on. It is for one thread.
 *
 * <p>The node's own model and those with one more column are bounded by their own fit. Any other lacks the column that
 * the largest model would miss most, or has it but lacks the second, or has both; and fits no better than the largest
 * model does without the column that it lacks.
 */
final class MassBound {
    private final ModelSpace space;
    private final ZellnerEvidence evidence;
    private final Tree tree;

    private final double usualDecay;

    MassBound(Tree tree) {
        this.tree = tree;
        this.space = tree.scorer().space();
        this.evidence = tree.scorer().evidence();

        this.usualDecay = Math.exp(-evidence.powerLaw().penalty());
    }

    /** Returns the log of the bound for a node that is not on the fringe, and puts the unit to branch on last. */
    double survey(Node node) {
        node.refit();
        double bound =
                space.logPrior(node.totals) + node.logDilution + (node.isSimple() ? ofSimple(node) : ofAny(node));
        return Double.isNaN(bound) ? Double.POSITIVE_INFINITY : bound;
    }

    private double ofSimple(Node node) {
        boolean regular = node.full.isRegular();
        double mostGain = 0;
        double mostLoss = 0;
        double secondLoss = 0;
        double highest = -1;
        int pivot = node.free;
        for (int place = 1; place <= node.free; place++) {
            double gain = node.gain(place);
            double loss = regular ? node.full.loss(place) : 0;
            mostGain = gain > mostGain ? gain : mostGain;
            if (loss > secondLoss) {
                secondLoss = loss > mostLoss ? mostLoss : loss;
                mostLoss = loss > mostLoss ? loss : mostLoss;
            }
            // The column that matters most moves the two children's bounds furthest apart.
            if (gain + loss > highest) {
                highest = gain + loss;
                pivot = place;
            }
        }
        node.moveLast(regular || node.full.mostDependent() == 0 ? pivot : node.full.mostDependent());
        return sumBySize(node, node.schur[0] - mostGain, mostLoss, secondLoss);
    }

    private double sumBySize(Node node, double leastWithOne, double mostLoss, double secondLoss) {
        int free = node.free;
        int most = Math.min(free, node.spareSize());
        int counted = node.totals.counted();
        double least = node.full.leastResidual();
        double decay = decay(node.rank + 2, node.rank + most, least + mostLoss);
        double[] ofOthers = tree.binomials(free - 1);
        double[] ofRest = tree.binomials(free - 2);
        double lackingFirst = 0;
        double lackingSecond = 0;
        double withBoth = 0;
        double odds = tree.priorStep(counted) / decay;
        for (int size = 2; size <= most; size++) {
            odds *= decay * tree.priorStep(counted + size - 1);
            lackingFirst += odds * ofOthers[size];
            lackingSecond += odds * ofRest[size - 1];
            withBoth += odds * ofRest[size - 2];
        }
        double none = logBayesFactor(node.rank, node.schur[0]);
        double one = logBayesFactor(node.rank + 1, leastWithOne);
        double two = logBayesFactor(node.rank + 2, least);
        double unit = Math.max(none, Math.max(one, two));
        return unit
                + Math.log(Math.exp(none - unit)
                        + free * tree.priorStep(counted) * Math.exp(one - unit)
                        + lackingFirst * Math.exp(logBayesFactor(node.rank + 2, least + mostLoss) - unit)
                        + lackingSecond * Math.exp(logBayesFactor(node.rank + 2, least + secondLoss) - unit)
                        + withBoth * Math.exp(two - unit));
    }

    /** Gives every model the largest one's fit. Maclaurin's inequality lets units of any width share a mean decay. */
    private double ofAny(Node node) {
        double least = node.full.leastResidual();
        double decay = decay(node.rank + 1, Math.min(node.rank + node.free, space.maxRank()), least);
        int counted = 0;
        double decays = 0;
        double ownOdds = 0;
        for (int place = node.free; place > 0; place -= space.unit(node.units[place]).columns.length) {
            Unit unit = space.unit(node.units[place]);
            // Units that may overlap are sure to add only one column each.
            double cost = node.full.isRegular() ? Math.pow(decay, unit.columns.length) : decay;
            counted += unit.counted;
            decays += unit.counted * cost;
            ownOdds += unit.counted == 0 ? (1 + ownOdds) * Math.exp(unit.logOdds) * cost : 0;
        }
        double countedOdds = 0;
        double odds = 1;
        for (int size = 1; size <= Math.min(counted, node.spareSize()); size++) {
            odds *= decays / counted * tree.priorStep(node.totals.counted() + size - 1);
            countedOdds += odds * tree.binomials(counted)[size];
        }
        double none = logBayesFactor(node.rank, node.schur[0]);
        double some = logBayesFactor(node.rank + 1, least) + Math.log((countedOdds * (1 + ownOdds) + ownOdds) / decay);
        return LogSum.add(none, some);
    }

    /**
     * Returns a factor by which each column after the first {@code from}, up to {@code to}, is sure to cut the evidence
     * for any fit at least this good. The log evidence is convex in the rank, so it lies under its chord.
     */
    private double decay(int from, int to, double r) {
        return to <= from || r >= evidence.powerLawFrom(from)
                ? usualDecay
                : Math.exp((logBayesFactor(to, r) - logBayesFactor(from, r)) / (to - from));
    }

    private double logBayesFactor(int rank, double r) {
        return evidence.logBayesFactor(rank, ZellnerEvidence.clamp(r));
    }
}
