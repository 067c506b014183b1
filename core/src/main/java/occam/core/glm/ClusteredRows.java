package occam.core.glm;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import occam.core.linalg.Dense;
import occam.core.linalg.Vector;
import occam.core.stats.CrossProducts;

/**
 * Rows with one link, to which each cluster adds an effect u ~ N(0, τ). At any weights the effects are put at their peak and
 * eliminated, so that a fit has Laplace's evidence over weights and effects together, in time linear in the clusters.
 */
public final class ClusteredRows implements Observations {
    private static final int MOST_PASSES = 100;

    /** An effect's step that leaves an error of about its square. */
    private static final double SETTLED = 1e-6;

    private final HeldRows rows;
    /** By block and row: its cluster from 1, or 0 if it is in none. */
    private final int[][] clusters;

    private final int count;
    final double variance;

    /** Takes each row's cluster, counted from 1, or 0 for a row in none. The rows must count alike. */
    public ClusteredRows(HeldRows rows, int[] ofRow, double variance) {
        this.rows = rows;
        this.variance = variance;
        this.count = Arrays.stream(ofRow).max().orElse(0);
        this.clusters = new int[rows.blocks.size()][];
        for (int b = 0, from = 0; b < clusters.length; from += clusters[b++].length) {
            clusters[b] = Arrays.copyOfRange(ofRow, from, from + rows.blocks.get(b).target.length);
        }
    }

    ClusteredRows withVariance(double other) {
        return new ClusteredRows(
                rows, Arrays.stream(clusters).flatMapToInt(Arrays::stream).toArray(), other);
    }

    @Override
    public CrossProducts products() {
        return rows.products();
    }

    @Override
    public double[] total(Summand summand, double workARow) {
        return rows.total(summand, workARow);
    }

    @Override
    public Derivatives expand(Point point) {
        return along(
                point, IntStream.rangeClosed(0, products().layout().width()).toArray());
    }

    @Override
    public Derivatives at(Point point) {
        return along(point, point.columns);
    }

    /** With W a cluster's summed curvature and h its weighted sums of the columns, eliminating its effect takes hhᵀ/(W + 1/τ) from H. */
    private Derivatives along(Point point, int[] columns) {
        double[] effects = effects(point);
        int size = columns.length;
        double[] sums = new double[1 + size + RowBlock.pair(size, 0)];
        double[] curvatures = new double[count + 1];
        double[][] loadings = new double[size][count + 1];
        for (int b = 0; b < clusters.length; b++) {
            RowBlock block = rows.blocks.get(b);
            RowBlock.Slopes slopes = new RowBlock.Slopes(block, point, shifted(block.link(point, 0), b, effects));
            Dense.addScaled(sums, 1, block.derivatives(slopes, columns), sums.length);
            addUp(curvatures, b, slopes.curvature[0]);
            double[] weighted = new double[clusters[b].length];
            for (int a = 0; a < size; a++) {
                addUp(loadings[a], b, RowBlock.multiply(weighted, slopes.curvature[0], block.columns[columns[a]]));
            }
        }
        double[] shares = new double[count + 1];
        double logOccam = 0;
        for (int cluster = 1; cluster <= count; cluster++) {
            shares[cluster] = 1 / Math.sqrt(curvatures[cluster] + 1 / variance);
            logOccam -= Math.log1p(variance * curvatures[cluster]) / 2;
        }
        for (int a = 0; a < size; a++) {
            RowBlock.multiply(loadings[a], loadings[a], shares);
            for (int c = 0; c <= a; c++) {
                sums[1 + size + RowBlock.pair(a, c)] -= Vector.dot(loadings[a], loadings[c], shares.length);
            }
        }
        sums[0] -= Vector.dot(effects, effects, effects.length) / (2 * variance);
        return new Point.Packed(sums, size, logOccam);
    }

    /** Newton's method for each cluster. A step that turns round is held to half the last, since plain ones can swing for ever. */
    private double[] effects(Point point) {
        List<double[]> links = new ArrayList<>();
        rows.blocks.forEach(block -> links.add(block.link(point, 0)));
        double[] effects = new double[count + 1];
        double[] last = new double[count + 1];
        double longest = Double.POSITIVE_INFINITY;
        for (int pass = 0; pass < MOST_PASSES && longest > SETTLED; pass++) {
            double[] gradients = new double[count + 1];
            double[] curvatures = new double[count + 1];
            for (int b = 0; b < clusters.length; b++) {
                RowBlock.Slopes slopes = new RowBlock.Slopes(
                        rows.blocks.get(b), point, shifted(links.get(b).clone(), b, effects));
                addUp(gradients, b, slopes.gradient[0]);
                addUp(curvatures, b, slopes.curvature[0]);
            }
            longest = 0;
            for (int cluster = 1; cluster <= count; cluster++) {
                double step = (variance * gradients[cluster] - effects[cluster]) / (variance * curvatures[cluster] + 1);
                double most = step * last[cluster] < 0 ? Math.abs(last[cluster]) / 2 : 2;
                longest = Math.max(longest, Math.abs(step));
                last[cluster] = Math.max(-most, Math.min(most, step));
                effects[cluster] += last[cluster];
            }
        }
        return effects;
    }

    private double[][] shifted(double[] link, int block, double[] effects) {
        for (int i = 0; i < link.length; i++) {
            link[i] += effects[clusters[block][i]];
        }
        return new double[][] {link};
    }

    private void addUp(double[] byCluster, int block, double[] values) {
        for (int i = 0; i < values.length; i++) {
            byCluster[clusters[block][i]] += values[i];
        }
    }
}
