package occam.core.encoding.screen;

import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.PriorityQueue;
import occam.core.Execution;
import occam.core.linalg.Dense;
import occam.core.linalg.Rounding;
import occam.core.linalg.Vector;

/** Least squares that grows a block of columns at a time, and guesses at the log posterior odds of the next block. */
final class ForwardFit {
    /** A block that comes within this many nats of the best step is still worth a search's while. */
    static final double CLOSE = 3;

    /** What a weight costs, in nats, if it shares a variance with others. */
    private static final double SHRUNK_COST = 1.25;

    /** A unit column with less than this left of its squared length depends on the others. */
    private static final double DEPENDENT = 1e-9;

    private static final int MOST_COLUMNS = 600;

    final double[] residuals;
    private final double rounding;
    private final List<double[]> basis = new ArrayList<>();

    /** Straight columns that may enter alone, and curved ones that may join them. */
    static final class Block {
        private final List<double[]> columns;
        private int straight;
        private int projected;
        private double gain;

        /** Whether it is better with its curved columns. */
        boolean curved;

        boolean taken;

        /** The nats that it costs besides its own columns. */
        double surcharge;

        /** Whether its first curved column is a single bend, whose evidence counts if the others add nothing. */
        private final boolean smoothFirst;

        /** Whether it was taken, or came {@link #CLOSE}. */
        boolean close;

        /** Takes over the columns. */
        Block(List<double[]> columns, int straight, boolean smoothFirst) {
            this.columns = columns;
            this.straight = straight;
            this.smoothFirst = smoothFirst;
            columns.forEach(ForwardFit::normalise);
        }
    }

    /** Takes the roots of the rows' weights, by which the response and every column must have been multiplied. */
    ForwardFit(double[] response, double[] roots) {
        residuals = response.clone();
        hold(roots.clone());
        rounding = Rounding.EXACT_FIT * Dense.squares(residuals);
    }

    /** Takes over a column and fits it, whatever it gains. */
    void hold(double[] column) {
        normalise(column);
        basis.forEach(other -> removeFrom(column, other));
        if (normalise(column) > DEPENDENT) {
            removeFrom(residuals, column);
            basis.add(column);
        }
    }

    double variance() {
        return Dense.squares(residuals) / residuals.length;
    }

    /** Returns whether there is anything left to explain, and room to explain it. */
    boolean isOpen() {
        return Dense.squares(residuals) > rounding && basis.size() < Math.min(MOST_COLUMNS, residuals.length / 2);
    }

    /** Takes the best block while that gains. A gain is brought up to date only when it leads. The costs are minus the log prior odds of each part. */
    void take(Collection<Block> blocks, double straightCost, double curveCost, Execution execution) {
        PriorityQueue<Block> waiting = new PriorityQueue<>((a, b) -> Double.compare(b.gain, a.gain));
        blocks.forEach(block -> block.close = false);
        execution.forEach(blocks.iterator(), block -> weighed(block, straightCost, curveCost), waiting::add);
        while (!waiting.isEmpty() && isOpen()) {
            Block best = waiting.remove();
            if (best.projected < basis.size()) {
                waiting.add(weighed(best, straightCost, curveCost));
                continue;
            }
            double least = Math.max(0, best.gain) - CLOSE;
            best.close |= best.gain > least;
            for (Block other : waiting) {
                other.close |= other.gain > least;
            }
            if (best.gain <= 0) {
                return;
            }
            best.taken = true;
            for (double[] column : best.columns.subList(0, best.curved ? best.columns.size() : best.straight)) {
                removeFrom(residuals, column);
                basis.add(column);
            }
        }
    }

    /** Takes over some columns. A chi-square of λd on d degrees of freedom gains (d/2)(λ − 1 − log λ) from a variance of their own. */
    double gainOfEffects(List<double[]> columns) {
        List<double[]> left = weighed(new Block(columns, 0, false), 0, 0).columns;
        double ratio = Math.max(1, 2 * logRatio(left) / left.size());
        return left.size() * (ratio - 1 - Math.log(ratio)) / 2;
    }

    private Block weighed(Block block, double straightCost, double curveCost) {
        List<double[]> columns = block.columns;
        for (double[] other : basis.subList(block.projected, basis.size())) {
            for (double[] column : columns) {
                removeFrom(column, other);
            }
        }
        List<double[]> known = new ArrayList<>();
        for (int c = 0; c < columns.size(); c++) {
            for (double[] other : known) {
                removeFrom(columns.get(c), other);
            }
            if (normalise(columns.get(c)) > DEPENDENT) {
                known.add(columns.get(c));
            } else {
                block.straight -= c < block.straight ? 1 : 0;
                columns.remove(c--);
            }
        }
        block.projected = basis.size();
        double weightCost = Math.log(residuals.length) / 2;
        int bends = columns.size() - block.straight;
        double cost = block.surcharge + (block.straight == 0 ? 0 : straightCost + block.straight * weightCost);
        double straight = logRatio(columns.subList(0, block.straight)) - cost;
        double whole = bends == 0
                ? Double.NEGATIVE_INFINITY
                : logRatio(columns) - cost - curveCost - weightCost - bends * SHRUNK_COST;
        if (block.smoothFirst && bends > 1) {
            whole = Math.max(
                    whole,
                    logRatio(columns.subList(0, block.straight + 1)) - cost - curveCost - weightCost - SHRUNK_COST);
        }
        block.curved = whole > straight;
        block.gain = Math.max(straight, whole);
        return block;
    }

    /**
     * Returns the log likelihood ratio of orthonormal columns. The noise's variance is the larger of the usual one and that of
     * the leave-one-out residuals where the fit moves most, so that neither uneven noise nor a few far rows pass for an effect.
     */
    private double logRatio(List<double[]> columns) {
        int rows = residuals.length;
        int freedom = rows - basis.size() - columns.size();
        if (columns.isEmpty() || freedom < rows / 4) {
            return Double.NEGATIVE_INFINITY;
        }
        double[] left = residuals.clone();
        double[] leverage = new double[rows];
        for (double[] column : columns) {
            removeFrom(left, column);
            for (int i = 0; i < rows; i++) {
                leverage[i] += column[i] * column[i];
            }
        }
        double usual = (Dense.squares(left) + rounding) / freedom;
        double explained = 0;
        double spread = 0;
        for (int i = 0; i < rows; i++) {
            double fitted = residuals[i] - left[i];
            double score = fitted * (leverage[i] > 0.99 ? residuals[i] : left[i] / (1 - leverage[i]));
            explained += fitted * fitted;
            spread += score * score;
        }
        double wald = explained == 0 ? 0 : explained / Math.max(usual, spread / explained);
        return (freedom + columns.size()) / 2.0 * Math.log1p(wald / freedom);
    }

    private static void removeFrom(double[] values, double[] unit) {
        Dense.addScaled(values, -dot(values, unit), unit, values.length);
    }

    /** Returns the squared length that it had. */
    private static double normalise(double[] column) {
        double squares = Dense.squares(column);
        Dense.scale(column, squares > 0 ? 1 / Math.sqrt(squares) : 0);
        return squares;
    }

    static double dot(double[] a, double[] b) {
        return Vector.dot(a, b, a.length);
    }
}
