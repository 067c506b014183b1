package occam.core.glm;

import java.util.List;
import occam.core.linalg.Dense;
import occam.core.linalg.Vector;

/**
 * What one model says of each of some rows. Arrays are by output and then by row. Of several classes the first has the last output, against
 * the others together, so that none is special.
 */
public final class RowFit {
    /** Chance gives a residual this square in one row of three thousand. */
    private static final double MOST_SQUARE = 13;

    /** The linear predictors, without the offset. */
    public final double[][] links;

    /** The rows' expected curvatures: the weights of the working regression. */
    public final double[][] weights;

    /** Pearson's residuals, which are the working regression's times the root of their weights. */
    public final double[][] residuals;

    public final double logLikelihood;

    RowFit(List<RowBlock> blocks, Point point) {
        int size = blocks.stream().mapToInt(block -> block.target.length).sum();
        int outputs = point.likelihood.outputs();
        links = new double[outputs == 1 ? 1 : outputs + 1][size];
        weights = new double[links.length][size];
        residuals = new double[links.length][size];
        double sum = 0;
        int from = 0;
        for (RowBlock block : blocks) {
            RowBlock.Slopes slopes = new RowBlock.Slopes(block, point.under(point.likelihood.expected()));
            int rows = block.target.length;
            for (int c = 0; c < outputs; c++) {
                double[] link = block.link(point, c);
                System.arraycopy(
                        block.offset == null ? link : Dense.minus(link, block.offset), 0, links[c], from, rows);
                System.arraycopy(slopes.curvature[Dense.pair(c, c)], 0, weights[c], from, rows);
                System.arraycopy(slopes.gradient[c], 0, residuals[c], from, rows);
                for (int i = 0; i < rows && outputs > 1; i++) {
                    links[outputs][from + i] -= link[i] / outputs;
                    residuals[outputs][from + i] -= slopes.gradient[c][i];
                    for (int d = 0; d <= c; d++) {
                        weights[outputs][from + i] += (d < c ? 2 : 1) * slopes.curvature[Dense.pair(c, d)][i];
                    }
                }
            }
            sum += slopes.value;
            from += rows;
        }
        for (int c = 0; c < links.length; c++) {
            for (int i = 0; i < size; i++) {
                weights[c][i] = Math.max(Working.LEAST_WEIGHT, weights[c][i]);
                residuals[c][i] /= Math.sqrt(weights[c][i]);
            }
        }
        logLikelihood = Double.isNaN(sum) ? Double.NEGATIVE_INFINITY : sum;
    }

    /**
     * Bounds, in place, the residuals of rows whose target was a great surprise. A line through a skewed feature is far too sure of some
     * rows, and one such residual would hide what all the others show. Their weights rise to keep their scores, but not past the mean
     * weight, or a few high counts would have all the leverage.
     */
    public RowFit tamed() {
        for (int c = 0; c < weights.length; c++) {
            double mean = Vector.mean(weights[c]);
            // A rare event is no surprise.
            double mostSquare = Math.max(MOST_SQUARE, 2 / mean);
            for (int i = 0; i < weights[c].length; i++) {
                double raised = Math.max(1, residuals[c][i] * residuals[c][i] / mostSquare);
                weights[c][i] = Math.min(raised * weights[c][i], Math.max(mean, weights[c][i]));
                residuals[c][i] /= Math.sqrt(raised);
            }
        }
        return this;
    }
}
