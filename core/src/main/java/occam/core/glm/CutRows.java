package occam.core.glm;

import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import occam.core.linalg.Cholesky;
import occam.core.linalg.Dense;
import occam.core.linalg.Vector;
import occam.core.stats.CrossProducts;

/** Rows of ordered classes. At any weights the cuts after the first are put at their peak and eliminated, so that each model has its own. */
record CutRows(Observations rows) implements Observations {
    private static final int MOST_PASSES = 100;

    /** Twice what the cuts have left to gain, which is then added. */
    private static final double SETTLED = 1e-9;

    @Override
    public CrossProducts products() {
        return rows.products();
    }

    @Override
    public CrossProducts products(Working working) {
        return rows.products(working);
    }

    @Override
    public double[] total(Summand summand, double workARow) {
        return rows.total(summand, workARow);
    }

    @Override
    public List<String> notes() {
        return rows.notes();
    }

    /** Under the expected curvature of the model without features, the cuts tell nothing of a centred one. */
    @Override
    public Derivatives expand(Point point) {
        return ((CumulativeLogit) point.likelihood).isExpected()
                ? rows.expand(point)
                : along(point, products().layout().allColumns(), rows::expand);
    }

    @Override
    public Derivatives at(Point point) {
        return along(point, point.columns, rows::at);
    }

    @Override
    public Point settled(Point point) {
        return peak(point).moved(1);
    }

    private Derivatives along(Point start, int[] columns, Function<Point, Derivatives> inner) {
        Trial peak = peak(start);
        Point point = peak.point;
        Derivatives given = inner.apply(point);
        int free = peak.step.length;
        double[] cross = rows.total(block -> cross(block, point, columns), 30 + 2.0 * columns.length);
        double[][] loadings = new double[columns.length][];
        Arrays.setAll(loadings, a -> Arrays.copyOfRange(cross, a * (free + 3) + 2, (a + 1) * (free + 3) - 1));
        double[][] solved = Arrays.stream(loadings).map(peak.solve).toArray(double[][]::new);
        return given.eliminating(
                given.value() + peak.decrement / 2,
                loadings,
                peak.step,
                (a, b) -> Vector.dot(loadings[a], solved[b], free),
                new Derivatives.Eliminated(0, 0, next -> next.under(peak.moved(1).likelihood)));
    }

    /** Newton's method, shortening any step that does not rise. Cuts that cross have no likelihood. */
    private Trial peak(Point point) {
        Trial best = new Trial(point);
        double length = 1;
        for (int pass = 0; pass < MOST_PASSES && best.decrement > SETTLED; pass++) {
            Trial next = new Trial(best.moved(length));
            boolean rises = next.value >= best.value - 1e-12 * Math.abs(best.value);
            best = rises ? next : best;
            length = rises ? 1 : length / 4;
        }
        return best;
    }

    /** The log likelihood to second order in the free cuts. */
    private final class Trial {
        final Point point;
        final double value;
        final UnaryOperator<double[]> solve;
        final double[] step;
        final double decrement;

        Trial(Point point) {
            this.point = point;
            int free = point.likelihood.cuts().size() - 1;
            double[] sums = rows.total(block -> byCut(block, point), 60);
            this.value = sums[0];
            // Bound c has its slope at 3c + 1, its curvature next, and then that with the bound above it. The free ones
            // start at 2.
            Optional<Cholesky> curvature = Double.isFinite(value)
                    ? Cholesky.of(
                            free,
                            (i, j) ->
                                    i == j ? sums[3 * i + 8] : Math.abs(i - j) == 1 ? sums[3 * Math.min(i, j) + 9] : 0,
                            0)
                    : Optional.empty();
            this.solve = values -> curvature.map(factor -> factor.solve(values)).orElse(new double[free]);
            double[] gradient = Dense.tabulate(free, i -> sums[3 * i + 7]);
            this.step = solve.apply(gradient);
            this.decrement = Vector.dot(step, gradient, free);
        }

        Point moved(double length) {
            CumulativeLogit own = (CumulativeLogit) point.likelihood;
            return point.under(new CumulativeLogit(
                    Vector.tabulate(
                            step.length + 1, c -> c == 0 ? 0 : own.unstretched().get(c) + length * step[c - 1]),
                    0,
                    own.isExpected()));
        }
    }

    private static double[] byCut(RowBlock block, Point point) {
        double[] bounds = ((CumulativeLogit) point.likelihood).bounds();
        double[] widths = CumulativeLogit.widths(bounds);
        double[] link = block.link(point, 0);
        double[] sums = new double[1 + 3 * bounds.length];
        for (int i = 0; i < link.length; i++) {
            int y = (int) block.target[i];
            double weight = block.weight(i);
            double above = CumulativeLogit.logistic(link[i] - bounds[y]);
            double below = CumulativeLogit.logistic(bounds[y + 1] - link[i]);
            double push = 1 / widths[y] - 1;
            double bend = push / widths[y];
            sums[0] += weight * CumulativeLogit.logChance(above * below * widths[y], link[i], y, bounds, widths);
            sums[3 * y + 1] -= weight * (1 - above + push);
            sums[3 * y + 2] += weight * (above * (1 - above) + bend);
            sums[3 * y + 3] -= weight * bend;
            sums[3 * y + 4] += weight * (1 - below + push);
            sums[3 * y + 5] += weight * (below * (1 - below) + bend);
        }
        return sums;
    }

    /** Returns the curvature between each column and each bound. */
    private static double[] cross(RowBlock block, Point point, int[] columns) {
        double[] bounds = ((CumulativeLogit) point.likelihood).bounds();
        double[] link = block.link(point, 0);
        double[] sums = new double[columns.length * bounds.length];
        for (int i = 0; i < link.length; i++) {
            for (int c = (int) block.target[i]; c <= block.target[i] + 1; c++) {
                double p = CumulativeLogit.logistic(link[i] - bounds[c]);
                double bend = block.weight(i) * p * (1 - p);
                for (int a = 0; bend > 0 && a < columns.length; a++) {
                    sums[a * bounds.length + c] -= bend * block.columns[columns[a]][i];
                }
            }
        }
        return sums;
    }
}
