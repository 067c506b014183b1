package occam.core.linalg;

import java.util.Arrays;
import java.util.function.IntToDoubleFunction;
import occam.core.InvalidInputException;
import org.jspecify.annotations.Nullable;

/** An immutable vector. */
public final class Vector {
    /** A shorter product is over before a kernel has started. */
    private static final int LEAST_KERNEL = 48;

    private final double[] values;

    private Vector(double[] values) {
        this.values = values;
    }

    /** Copies the values. */
    public static Vector of(double... values) {
        return new Vector(values.clone());
    }

    /** Returns the vector whose entry i is {@code entry(i)}. */
    public static Vector tabulate(int size, IntToDoubleFunction entry) {
        return new Vector(Dense.tabulate(size, entry));
    }

    /** Returns the number of entries. */
    public int size() {
        return values.length;
    }

    /** Fails unless the vector, which has this name, has so many entries. */
    public void requireSize(String name, int size) {
        if (size() != size) {
            throw new InvalidInputException("%s has %d entries but should have %d.", name, size(), size);
        }
    }

    /** Returns one entry, counting from 0. */
    public double get(int index) {
        return values[index];
    }

    /** Returns the inner product. */
    public double dot(Vector other) {
        return dot(values, other.values, values.length);
    }

    /** Returns the inner product of the first {@code length} entries of two arrays. */
    public static double dot(double[] a, double[] b, int length) {
        if (length >= LEAST_KERNEL) {
            return Kernels.forWork(length).dot(a, b, length);
        }
        // Four sums, since the JIT may not reorder one and each addition would wait for the last.
        double s0 = 0;
        double s1 = 0;
        double s2 = 0;
        double s3 = 0;
        int i = 0;
        for (; i < length - 3; i += 4) {
            s0 += a[i] * b[i];
            s1 += a[i + 1] * b[i + 1];
            s2 += a[i + 2] * b[i + 2];
            s3 += a[i + 3] * b[i + 3];
        }
        for (; i < length; i++) {
            s0 += a[i] * b[i];
        }
        return (s0 + s1) + (s2 + s3);
    }

    /** Returns the mean. Summing around the first value keeps it exact for a constant, and accurate far from zero. */
    public static double mean(double[] values) {
        double sum = 0;
        for (double value : values) {
            sum += value - values[0];
        }
        return values[0] + sum / values.length;
    }

    /** Returns a copy of the entries. */
    public double[] toArray() {
        return values.clone();
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof Vector vector && Arrays.equals(values, vector.values);
    }

    @Override
    public int hashCode() {
        return Arrays.hashCode(values);
    }

    @Override
    public String toString() {
        return Arrays.toString(values);
    }
}
