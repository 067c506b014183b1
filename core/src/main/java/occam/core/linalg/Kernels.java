package occam.core.linalg;

/**
 * The few loops that take most of a long job's time. Every implementation adds in the same order and fuses nothing, so they agree to
 * the bit, and one may take over from another at any moment.
 */
public interface Kernels {
    /** Loops that any JVM can run, which a short job uses throughout. */
    Kernels PLAIN = new PlainKernels();

    /** Returns the quickest that are ready for a loop of about so many multiplications. */
    static Kernels forWork(long multiplications) {
        return KernelSwitch.current(multiplications);
    }

    /** Returns the inner product of the first entries. Eight sums take every eighth entry each, and the rest are added last. */
    double dot(double[] a, double[] b, int length);

    /**
     * Writes the products of u and v with x[at] to x[at + 3] into the two rows of {@code products}, from {@code at}.  Of x it reads only the first {@code count}, and what it writes for the others is undefined.
     * Four sums take every fourth entry each, and the rest are added last.
     */
    void tile(double[] u, double[] v, double[][] x, int at, int count, double[][] products);

    /** Adds PᵀP to a lower triangle, row after row of P. Their number is a multiple of 4. */
    void addProducts(double[][] lower, double[][] panel, int rows);
}
