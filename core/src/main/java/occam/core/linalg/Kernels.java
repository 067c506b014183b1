package occam.core.linalg;

import java.util.Arrays;
import java.util.List;
import java.util.function.IntUnaryOperator;
import occam.core.Execution;

/**
 * The few loops that take most of a long job's time. Every implementation adds in the same order and fuses nothing, so they agree to
 * the bit, and one may take over from another at any moment.
 */
public interface Kernels {
    /** Loops that any JVM can run, which a short job uses throughout. */
    Kernels PLAIN = new PlainKernels();

    /** An inner product has so many sums, each of which takes every eighth entry. */
    int SUMS = 8;

    /** So many rows of a triangle are worked along together: few enough for the processor to fetch them ahead. */
    int BAND = 16;

    /** Returns the quickest that are ready for a loop of about so many multiplications. */
    static Kernels forWork(long multiplications) {
        return KernelSwitch.current(multiplications);
    }

    /** Returns an inner product, given its {@link #SUMS} from some place. The entries that they leave are added last. */
    static double finished(double[] sums, int at, double[] a, double[] b, int length) {
        double sum = (sums[at] + sums[at + 4])
                + (sums[at + 1] + sums[at + 5])
                + (sums[at + 2] + sums[at + 6])
                + (sums[at + 3] + sums[at + 7]);
        for (int i = length & -SUMS; i < length; i++) {
            sum += a[i] * b[i];
        }
        return sum;
    }

    /** Returns the inner product of the first entries. */
    double dot(double[] a, double[] b, int length);

    /**
     * Writes the products of u and v with x[at] to x[at + 3] into the two rows of {@code products}, from {@code at}. Of x it reads only the first {@code count}, and what it writes for the others is undefined.
     */
    void tile(double[] u, double[] v, double[][] x, int at, int count, double[][] products);

    /** Adds PᵀP, row after row of P, to a lower triangle's rows from a multiple of {@link #BAND} on. The rows of P number a multiple of 4, and may be longer than the triangle's. */
    void addProducts(double[][] lower, int first, double[][] panel, int rows);

    /** The same for each of some whole panels, with a share of the triangle for each thread. */
    static void addProducts(double[][] lower, List<double[][]> panels, Execution execution) {
        long work = (long) panels.get(0).length * lower.length * lower.length / 2;
        int shares = execution.forWork((double) work * panels.size()).threads();
        IntUnaryOperator start = share -> Math.min(
                lower.length, BAND * (int) Math.ceil(lower.length * Math.sqrt(share / (double) shares) / BAND));
        execution.forEach(shares, share -> {
            double[][] upTo = Arrays.copyOf(lower, start.applyAsInt(share + 1));
            panels.forEach(
                    panel -> forWork(work / shares).addProducts(upTo, start.applyAsInt(share), panel, panel.length));
        });
    }
}
