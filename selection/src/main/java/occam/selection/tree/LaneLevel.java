package occam.selection.tree;

import occam.selection.linear.LaneMath;

/**
 * One level of a walk in lanes: for each lane, a node with some undecided columns and the sums over the models under
 * it. With u = (1, −b), where b are those columns' least-squares weights in a model, the sums are of w, w s u, w E[s σ²]
 * and w (s² u uᵀ + E[s σ²] (XᵀX)⁻¹). Back-substitution is linear in u, so a child's sums give its parent's.
 */
final class LaneLevel {
    /** The node's {@link Node#schur}; entry [i][j] is the same array as [j][i]. */
    final double[][][] schur;

    /** The last of the sums, laid out alike. */
    final double[][][] second;

    final double[][] first;
    final double[] mass;
    final double[] spread;

    /** Minus the regression of the parent's other places on the column that was included. */
    private final double[][] slopes;

    private final double[] inverse;
    private final int size;

    /** Makes room for the target and {@code size} − 1 columns. */
    LaneLevel(int size, int lanes) {
        this.size = size;
        this.schur = symmetric(size, lanes);
        this.second = symmetric(size, lanes);
        this.first = new double[size][lanes];
        this.slopes = new double[size][lanes];
        this.mass = new double[lanes];
        this.spread = new double[lanes];
        this.inverse = new double[lanes];
    }

    private static double[][][] symmetric(int size, int lanes) {
        double[][][] matrix = new double[size][size][];
        for (int i = 0; i < size; i++) {
            for (int j = 0; j <= i; j++) {
                matrix[i][j] = new double[lanes];
                matrix[j][i] = matrix[i][j];
            }
        }
        return matrix;
    }

    /** Becomes the parent's child that has the column at the place after this level's last, and none beyond. */
    void descend(LaneLevel parent, int n) {
        double[][] pivot = parent.schur[size];
        LaneMath.reciprocal(inverse, pivot[size], n);
        for (int i = 0; i < size; i++) {
            LaneMath.negatedProduct(slopes[i], pivot[i], inverse, n);
            for (int j = 0; j <= i; j++) {
                LaneMath.sumWithProduct(schur[i][j], parent.schur[i][j], slopes[i], pivot[j], n);
            }
        }
    }

    /** Adds the sums to the parent's. Children come in order of size, so this one is the first to reach its row. */
    void foldInto(LaneLevel parent, int n) {
        double[][] row = parent.second[size];
        project(slopes, inverse, parent.first[size], row, n);
        for (int i = 0; i < size; i++) {
            LaneMath.add(parent.first[i], first[i], n);
            for (int j = 0; j <= i; j++) {
                LaneMath.add(parent.second[i][j], second[i][j], n);
            }
        }
        LaneMath.add(parent.mass, mass, n);
        LaneMath.add(parent.spread, spread, n);
    }

    /**
     * Finds the sums for a weight that is {@code along} · u and has {@code variance} in (XᵀX)⁻¹ before any column joins.
     *
     * @param mean receives its first moment
     * @param row receives its products with u, and then its second moment
     */
    void project(double[][] along, double[] variance, double[] mean, double[][] row, int n) {
        for (int i = 0; i < size; i++) {
            LaneMath.dot(row[i], second[i], along, size, n);
        }
        LaneMath.dot(row[size], row, along, size, n);
        LaneMath.addProduct(row[size], spread, variance, n);
        LaneMath.dot(mean, first, along, size, n);
    }
}
