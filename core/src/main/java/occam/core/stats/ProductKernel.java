package occam.core.stats;

/** Adds PᵀP to a lower triangle, for one panel P of rows after another. It is the only part of summing that is worth native code. */
public interface ProductKernel {
    /** Returns how many rows a panel has room for. */
    int panelRows();

    /** Adds the products of the first {@code rows} rows, now or at the next {@link #drain}. It may overwrite the others. */
    void add(double[][] products, double[][] panel, int rows);

    /** Adds what it has held back. */
    default void drain(double[][] products) {}
}
