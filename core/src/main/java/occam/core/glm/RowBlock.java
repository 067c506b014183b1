package occam.core.glm;

import java.io.Serializable;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import occam.core.data.Dataset;
import occam.core.family.Response;
import occam.core.linalg.Dense;
import occam.core.linalg.Kernels;
import occam.core.linalg.Vector;
import occam.core.stats.CrossProducts;
import org.jspecify.annotations.Nullable;

/** Rows that fit in a core's cache, ready for passes. A column of mostly zeros is multiplied from its non-zeros alone. */
public final class RowBlock implements Serializable {
    private static final long serialVersionUID = 1L;
    private static final int MOST_ROWS = 2048;

    /** With no more sparse columns, listing them by row costs more than it saves. */
    private static final int LEAST_LISTED = 32;

    /** The features less their {@link #centre}, and then ones. */
    final double[][] columns;

    final double[] target;
    final double @Nullable [] weights;
    final double @Nullable [] offset;
    private final double @Nullable [] trials;
    private final int[] @Nullable [] nonZeros;

    /** By row, what multiplies the dispersion. */
    final double @Nullable [] spreads;

    /** Takes the same rows, with these spreads. */
    RowBlock(RowBlock rows, double[] spreads) {
        this.columns = rows.columns;
        this.target = rows.target;
        this.weights = rows.weights;
        this.offset = rows.offset;
        this.trials = rows.trials;
        this.nonZeros = rows.nonZeros;
        this.spreads = spreads;
    }

    private RowBlock(
            double[][] columns,
            double[] target,
            double @Nullable [] weights,
            double @Nullable [] offset,
            double @Nullable [] trials) {
        this.spreads = null;
        this.trials = trials;
        this.columns = columns;
        this.target = target;
        this.weights = weights;
        this.offset = offset;
        this.nonZeros = new int[columns.length][];
        int[] found = new int[target.length];
        for (int j = 0; j < columns.length; j++) {
            int count = 0;
            for (int i = 0; i < found.length && 3 * count <= found.length; i++) {
                found[count] = i;
                count += columns[j][i] == 0 ? 0 : 1;
            }
            nonZeros[j] = 3 * count <= found.length ? Arrays.copyOf(found, count) : null;
        }
    }

    /**
     * Cuts a batch into blocks.
     *
     * @param all the cross-products of all the batches
     * @param weights how many rows each counts as, or null if they count alike. Those of weight 0 are left out
     */
    public static List<RowBlock> of(Dataset batch, CrossProducts all, Response response, double @Nullable [] weights) {
        int width = batch.layout().width();
        int[] counted = IntStream.range(0, batch.size())
                .filter(i -> weights == null || weights[i] > 0)
                .toArray();
        List<RowBlock> blocks = new ArrayList<>();
        for (int from = 0; from < counted.length; from += MOST_ROWS) {
            int[] rows = Arrays.copyOfRange(counted, from, Math.min(counted.length, from + MOST_ROWS));
            double[][] columns = new double[width + 1][rows.length];
            for (int j = 0; j < width; j++) {
                columns[j] = picked(batch.column(j), rows, centre(all, j));
            }
            Arrays.fill(columns[width], 1);
            blocks.add(new RowBlock(
                    columns,
                    picked(batch.target(), rows, 0),
                    weights == null ? null : picked(weights, rows, 0),
                    picked(batch, response.offset(), rows),
                    picked(batch, response.trials(), rows)));
        }
        return blocks;
    }

    /** Returns what is subtracted from a column: its mean, unless that is small enough to cost no digits, so that zeros stay. */
    static double centre(CrossProducts products, int column) {
        double mean = products.mean(column);
        return 2 * mean * mean * products.totalWeight() <= products.centred(column, column) ? 0 : mean;
    }

    private static double @Nullable [] picked(Dataset batch, List<Integer> role, int[] rows) {
        return role.isEmpty() ? null : picked(batch.column(batch.layout().width() + 1 + role.get(0)), rows, 0);
    }

    private static double[] picked(double[] values, int[] rows, double less) {
        double[] picked = new double[rows.length];
        for (int i = 0; i < rows.length; i++) {
            picked[i] = values[rows[i]] - less;
        }
        return picked;
    }

    double trials(int row) {
        return trials == null ? 1 : trials[row];
    }

    double spread(int row) {
        return spreads == null ? 1 : spreads[row];
    }

    double weight(int row) {
        return weights == null ? 1 : weights[row];
    }

    /** Each row's weighted derivatives by its linear predictors. */
    static final class Slopes {
        final double[][] gradient;
        final double[][] curvature;
        final double value;

