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
        for (int q = at; q < Math.min(count, at + 4); q++) {
            pair(u, v, x[q], products, q);
        }
    }

    private static void pair(double[] u, double[] v, double[] x, double[][] products, int at) {
        double u0 = 0;
        double u1 = 0;
        double u2 = 0;
        double u3 = 0;
        double v0 = 0;
        double v1 = 0;
        double v2 = 0;
        double v3 = 0;
        int i = 0;
        for (; i < u.length - 3; i += 4) {
            u0 += u[i] * x[i];
            v0 += v[i] * x[i];
            u1 += u[i + 1] * x[i + 1];
            v1 += v[i + 1] * x[i + 1];
            u2 += u[i + 2] * x[i + 2];
            v2 += v[i + 2] * x[i + 2];
            u3 += u[i + 3] * x[i + 3];
            v3 += v[i + 3] * x[i + 3];
        }
        products[0][at] = u0 + u1 + u2 + u3;
        products[1][at] = v0 + v1 + v2 + v3;
        for (; i < u.length; i++) {
            products[0][at] += u[i] * x[i];
            products[1][at] += v[i] * x[i];
        }
    }

    @Override
    public void addProducts(double[][] lower, double[][] panel, int rows) {
        for (int from = 0; from < rows; from += CACHED_ROWS) {
            for (int i = 0; i < lower.length; i++) {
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
