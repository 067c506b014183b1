package occam.core.linalg;

/** Scalar loops with many sums at once, since the JIT may not reorder one, and loops without sums, which it vectorises. */
final class PlainKernels implements Kernels {
    /** So many rows of a panel stay in the first-level cache. */
    private static final int CACHED_ROWS = 32;

    @Override
    public double dot(double[] a, double[] b, int length) {
        double s0 = 0;
        double s1 = 0;
        double s2 = 0;
        double s3 = 0;
        double s4 = 0;
        double s5 = 0;
        double s6 = 0;
        double s7 = 0;
        int i = 0;
        for (; i < length - 7; i += 8) {
            s0 += a[i] * b[i];
            s1 += a[i + 1] * b[i + 1];
            s2 += a[i + 2] * b[i + 2];
            s3 += a[i + 3] * b[i + 3];
            s4 += a[i + 4] * b[i + 4];
            s5 += a[i + 5] * b[i + 5];
            s6 += a[i + 6] * b[i + 6];
            s7 += a[i + 7] * b[i + 7];
        }
        double sum = (s0 + s4) + (s1 + s5) + (s2 + s6) + (s3 + s7);
        for (; i < length; i++) {
            sum += a[i] * b[i];
        }
        return sum;
    }

    @Override
    public void tile(double[] u, double[] v, double[][] x, int at, int count, double[][] products) {
        double[] sums = new double[2 * SUMS];
        for (int q = at; q < Math.min(count, at + 4); q++) {
            fourLanes(u, v, x[q], sums, 0);
            fourLanes(u, v, x[q], sums, 4);
            products[0][q] = Kernels.finished(sums, 0, u, x[q], u.length);
            products[1][q] = Kernels.finished(sums, SUMS, v, x[q], u.length);
        }
    }

    private static void fourLanes(double[] u, double[] v, double[] x, double[] sums, int lane) {
        double u0 = 0;
        double u1 = 0;
        double u2 = 0;
        double u3 = 0;
        double v0 = 0;
        double v1 = 0;
        double v2 = 0;
        double v3 = 0;
        for (int i = lane, whole = u.length & -SUMS; i < whole; i += SUMS) {
            u0 += u[i] * x[i];
            v0 += v[i] * x[i];
            u1 += u[i + 1] * x[i + 1];
            v1 += v[i + 1] * x[i + 1];
            u2 += u[i + 2] * x[i + 2];
            v2 += v[i + 2] * x[i + 2];
            u3 += u[i + 3] * x[i + 3];
            v3 += v[i + 3] * x[i + 3];
        }
        sums[lane] = u0;
        sums[lane + 1] = u1;
        sums[lane + 2] = u2;
        sums[lane + 3] = u3;
        sums[SUMS + lane] = v0;
        sums[SUMS + lane + 1] = v1;
        sums[SUMS + lane + 2] = v2;
        sums[SUMS + lane + 3] = v3;
    }

    @Override
    public void addProducts(double[][] lower, int first, double[][] panel, int rows) {
        for (int from = 0; from < rows; from += CACHED_ROWS) {
            for (int i = first; i < lower.length; i++) {
                for (int r = from; r < Math.min(rows, from + CACHED_ROWS); r += 4) {
                    addFour(lower[i], i, panel[r], panel[r + 1], panel[r + 2], panel[r + 3]);
                }
            }
        }
    }

    private static void addFour(double[] sum, int i, double[] a, double[] b, double[] c, double[] d) {
        double ai = a[i];
        double bi = b[i];
        double ci = c[i];
        double di = d[i];
        for (int j = 0; j < sum.length; j++) {
            sum[j] = sum[j] + ai * a[j] + bi * b[j] + ci * c[j] + di * d[j];
        }
    }
}
