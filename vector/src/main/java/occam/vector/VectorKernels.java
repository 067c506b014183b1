package occam.vector;

import jdk.incubator.vector.DoubleVector;
import jdk.incubator.vector.VectorSpecies;
import occam.core.linalg.Kernels;

/**
 * The kernels in {@code jdk.incubator.vector}. The compiler puts a vector on the heap unless it can tell its class. So there is one
 * width throughout, no vector is passed to a method of ours, and no method is called on one that a loop carries: that is multiplied by 1.
 */
public final class VectorKernels implements Kernels {
    private static final VectorSpecies<Double> WIDTH = DoubleVector.SPECIES_PREFERRED;
    private static final int LANES = WIDTH.length();

    /** So many entries of six arrays stay in the first-level cache, for vectors that take the sums in two halves. */
    private static final int CACHED = LANES < SUMS ? 512 : 1 << 20;

    private static final int STRIP = 2 * LANES;

    /** A new array for each panel would never be in the cache. */
    private static final ThreadLocal<double[]> PACKED = ThreadLocal.withInitial(() -> new double[0]);

    /** Fails on a machine whose vectors do not divide the sums, or would be imitated slowly. */
    public VectorKernels() {
        if (LANES != SUMS && 2 * LANES != SUMS) {
            throw new UnsupportedOperationException("This machine's vectors hold neither four nor eight numbers.");
        }
    }

    @Override
    public double dot(double[] a, double[] b, int length) {
        DoubleVector low = DoubleVector.zero(WIDTH);
        DoubleVector high = low;
        for (int i = 0; i <= length - SUMS; i += SUMS) {
            low = DoubleVector.fromArray(WIDTH, a, i)
                    .mul(DoubleVector.fromArray(WIDTH, b, i))
                    .add(low);
            if (LANES < SUMS) {
                high = DoubleVector.fromArray(WIDTH, a, i + LANES)
                        .mul(DoubleVector.fromArray(WIDTH, b, i + LANES))
                        .add(high);
            }
        }
        DoubleVector first = DoubleVector.broadcast(WIDTH, 1.0).mul(low);
        DoubleVector last = DoubleVector.broadcast(WIDTH, 1.0).mul(LANES < SUMS ? high : low);
        double sum = (first.lane(0) + last.lane(LANES - 4))
                + (first.lane(1) + last.lane(LANES - 3))
                + (first.lane(2) + last.lane(LANES - 2))
                + (first.lane(3) + last.lane(LANES - 1));
        for (int i = length & -SUMS; i < length; i++) {
            sum += a[i] * b[i];
        }
        return sum;
    }

    @Override
    public void tile(double[] u, double[] v, double[][] x, int at, int count, double[][] products) {
        double[][] four = {
            x[at], x[Math.min(count - 1, at + 1)], x[Math.min(count - 1, at + 2)], x[Math.min(count - 1, at + 3)]
        };
        double[] sums = new double[8 * SUMS];
        int whole = u.length & -SUMS;
        for (int from = 0; from < whole; from += CACHED) {
            for (int lane = 0; lane < SUMS; lane += LANES) {
                addLanes(u, v, four, from + lane, Math.min(whole, from + CACHED), sums, lane);
            }
        }
        for (int k = 0; k < 4; k++) {
            products[0][at + k] = Kernels.finished(sums, k * SUMS, u, four[k], u.length);
            products[1][at + k] = Kernels.finished(sums, (4 + k) * SUMS, v, four[k], u.length);
        }
    }

    private static void addLanes(double[] u, double[] v, double[][] x, int from, int to, double[] sums, int lane) {
        double[] a = x[0];
        double[] b = x[1];
        double[] c = x[2];
        double[] d = x[3];
        DoubleVector ua = DoubleVector.fromArray(WIDTH, sums, lane);
        DoubleVector ub = DoubleVector.fromArray(WIDTH, sums, lane + SUMS);
        DoubleVector uc = DoubleVector.fromArray(WIDTH, sums, lane + 2 * SUMS);
        DoubleVector ud = DoubleVector.fromArray(WIDTH, sums, lane + 3 * SUMS);
        DoubleVector va = DoubleVector.fromArray(WIDTH, sums, lane + 4 * SUMS);
        DoubleVector vb = DoubleVector.fromArray(WIDTH, sums, lane + 5 * SUMS);
        DoubleVector vc = DoubleVector.fromArray(WIDTH, sums, lane + 6 * SUMS);
        DoubleVector vd = DoubleVector.fromArray(WIDTH, sums, lane + 7 * SUMS);
        for (int i = from; i < to; i += SUMS) {
            DoubleVector ofU = DoubleVector.fromArray(WIDTH, u, i);
            DoubleVector ofV = DoubleVector.fromArray(WIDTH, v, i);
            DoubleVector ofA = DoubleVector.fromArray(WIDTH, a, i);
            ua = ofU.mul(ofA).add(ua);
            va = ofV.mul(ofA).add(va);
            DoubleVector ofB = DoubleVector.fromArray(WIDTH, b, i);
            ub = ofU.mul(ofB).add(ub);
            vb = ofV.mul(ofB).add(vb);
            DoubleVector ofC = DoubleVector.fromArray(WIDTH, c, i);
            uc = ofU.mul(ofC).add(uc);
            vc = ofV.mul(ofC).add(vc);
            DoubleVector ofD = DoubleVector.fromArray(WIDTH, d, i);
            ud = ofU.mul(ofD).add(ud);
            vd = ofV.mul(ofD).add(vd);
        }
        DoubleVector one = DoubleVector.broadcast(WIDTH, 1.0);
        one.mul(ua).intoArray(sums, lane);
        one.mul(ub).intoArray(sums, lane + SUMS);
        one.mul(uc).intoArray(sums, lane + 2 * SUMS);
        one.mul(ud).intoArray(sums, lane + 3 * SUMS);
        one.mul(va).intoArray(sums, lane + 4 * SUMS);
        one.mul(vb).intoArray(sums, lane + 5 * SUMS);
        one.mul(vc).intoArray(sums, lane + 6 * SUMS);
        one.mul(vd).intoArray(sums, lane + 7 * SUMS);
    }

