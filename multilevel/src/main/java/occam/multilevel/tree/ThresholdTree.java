package occam.multilevel.tree;

import occam.multilevel.block.LogMath;
import occam.multilevel.block.ScaledRows;

/** A tree of thresholds over some of a sample's rows. Its leaves are numbered from left to right. */
sealed interface ThresholdTree {

    int leaves();

    double logEvidence();

    /** Returns the log prior of its splits, given its shape. */
    double logPrior();

    int leafOf(ScaledRows sample, int row);

    default double score() {
        return logEvidence() + logPrior();
    }

    /** Returns the log prior of a shape: 2⁻ᴷ, shared by the Catalan(K − 1) shapes with K leaves. */
    static double logShapePrior(int leaves) {
        return -leaves * LogMath.LOG_2 - LogMath.choose(2 * leaves - 2, leaves - 1) + Math.log(leaves);
    }

    record Leaf(double logEvidence) implements ThresholdTree {
        @Override
        public int leaves() {
            return 1;
        }

        @Override
        public double logPrior() {
            return 0;
        }

        @Override
        public int leafOf(ScaledRows sample, int row) {
            return 0;
        }
    }

    /**
     * A threshold between two rows' values in one of the sample's columns.
     *
     * @param lastLeft a row with the largest value on the left
     * @param firstRight a row with the smallest value on the right
     */
    record Split(
            int column,
            int lastLeft,
            int firstRight,
            ThresholdTree left,
            ThresholdTree right,
            int leaves,
            double logEvidence,
            double logPrior)
            implements ThresholdTree {
        boolean sendsLeft(ScaledRows sample, int row) {
            return sample.value(row, column) <= sample.value(lastLeft, column);
        }

        @Override
        public int leafOf(ScaledRows sample, int row) {
            return sendsLeft(sample, row) ? left.leafOf(sample, row) : left.leaves() + right.leafOf(sample, row);
        }
    }
}
