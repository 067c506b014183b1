package occam.vector;

import jdk.incubator.vector.DoubleVector;
import jdk.incubator.vector.VectorSpecies;
import occam.core.linalg.Kernels;

/** The kernels in {@code jdk.incubator.vector}. No vector is passed to a method, which might put it on the heap. */
public final class VectorKernels implements Kernels {
    /** The order of a sum depends on its lanes, so sums have four on any machine. */
    private static final VectorSpecies<Double> FOUR = DoubleVector.SPECIES_256;

    private static final VectorSpecies<Double> WIDEST = DoubleVector.SPECIES_PREFERRED;
    private static final int LANES = WIDEST.length();

    /** Fails on a machine whose vectors are too short, where they would be imitated slowly. */
    public VectorKernels() {
        if (LANES < FOUR.length()) {
            throw new UnsupportedOperationException("This machine's vectors hold under four numbers.");
        }
    }

    @Override
    public double dot(double[] a, double[] b, int length) {
        DoubleVector low = DoubleVector.zero(FOUR);
        DoubleVector high = low;
        int i = 0;
        for (; i < length - 7; i += 8) {
            low = low.add(DoubleVector.fromArray(FOUR, a, i).mul(DoubleVector.fromArray(FOUR, b, i)));
            high = high.add(DoubleVector.fromArray(FOUR, a, i + 4).mul(DoubleVector.fromArray(FOUR, b, i + 4)));
        }
        DoubleVector both = low.add(high);
        double sum = both.lane(0) + both.lane(1) + both.lane(2) + both.lane(3);
        for (; i < length; i++) {
            sum += a[i] * b[i];
        }
        return sum;
    }

    @Override
    public void tile(double[] u, double[] v, double[][] x, int at, int count, double[][] products) {
        double[] a = x[at];
        double[] b = x[Math.min(count - 1, at + 1)];
        double[] c = x[Math.min(count - 1, at + 2)];
        double[] d = x[Math.min(count - 1, at + 3)];
        DoubleVector ua = DoubleVector.zero(FOUR);
        DoubleVector ub = ua;
        DoubleVector uc = ua;
        DoubleVector ud = ua;
        DoubleVector va = ua;
        DoubleVector vb = ua;
        DoubleVector vc = ua;
        DoubleVector vd = ua;
        for (int i = 0; i < u.length - 3; i += 4) {
            DoubleVector ofU = DoubleVector.fromArray(FOUR, u, i);
            DoubleVector ofV = DoubleVector.fromArray(FOUR, v, i);
            DoubleVector ofA = DoubleVector.fromArray(FOUR, a, i);
            ua = ua.add(ofU.mul(ofA));
            va = va.add(ofV.mul(ofA));
            DoubleVector ofB = DoubleVector.fromArray(FOUR, b, i);
            ub = ub.add(ofU.mul(ofB));
            vb = vb.add(ofV.mul(ofB));
            DoubleVector ofC = DoubleVector.fromArray(FOUR, c, i);
            uc = uc.add(ofU.mul(ofC));
            vc = vc.add(ofV.mul(ofC));
            DoubleVector ofD = DoubleVector.fromArray(FOUR, d, i);
            ud = ud.add(ofU.mul(ofD));
            vd = vd.add(ofV.mul(ofD));
        }
        double[] lanes = new double[32];
        ua.intoArray(lanes, 0);
        ub.intoArray(lanes, 4);
        uc.intoArray(lanes, 8);
        ud.intoArray(lanes, 12);
        va.intoArray(lanes, 16);
        vb.intoArray(lanes, 20);
        vc.intoArray(lanes, 24);
        vd.intoArray(lanes, 28);
        for (int k = 0; k < 8; k++) {
            products[k / 4][at + k % 4] = finished(lanes, 4 * k, k < 4 ? u : v, x[Math.min(count - 1, at + k % 4)]);
        }
    }