    /** The panel is packed in strips of two vectors, and each tile of four rows by one strip stays in registers. */
    @Override
    public void addProducts(double[][] lower, int first, double[][] panel, int rows) {
        int length = rows * STRIP;
        double[] strips = PACKED.get();
        if (strips.length < (lower.length / STRIP + 1) * length) {
            strips = new double[(lower.length / STRIP + 1) * length];
            PACKED.set(strips);
        }
        for (int r = 0; r < rows; r++) {
            pack(panel[r], lower.length, strips, r * STRIP, length);
        }
        double[][] edge = new double[4][STRIP];

        for (int from = first; from < lower.length; from += BAND) {
            int to = Math.min(lower.length, from + BAND);
            for (int j = 0; j < to; j += STRIP) {
                for (int i = Math.max(from, j); i < to; i += 4) {
                    int factors = i / STRIP * length + i % STRIP;
                    int end = Math.min(i + 4, to);
                    if (j + STRIP <= i && end == i + 4) {
                        addTile(strips, factors, j * rows, length, lower, i, j);
                        continue;
                    }
                    for (int row = i; row < end; row++) {
                        System.arraycopy(lower[row], j, edge[row - i], 0, Math.min(STRIP, row + 1 - j));
                    }
                    addTile(strips, factors, j * rows, length, edge, 0, 0);
                    for (int row = i; row < end; row++) {
                        System.arraycopy(edge[row - i], 0, lower[row], j, Math.min(STRIP, row + 1 - j));
                    }
                }
            }
        }
    }

    private static void pack(double[] row, int width, double[] strips, int first, int length) {
        int at = first;
        int j = 0;
        for (; j + STRIP <= width; j += STRIP, at += length) {
            DoubleVector.fromArray(WIDTH, row, j).intoArray(strips, at);
            DoubleVector.fromArray(WIDTH, row, j + LANES).intoArray(strips, at + LANES);
        }
        System.arraycopy(row, j, strips, at, width - j);
    }

    private static void addTile(double[] strips, int factors, int strip, int length, double[][] sums, int i, int j) {
        DoubleVector a0 = DoubleVector.fromArray(WIDTH, sums[i], j);
        DoubleVector a1 = DoubleVector.fromArray(WIDTH, sums[i], j + LANES);
        DoubleVector b0 = DoubleVector.fromArray(WIDTH, sums[i + 1], j);
        DoubleVector b1 = DoubleVector.fromArray(WIDTH, sums[i + 1], j + LANES);
        DoubleVector c0 = DoubleVector.fromArray(WIDTH, sums[i + 2], j);
        DoubleVector c1 = DoubleVector.fromArray(WIDTH, sums[i + 2], j + LANES);
        DoubleVector d0 = DoubleVector.fromArray(WIDTH, sums[i + 3], j);
        DoubleVector d1 = DoubleVector.fromArray(WIDTH, sums[i + 3], j + LANES);
        for (int r = 0; r < length; r += STRIP) {
            DoubleVector low = DoubleVector.fromArray(WIDTH, strips, strip + r);
            DoubleVector high = DoubleVector.fromArray(WIDTH, strips, strip + r + LANES);
            DoubleVector a = DoubleVector.broadcast(WIDTH, strips[factors + r]);
            a0 = a.mul(low).add(a0);
            a1 = a.mul(high).add(a1);
            DoubleVector b = DoubleVector.broadcast(WIDTH, strips[factors + r + 1]);
            b0 = b.mul(low).add(b0);
            b1 = b.mul(high).add(b1);
            DoubleVector c = DoubleVector.broadcast(WIDTH, strips[factors + r + 2]);
            c0 = c.mul(low).add(c0);
            c1 = c.mul(high).add(c1);
            DoubleVector d = DoubleVector.broadcast(WIDTH, strips[factors + r + 3]);
            d0 = d.mul(low).add(d0);
            d1 = d.mul(high).add(d1);
        }
        DoubleVector one = DoubleVector.broadcast(WIDTH, 1.0);
        one.mul(a0).intoArray(sums[i], j);
        one.mul(a1).intoArray(sums[i], j + LANES);
        one.mul(b0).intoArray(sums[i + 1], j);
        one.mul(b1).intoArray(sums[i + 1], j + LANES);
        one.mul(c0).intoArray(sums[i + 2], j);
        one.mul(c1).intoArray(sums[i + 2], j + LANES);
        one.mul(d0).intoArray(sums[i + 3], j);
        one.mul(d1).intoArray(sums[i + 3], j + LANES);
    }
}
