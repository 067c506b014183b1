package occam.selection.linear;

import occam.selection.linear.ZellnerEvidence.PowerLaw;

/**
 * Loops over the first n lanes. Each is small and indexes every array alike, which is what the JIT needs to turn it
 * into vector instructions.
 */
public final class LaneMath {
    private LaneMath() {}

    public static void reciprocal(double[] out, double[] a, int n) {
        for (int i = 0; i < n; i++) {
            out[i] = 1 / a[i];
        }
    }

    public static void add(double[] sum, double[] a, int n) {
        for (int i = 0; i < n; i++) {
            sum[i] += a[i];
        }
    }

    private static void product(double[] out, double[] a, double[] b, int n) {
        for (int i = 0; i < n; i++) {
            out[i] = a[i] * b[i];
        }
    }

    public static void negatedProduct(double[] out, double[] a, double[] b, int n) {
        for (int i = 0; i < n; i++) {
            out[i] = -a[i] * b[i];
        }
    }

    public static void addProduct(double[] sum, double[] a, double[] b, int n) {
        for (int i = 0; i < n; i++) {
            sum[i] += a[i] * b[i];
        }
    }

    public static void sumWithProduct(double[] out, double[] base, double[] a, double[] b, int n) {
        for (int i = 0; i < n; i++) {
            out[i] = base[i] + a[i] * b[i];
        }
    }

    /** Sets out to Σ a[j] b[j] over the first {@code count} pairs of arrays. */
    public static void dot(double[] out, double[][] a, double[][] b, int count, int n) {
        if (count % 2 == 1) {
            product(out, a[0], b[0], n);
        } else {
            twoProducts(out, a[0], b[0], a[1], b[1], n);
        }
        for (int j = 2 - count % 2; j < count; j += 2) {
            addTwoProducts(out, a[j], b[j], a[j + 1], b[j + 1], n);
        }
    }

    private static void twoProducts(double[] out, double[] a, double[] b, double[] c, double[] d, int n) {
        for (int i = 0; i < n; i++) {
            out[i] = a[i] * b[i] + c[i] * d[i];
        }
    }

    private static void addTwoProducts(double[] sum, double[] a, double[] b, double[] c, double[] d, int n) {
        for (int i = 0; i < n; i++) {
            sum[i] += a[i] * b[i] + c[i] * d[i];
        }
    }

    /**
     * Sets out to the evidence at each 1 − R² in r, over the evidence at the same rank where the law's base is
     * {@code bestBase}. The scratch array may be r.
     */
    public static void relativeEvidence(
            double[] out, double[] r, PowerLaw law, double[] bestBase, double[] scratch, int n) {
        if (law.power() % 2 == 0) {
            ratios(scratch, bestBase, r, 1 - law.slack(), law.slack(), n);
            power(out, scratch, law.power() / 2, n);
        } else {
            rootRatios(scratch, bestBase, r, 1 - law.slack(), law.slack(), n);
            power(out, scratch, law.power(), n);
        }
    }

    private static void ratios(double[] out, double[] best, double[] r, double s, double slack, int n) {
        for (int i = 0; i < n; i++) {
            out[i] = best[i] / (r[i] * s + slack);
        }
    }

    private static void rootRatios(double[] out, double[] best, double[] r, double s, double slack, int n) {
        for (int i = 0; i < n; i++) {
            out[i] = Math.sqrt(best[i] / (r[i] * s + slack));
        }
    }

    /** Sets out to x to the power, which is at least 1, two bits of it at a time. */
    private static void power(double[] out, double[] x, long power, int n) {
        int shift = (Long.SIZE - 1 - Long.numberOfLeadingZeros(power)) & ~1;
        double[] from = x;
        if (power >> shift > 1 || shift == 0) {
            System.arraycopy(x, 0, out, 0, n);
            for (long left = power >> shift; left > 1; left--) {
                product(out, out, x, n);
            }
            from = out;
        }
        for (shift -= 2; shift >= 0; shift -= 2, from = out) {
            switch ((int) (power >> shift & 3)) {
                case 0 -> fourth(out, from, n);
                case 1 -> fourthTimes(out, from, x, n);
                case 2 -> fourthTimesSquare(out, from, x, n);
                default -> fourthTimesCube(out, from, x, n);
            }
        }
    }

    private static void fourth(double[] out, double[] y, int n) {
        for (int i = 0; i < n; i++) {
            double square = y[i] * y[i];
            out[i] = square * square;
        }
    }

    private static void fourthTimes(double[] out, double[] y, double[] x, int n) {
        for (int i = 0; i < n; i++) {
            double square = y[i] * y[i];
            out[i] = square * square * x[i];
        }
    }

    private static void fourthTimesSquare(double[] out, double[] y, double[] x, int n) {
        for (int i = 0; i < n; i++) {
            double half = y[i] * y[i] * x[i];
            out[i] = half * half;
        }
    }

    private static void fourthTimesCube(double[] out, double[] y, double[] x, int n) {
        for (int i = 0; i < n; i++) {
            double half = y[i] * y[i] * x[i];
            out[i] = half * half * x[i];
        }
    }
}
