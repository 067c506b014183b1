package occam.core.stats;

import java.util.Arrays;

/** Multiplies four rows at a time, in loops that the JIT vectorises. */
final class FourRowKernel implements ProductKernel {
    private static final int ROW_STEP = 4;

    /** So many rows stay in the first-level cache. */
    @Override
    public int panelRows() {
        return 32;
    }

    @Override
    public void add(double[][] products, double[][] panel, int rows) {
        for (int r = rows; r % ROW_STEP != 0; r++) {
            Arrays.fill(panel[r], 0);
        }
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
