package occam.selection.check;

import java.util.Arrays;
import java.util.stream.IntStream;
import occam.core.Seeds;
import occam.core.data.Dataset;
import occam.core.data.Layout;
import occam.core.fit.noise.Groups;

/** The target and the cell of each row, where a cell is a set of rows with equal features and roles. Of a long table it keeps a sample of whole cells. Any thread may add rows. */
final class CellHashes {
    private static final int MOST_HELD = 1 << 16;

    long[] cells = new long[256];
    double[] targets = new double[cells.length];
    int size;

    /** A cell is kept if its hash ends in this many zeros. */
    int sieve;

    CellHashes add(Dataset rows) {
        add(cellsOf(rows), rows.target());
        return this;
    }

    private synchronized void add(long[] offered, double[] values) {
        for (int i = 0; i < offered.length; i++) {
            if (size == cells.length) {
                cells = Arrays.copyOf(cells, 2 * size);
                targets = Arrays.copyOf(targets, 2 * size);
            }
            hold(offered[i], values[i] + 0.0);
            while (size > MOST_HELD) {
                int before = size;
                sieve++;
                size = 0;
                for (int held = 0; held < before; held++) {
                    hold(cells[held], targets[held]);
                }
            }
        }
    }

    private void hold(long cell, double target) {
        if (Long.numberOfTrailingZeros(cell) >= sieve) {
            cells[size] = cell;
            targets[size++] = target;
        }
    }

    /** Returns the columns that make a cell. */
    static IntStream columns(Layout layout) {
        return IntStream.rangeClosed(0, layout.width() + layout.roles().size()).filter(j -> j != layout.width());
    }

    /** A cell's hash is a sum over its columns, so that one can be taken out again. */
    static long[] cellsOf(Dataset rows) {
        long[] hashes = new long[rows.size()];
        columns(rows.layout()).forEach(j -> add(hashes, 1, rows, j));
        return hashes;
    }

    static void add(long[] hashes, int sign, Dataset rows, int column) {
        double[] values = rows.column(column);
        long salt = Seeds.derive(0, column);
        for (int i = 0; i < hashes.length; i++) {
            hashes[i] += sign * mixed(salt, values[i]);
        }
    }

    static long mixed(long hash, double value) {
        long bits = hash + Double.doubleToRawLongBits(value + 0.0);
        bits = (bits ^ (bits >>> 32)) * 0xbf58476d1ce4e5b9L;
        bits = (bits ^ (bits >>> 29)) * 0x94d049bb133111ebL;
        return bits ^ (bits >>> 32);
    }

    static Groups grouped(long[] hashes) {
        return new Groups(Arrays.stream(hashes).asDoubleStream().toArray());
    }
}
