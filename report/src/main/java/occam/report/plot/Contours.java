package occam.report.plot;

import java.util.LinkedHashMap;
import java.util.Map;
import java.util.stream.DoubleStream;
import occam.core.linalg.Matrix;

/** Finds where a function on a grid reaches a level, by marching squares. */
public final class Contours {
    /** The side of a grid cell from a node that reaches the level to one that does not. */
    private record Side(int insideI, int insideJ, int outsideI, int outsideJ) {}

    private final double[] x;
    private final double[] y;
    private final Matrix values;

    /** Takes the function's value at (x[i], y[j]) from row i and column j. Both grids ascend. */
    public Contours(double[] x, double[] y, Matrix values) {
        if (values.rows() != x.length || values.columns() != y.length) {
            throw new IllegalArgumentException("The values must have a row for each x and a column for each y.");
        }
        this.x = x.clone();
        this.y = y.clone();
        this.values = values;
    }

    /** Returns the area where the function is at least {@code level}. Draw the lowest level first. */
    public Mark atLeast(double level, Style style) {
        Map<Side, Side> next = new LinkedHashMap<>();
        // A ring of nodes that reach no level surrounds the grid, so every outline closes.
        for (int i = -1; i < x.length; i++) {
            for (int j = -1; j < y.length; j++) {
                link(i, j, level, next);
            }
        }
        DoubleStream.Builder across = DoubleStream.builder();
        DoubleStream.Builder up = DoubleStream.builder();
        while (!next.isEmpty()) {
            for (Side side = next.keySet().iterator().next(); next.containsKey(side); side = next.remove(side)) {
                double inside = value(side.insideI(), side.insideJ());
                double share = (inside - level) / (inside - value(side.outsideI(), side.outsideJ()));
                across.add(between(x, side.insideI(), side.outsideI(), share));
                up.add(between(y, side.insideJ(), side.outsideJ(), share));
            }
            across.add(Double.NaN);
            up.add(Double.NaN);
        }
        return Mark.region(style, across.build().toArray(), up.build().toArray());
    }

    /** Walks around a cell, and joins each side where the walk leaves the area to the next where it returns. */
    private void link(int i, int j, double level, Map<Side, Side> next) {
        int[] is = {i, i + 1, i + 1, i};
        int[] js = {j, j, j + 1, j + 1};
        for (int from = 0; from < 4; from++) {
            int to = from + 1;
            while (value(is[from], js[from]) >= level && value(is[to % 4], js[to % 4]) < level) {
                to++;
            }
            if (to > from + 1) {
                next.put(
                        new Side(is[from], js[from], is[(from + 1) % 4], js[(from + 1) % 4]),
                        new Side(is[to % 4], js[to % 4], is[(to - 1) % 4], js[(to - 1) % 4]));
            }
        }
    }

    private double value(int i, int j) {
        boolean known = i >= 0 && i < x.length && j >= 0 && j < y.length && Double.isFinite(values.get(i, j));
        return known ? values.get(i, j) : Double.NEGATIVE_INFINITY;
    }

    private static double between(double[] grid, int inside, int outside, double share) {
        return share == 0 ? grid[inside] : grid[inside] + share * (grid[outside] - grid[inside]);
    }
}
