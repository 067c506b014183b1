package occam.core.glm;

import java.util.List;
import occam.core.linalg.Vector;

/** What one model says of each of some rows. Arrays are by output and then by row. */
public final class RowFit {
    /** The linear predictors, without the offset. */
    public final double[][] links;

    /** The rows' expected curvatures: the weights of the working regression. */
    public final double[][] weights;

    /** Pearson's residuals, which are the working regression's times the root of their weights. */
    public final double[][] residuals;

    public final double logLikelihood;

    RowFit(List<RowBlock> blocks, Point point) {
        int size = blocks.stream().mapToInt(block -> block.target.length).sum();
        links = new double[point.likelihood.outputs()][size];
        weights = new double[links.length][size];
        residuals = new double[links.length][size];
        double sum = 0;
        int from = 0;
        for (RowBlock block : blocks) {
            RowBlock.Slopes slopes =
                    new RowBlock.Slopes(block, new Point(point.likelihood.expected(), point.columns, point.weights));
            for (int c = 0; c < links.length; c++) {
                double[] link = block.link(point, c);
                for (int i = 0; i < link.length; i++) {
                    links[c][from + i] = link[i] - (block.offset == null ? 0 : block.offset[i]);
                    weights[c][from + i] = Math.max(Working.LEAST_WEIGHT, slopes.curvature[RowBlock.pair(c, c)][i]);
                    residuals[c][from + i] = slopes.gradient[c][i] / Math.sqrt(weights[c][from + i]);
                }
            }
            sum += slopes.value;
            from += block.target.length;
        }
        logLikelihood = Double.isNaN(sum) ? Double.NEGATIVE_INFINITY : sum;
    }

    /**
     * Raises the weights of rows whose class was a great surprise, which keeps their scores and bounds their residuals. A line through a skewed
     * feature is far too sure of some rows, and one such residual would hide what all the others show.
     */
    public RowFit tamed() {
        for (int c = 0; c < weights.length; c++) {
            double floor = Vector.mean(weights[c]) / 2;
            for (int i = 0; i < weights[c].length; i++) {
                double raised = Math.max(1, floor * residuals[c][i] * residuals[c][i]);
                weights[c][i] *= raised;
                residuals[c][i] /= Math.sqrt(raised);
            }
        }
        return this;
    }
}
