package occam.core.stats;

import java.util.Arrays;
import occam.core.linalg.Kernels;

/** Adds PᵀP to a lower triangle, for one panel P of rows after another. It is the only part of summing that is worth native code. */
public interface ProductKernel {
    /** Returns how many rows a panel has room for. */
    int panelRows();

    /** Adds the products of the first {@code rows} rows, now or at the next {@link #drain}. It may overwrite the others. */
    void add(double[][] products, double[][] panel, int rows);

    /** Adds what it has held back. */
    default void drain(double[][] products) {}

    /** Returns the one that runs in the JVM. */
    static ProductKernel inJava() {
        return new ProductKernel() {
            @Override
            public int panelRows() {
                return 128;
            }

            @Override
            public void add(double[][] products, double[][] panel, int rows) {
                int whole = (rows + 3) & ~3;
                for (int r = rows; r < whole; r++) {
                    Arrays.fill(panel[r], 0);
                }
                Kernels.forWork((long) rows * products.length * products.length / 2)
                        .addProducts(products, 0, panel, whole);
            }
        };
    }
}