        Slopes(RowBlock rows, Point point) {
            this(rows, point, rows.links(point));
        }

        /** Overwrites the linear predictors, which stand in for the point's. */
        Slopes(RowBlock rows, Point point, double[][] links) {
            this.gradient = links;
            this.curvature = new double[Dense.pair(links.length, 0)][rows.target.length];
            this.value = point.likelihood.weigh(rows, gradient, curvature);
            if (rows.weights != null) {
                for (double[] values : gradient) {
                    Dense.multiply(values, values, rows.weights);
                }
                for (double[] values : curvature) {
                    Dense.multiply(values, values, rows.weights);
                }
            }
        }
    }

    private double[][] links(Point point) {
        double[][] links = new double[point.likelihood.outputs()][];
        // With Arrays.setAll here, JDK 17's optimising compiler has crashed.
        for (int c = 0; c < links.length; c++) {
            links[c] = link(point, c);
        }
        return links;
    }

    double[] link(Point point, int output) {
        double[] link = offset == null ? new double[target.length] : offset.clone();
        double[] factors = new double[point.columns.length];
        double[][] used = new double[factors.length][];
        for (int a = 0; a < factors.length; a++) {
            double weight = point.weights[a * point.likelihood.outputs() + output];
            int[] rows = nonZeros[point.columns[a]];
            used[a] = columns[point.columns[a]];
            if (rows == null) {
                factors[a] = weight;
            } else {
                for (int i : rows) {
                    link[i] += weight * used[a][i];
                }
            }
        }
        return Dense.addCombination(link, factors, used);
    }

    /** Returns the log likelihood's gradient along a point's columns, and then its value. */
    double[] slopes(Point point) {
        Slopes slopes = new Slopes(this, point);
        int outputs = slopes.gradient.length;
        double[] sums = new double[point.weights.length + 1];
        for (int w = 0; w < point.weights.length; w++) {
            double[] x = columns[point.columns[w / outputs]];
            int[] rows = nonZeros[point.columns[w / outputs]];
            double[] gradient = slopes.gradient[w % outputs];
            sums[w] = rows == null ? Vector.dot(x, gradient, x.length) : 0;
            for (int r = 0; rows != null && r < rows.length; r++) {
                sums[w] += x[rows[r]] * gradient[rows[r]];
            }
        }
        sums[point.weights.length] = slopes.value;
        return sums;
    }

    /** Returns the log likelihood, its gradient along some columns, and the lower triangle of its curvature. */
    double[] derivatives(Point point, int[] along) {
        return derivatives(new Slopes(this, point), along);
    }

    double[] derivatives(Slopes slopes, int[] along) {
        int outputs = slopes.gradient.length;
        int size = along.length * outputs;
        double[] sums = new double[Derivatives.length(size)];
        sums[0] = slopes.value;
        // Dense columns come first, so that a sparse one is multiplied by all those before it.
        int[] order = new int[along.length];
        double[][] x = new double[along.length][];
        int dense = 0;
        for (int a = 0, sparse = along.length; a < along.length; a++) {
            int place = nonZeros[along[a]] == null ? dense++ : --sparse;
            order[place] = a;
            x[place] = columns[along[a]];
        }
        double[][] scratch = new double[2][target.length];
        double[][] products = new double[2][along.length + 3];
        for (int c = 0; c < outputs; c++) {
            for (int d = 0; d <= c; d++) {
                double[] curvature = slopes.curvature[Dense.pair(c, d)];
                // Rows of the triangle go two at a time, and the gradient is the row after the last.
                for (int p = dense; p >= 0; p -= 2) {
                    twoRows(
                            p == dense ? slopes.gradient[c] : Dense.multiply(scratch[0], curvature, x[p]),
                            p == 0 ? curvature : Dense.multiply(scratch[1], curvature, x[p - 1]),
                            x,
                            Math.min(p + 1, dense),
                            products);
                    if (p < dense) {
                        store(sums, products[0], order, p, c, d, outputs);
                    } else {
                        for (int q = 0; q < dense; q++) {
                            sums[1 + order[q] * outputs + c] = products[0][q];
                        }
                    }
                    if (p > 0) {
                        store(sums, products[1], order, p - 1, c, d, outputs);
                    }
                }
            }
        }
        if (dense < along.length) {
            addSparse(sums, slopes, x, order, dense, a -> Objects.requireNonNull(nonZeros[along[a]]));
        }
        return sums;
    }