    private static double finished(double[] lanes, int from, double[] a, double[] b) {
        double sum = lanes[from] + lanes[from + 1] + lanes[from + 2] + lanes[from + 3];
        for (int i = a.length & ~3; i < a.length; i++) {
            sum += a[i] * b[i];
        }
        return sum;
    }

    /** The panel is packed in strips of two vectors, and each tile of four rows by one strip stays in registers. */
    @Override
    public void addProducts(double[][] lower, double[][] panel, int rows) {
        int width = 2 * LANES;
        double[][] strips = new double[(lower.length + width - 1) / width][rows * width];
        for (int r = 0; r < rows; r++) {
            pack(panel[r], r * width, strips);
        }
        double[] tile = new double[4 * width];
        for (int i = 0; i < lower.length; i += 4) {
            int end = Math.min(i + 4, lower.length);
            for (int j = 0; j < end; j += width) {
                for (int row = i; row < end; row++) {
                    System.arraycopy(lower[row], j, tile, (row - i) * width, Math.min(width, row + 1 - j));
                }
                addTile(strips[i / width], i % width, strips[j / width], tile);
                for (int row = i; row < end; row++) {
                    System.arraycopy(tile, (row - i) * width, lower[row], j, Math.min(width, row + 1 - j));
                }
            }
        }
    }

    private static void pack(double[] row, int at, double[][] strips) {
        int whole = row.length / (2 * LANES);
        for (int s = 0; s < whole; s++) {
            DoubleVector.fromArray(WIDEST, row, 2 * s * LANES).intoArray(strips[s], at);
            DoubleVector.fromArray(WIDEST, row, (2 * s + 1) * LANES).intoArray(strips[s], at + LANES);
        }
        System.arraycopy(row, 2 * whole * LANES, strips[strips.length - 1], at, row.length % (2 * LANES));
    }

    private static void addTile(double[] factors, int first, double[] strip, double[] tile) {
        DoubleVector a0 = DoubleVector.fromArray(WIDEST, tile, 0);
        DoubleVector a1 = DoubleVector.fromArray(WIDEST, tile, LANES);
        DoubleVector b0 = DoubleVector.fromArray(WIDEST, tile, 2 * LANES);
        DoubleVector b1 = DoubleVector.fromArray(WIDEST, tile, 3 * LANES);
        DoubleVector c0 = DoubleVector.fromArray(WIDEST, tile, 4 * LANES);
        DoubleVector c1 = DoubleVector.fromArray(WIDEST, tile, 5 * LANES);
        DoubleVector d0 = DoubleVector.fromArray(WIDEST, tile, 6 * LANES);
        DoubleVector d1 = DoubleVector.fromArray(WIDEST, tile, 7 * LANES);
        for (int r = 0; r < strip.length; r += 2 * LANES) {
            DoubleVector low = DoubleVector.fromArray(WIDEST, strip, r);
            DoubleVector high = DoubleVector.fromArray(WIDEST, strip, r + LANES);
            DoubleVector a = DoubleVector.broadcast(WIDEST, factors[r + first]);
            a0 = a0.add(a.mul(low));
            a1 = a1.add(a.mul(high));
            DoubleVector b = DoubleVector.broadcast(WIDEST, factors[r + first + 1]);
            b0 = b0.add(b.mul(low));
            b1 = b1.add(b.mul(high));
            DoubleVector c = DoubleVector.broadcast(WIDEST, factors[r + first + 2]);
            c0 = c0.add(c.mul(low));
            c1 = c1.add(c.mul(high));
            DoubleVector d = DoubleVector.broadcast(WIDEST, factors[r + first + 3]);
            d0 = d0.add(d.mul(low));
            d1 = d1.add(d.mul(high));
        }
        a0.intoArray(tile, 0);
        a1.intoArray(tile, LANES);
        b0.intoArray(tile, 2 * LANES);
        b1.intoArray(tile, 3 * LANES);
        c0.intoArray(tile, 4 * LANES);
        c1.intoArray(tile, 5 * LANES);
        d0.intoArray(tile, 6 * LANES);
        d1.intoArray(tile, 7 * LANES);
    }
}
