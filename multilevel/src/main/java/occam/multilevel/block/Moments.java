package occam.multilevel.block;

import java.util.List;
import java.util.function.IntPredicate;
import java.util.stream.Stream;
import occam.core.linalg.Dense;
import occam.core.linalg.Vector;

/** A count and the weighted cross-products of standardised rows (z, y), which need no centring. */
public final class Moments {
    private final double[][] lower;
    private double count;

    /** Starts with no rows, for z of this length. */
    public Moments(int size) {
        lower = Dense.triangle(size + 1);
    }

    public static List<Moments> empty(int blockCount, int size) {
        return Stream.generate(() -> new Moments(size)).limit(blockCount).toList();
    }

    public int size() {
        return lower.length - 1;
    }

    public double count() {
        return count;
    }

    public double get(int i, int j) {
        return j <= i ? lower[i][j] : lower[j][i];
    }

    /** Returns one column's products with z. */
    public double[] row(int i) {
        return Dense.tabulate(size(), j -> get(i, j));
    }

    /** Returns the product of two columns about their means, which column 0 gives. */
    public double centred(int i, int j) {
        return get(i, j) - get(i, 0) * get(j, 0) / count;
    }

    /** Adds a row whose products have one weight and which counts as {@code rows} rows. */
    public void add(double[] row, double weight, double rows) {
        for (int i = 0; i < lower.length; i++) {
            Dense.addScaled(lower[i], weight * row[i], row, i + 1);
        }
        count += rows;
    }

    /** Adds a panel's rows, each counting as its weight. */
    public void add(double[][] panel, double[] weights) {
        int length = panel[0].length;
        double[] weighted = new double[length];
        for (int i = 0; i < lower.length; i++) {
            Dense.multiply(weighted, panel[i], weights);
            int j = 0;
            for (; j + 3 <= i; j += 4) {
                addFourProducts(lower[i], j, weighted, panel);
            }
            for (; j <= i; j++) {
                lower[i][j] += Vector.dot(weighted, panel[j], length);
            }
        }
        double total = 0;
        for (int r = 0; r < length; r++) {
            total += weights[r];
        }
        count += total;
    }

    public void add(Moments other) {
        add(other, 1);
    }

    /** Returns these moments with every product times a weight. */
    public Moments scaled(double weight) {
        Moments scaled = new Moments(size());
        scaled.add(this, weight);
        return scaled;
    }

    void add(Moments other, double weight) {
        for (int i = 0; i < lower.length; i++) {
            Dense.addScaled(lower[i], weight, other.lower[i], i + 1);
        }
        count += Math.signum(weight) * other.count;
    }

    /** Adds to one column's sum of squares. */
    public void addSquare(int column, double square) {
        lower[column][column] += square;
    }

    /** Returns the Schur complement of some columns under a ridge prior, with zeros in their place. */
    Moments integrating(IntPredicate columns, double[] ridge) {
        Moments left = scaled(1);
        double[] column = new double[lower.length];
        for (int j = 0; j < size(); j++) {
            if (columns.test(j)) {
                for (int i = 0; i < column.length; i++) {
                    column[i] = left.get(i, j);
                }
                left.add(column, -1 / (Math.max(0, column[j]) + ridge[j]), 0);
                for (int i = 0; i < column.length; i++) {
                    left.lower[Math.max(i, j)][Math.min(i, j)] = 0;
                }
            }
        }
        return left;
    }

    /** Returns Σ (y − wᵀz)². */
    public double residualSquares(double[] weights) {
        int size = size();
        return Math.max(0, lower[size][size] - 2 * Vector.dot(lower[size], weights, size) + quadraticForm(weights));
    }

    /** Returns Σ (vᵀz)². */
    public double quadraticForm(double[] v) {
        return Vector.dot(times(v), v, v.length);
    }

    /** Returns (Σ z zᵀ) v. */
    public double[] times(double[] v) {
        return Dense.tabulate(size(), i -> Vector.dot(row(i), v, size()));
    }

    /** Four inner products at once share their loads of the weighted column. */
    private static void addFourProducts(double[] sums, int first, double[] weighted, double[][] panel) {
        double[] a = panel[first];
        double[] b = panel[first + 1];
        double[] c = panel[first + 2];
        double[] d = panel[first + 3];
        double sumA = 0;
        double sumB = 0;
        double sumC = 0;
        double sumD = 0;
        for (int r = 0; r < a.length; r++) {
            double value = weighted[r];
            sumA += value * a[r];
            sumB += value * b[r];
            sumC += value * c[r];
            sumD += value * d[r];
        }
        sums[first] += sumA;
        sums[first + 1] += sumB;
        sums[first + 2] += sumC;
        sums[first + 3] += sumD;
    }
}