    /** Returns Σ w u v for two columns. */
    double product(int first, int second, double[] w) {
        double[] u = columns[first];
        double[] v = columns[second];
        double s0 = 0;
        double s1 = 0;
        double s2 = 0;
        double s3 = 0;
        int i = 0;
        for (; i < w.length - 3; i += 4) {
            s0 += u[i] * v[i] * w[i];
            s1 += u[i + 1] * v[i + 1] * w[i + 1];
            s2 += u[i + 2] * v[i + 2] * w[i + 2];
            s3 += u[i + 3] * v[i + 3] * w[i + 3];
        }
        for (; i < w.length; i++) {
            s0 += u[i] * v[i] * w[i];
        }
        return (s0 + s1) + (s2 + s3);
    }

    private static void store(double[] sums, double[] row, int[] order, int p, int c, int d, int outputs) {
        int start = 1 + order.length * outputs;
        for (int q = 0; q <= p; q++) {
            sums[start + Dense.pair(order[p] * outputs + c, order[q] * outputs + d)] = row[q];
            sums[start + Dense.pair(order[p] * outputs + d, order[q] * outputs + c)] = row[q];
        }
    }

    /** Writes the sums of the columns after the dense ones. Two of those meet only in the rows where neither is 0, so among many each row lists its entries so far. */
    private static void addSparse(
            double[] sums, Slopes slopes, double[][] x, int[] order, int dense, IntFunction<int[]> nonZeros) {
        int outputs = slopes.gradient.length;
        int gathered = x.length - dense > LEAST_LISTED ? dense : x.length;
        int[] starts = new int[gathered < x.length ? x[0].length + 1 : 1];
        for (int p = gathered; p < x.length; p++) {
            for (int i : nonZeros.apply(order[p])) {
                starts[i + 1]++;
            }
        }
        for (int i = 1; i < starts.length; i++) {
            starts[i] += starts[i - 1];
        }
        int[] ends = starts.clone();
        int[] places = new int[starts[starts.length - 1]];
        double[] values = new double[places.length];
        double[] products = new double[x.length + 1];
        double[] weighted = new double[x[0].length];
        for (int p = dense; p < x.length; p++) {
            int[] rows = nonZeros.apply(order[p]);
            int[] listed = p < gathered ? new int[0] : rows;
            for (int i : listed) {
                places[ends[i]] = p;
                values[ends[i]++] = x[p][i];
            }
            for (int c = 0; c < outputs; c++) {
                for (int d = 0; d <= c; d++) {
                    sums[1 + order[p] * outputs + c] = withFirst(
                            rows,
                            slopes.curvature[Dense.pair(c, d)],
                            slopes.gradient[c],
                            x,
                            p,
                            Math.min(p + 1, gathered),
                            weighted,
                            products);
                    Arrays.fill(products, Math.min(p + 1, gathered), p + 1, 0);
                    withListed(listed, weighted, starts, ends, places, values, products);
                    store(sums, products, order, p, c, d, outputs);
                }
            }
        }
    }

    private static void withListed(
            int[] rows, double[] weighted, int[] starts, int[] ends, int[] places, double[] values, double[] products) {
        for (int r = 0; r < rows.length; r++) {
            double own = weighted[r];
            for (int at = starts[rows[r]], end = ends[rows[r]]; at < end; at++) {
                products[places[at]] += own * values[at];
            }
        }
    }

    /** Weighs the p-th column, writes its products with the first few, and returns its product with the gradient. */
    private static double withFirst(
            int[] rows,
            double[] curvature,
            double[] gradient,
            double[][] x,
            int p,
            int count,
            double[] weighted,
            double[] products) {
        double slope = 0;
        for (int i = 0; i < rows.length; i++) {
            weighted[i] = curvature[rows[i]] * x[p][rows[i]];
            slope += gradient[rows[i]] * x[p][rows[i]];
        }
        for (int q = 0; q < count; q += 2) {
            double[] first = x[q];
            double[] second = x[Math.min(p, q + 1)];
            double s0 = 0;
            double s1 = 0;
            for (int i = 0; i < rows.length; i++) {
                s0 += weighted[i] * first[rows[i]];
                s1 += weighted[i] * second[rows[i]];
            }
            products[q] = s0;
            products[q + 1] = s1;
        }
        return slope;
    }

    /** Multiplies two vectors by the first columns. */
    private static void twoRows(double[] u, double[] v, double[][] x, int count, double[][] products) {
        Kernels kernels = Kernels.forWork(2L * count * u.length);
        for (int q = 0; q < count; q += 4) {
            kernels.tile(u, v, x, q, count, products);
        }
    }
}
