package occam.core.stats;

/** Adds PᵀP to a lower triangle, for a panel P of rows, in loops that the JIT vectorises. */
final class ProductKernel {
    /** A panel's row count is a multiple of this. */
    static final int ROW_STEP = 4;

    private ProductKernel() {}

    /** Returns how long row i of the triangle must be. */
    static int rowLength(int i, int size) {
        return Math.min(size, i + 1);
    }

    static void add(double[][] products, double[][] panel, int rows) {
        for (int i = 0; i < products.length; i++) {
            for (int r = 0; r < rows; r += ROW_STEP) {
                addFour(products[i], i, panel[r], panel[r + 1], panel[r + 2], panel[r + 3]);
            }
        }
    }

    private static void addFour(double[] sum, int i, double[] a, double[] b, double[] c, double[] d) {
        double ai = a[i];
        double bi = b[i];
        double ci = c[i];
        double di = d[i];
        for (int j = 0; j < sum.length; j++) {
            sum[j] += ai * a[j] + bi * b[j] + ci * c[j] + di * d[j];
        }
    }
}
