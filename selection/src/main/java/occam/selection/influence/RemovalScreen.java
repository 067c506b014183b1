package occam.selection.influence;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.PriorityQueue;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import occam.core.Execution;
import occam.core.data.Dataset;
import occam.core.linalg.Basis;
import occam.core.linalg.Dense;
import occam.core.linalg.Rounding;
import occam.core.linalg.Vector;
import occam.core.stats.CrossProducts;
import occam.selection.search.Ensemble;
import occam.selection.space.ModelSpace;
import occam.selection.space.Subset;

/**
 * Picks the removals that are worth weighing in full. Leaving a row out changes a least-squares fit by rank one, which
 * gives the change in each column's log odds against a few typical models. A cluster gets the sum over its rows.
 */
public final class RemovalScreen {
    /** Removals that are listed for each unit in each direction. */
    private static final int DEPTH = 6;

    private static final int MOST_MODELS = 8;
    private static final double MOST_WORK = 1e9;

    /** A unit of more columns is not fitted. */
    private static final int WIDEST = 100;

    /** Odds beyond these are not known from a probability. */
    private static final double CERTAIN = 1e-12;

    private final Dataset rows;
    private final CrossProducts products;
    private final ModelSpace space;
    private final int target;

    /** A removal, its place among those that move one unit one way, and how far it promises to move that probability. */
    private record Promise(int removal, int place, double move) {}

    /** Takes rows that are centred and whitened, so that they count alike and need no intercept. */
    public RemovalScreen(Dataset rows, ModelSpace space, Execution execution) {
        this.rows = rows;
        this.products = CrossProducts.of(rows, execution);
        this.space = space;
        this.target = rows.layout().width();
    }

    /** Returns places in the list of removals, the most promising first. */
    public int[] leads(List<int[]> removals, Ensemble posterior, int[] forced, double[] inclusion) {
        double work = (double) rows.size()
                * target
                * (1 + space.columns(posterior.thinned(1).members().get(0).subset()).length);
        List<Line> lines =
                posterior.thinned((int) Math.max(2, Math.min(MOST_MODELS, MOST_WORK / work))).members().stream()
                        .map(member -> new Line(member.subset(), forced, member.weight()))
                        .toList();
        List<PriorityQueue<Promise>> best = Stream.generate(
                        () -> new PriorityQueue<>(Comparator.comparingDouble(Promise::move)))
                .limit(2L * space.count())
                .toList();
        double[] byColumn = new double[target];
        for (int removal = 0; removal < removals.size(); removal++) {
            Arrays.fill(byColumn, 0);
            for (int row : removals.get(removal)) {
                double[] values = Dense.tabulate(target + 1, column -> rows.column(column)[row]);
                lines.forEach(line -> line.addShifts(values, byColumn));
            }
            for (int unit = 0; unit < space.count(); unit++) {
                double shift = 0;
                for (int column : space.unit(unit).columns) {
                    shift += byColumn[column];
                }
                PriorityQueue<Promise> side = best.get(2 * unit + (shift > 0 ? 1 : 0));
                if (side.size() < DEPTH || Math.abs(shift) > side.element().move()) {
                    side.add(new Promise(removal, 0, Math.abs(shift)));
                }
                if (side.size() > DEPTH) {
                    side.remove();
                }
            }
        }
        List<Promise> leads = new ArrayList<>();
        for (int side = 0; side < best.size(); side++) {
            double p = Math.max(CERTAIN, Math.min(1 - CERTAIN, inclusion[side / 2]));
            while (!best.get(side).isEmpty()) {
                Promise lead = best.get(side).remove();
                double moved = 1 / (1 + (1 - p) / p * Math.exp(side % 2 == 1 ? -lead.move() : lead.move()));
                leads.add(new Promise(lead.removal(), best.get(side).size(), Math.abs(moved - p)));
            }
        }
        return leads.stream()
                .sorted(Comparator.comparingDouble(lead -> -lead.move() / (1 + lead.place())))
                .mapToInt(Promise::removal)
                .distinct()
                .toArray();
    }

    /** One model's fit, and every other column's regression on it. */
    private final class Line {
        private final double weight;
        private final int[] wanted;
        private final Basis basis;
        private final int[] in;
        private final double[][] loadings;
        private final double[][] inverse;
        private final double[] slopes;

        /** By column: what the model leaves of its square, and of its product with the target. */
        private final double[] squares;

        private final double[] withTarget;

        Line(Subset model, int[] forced, double weight) {
            this.weight = weight;
            IntStream own = IntStream.range(0, model.size())
                    .mapToObj(i -> space.unit(model.get(i)).columns)
                    .filter(columns -> columns.length <= WIDEST)
                    .flatMapToInt(Arrays::stream);
            this.wanted = IntStream.concat(Arrays.stream(forced), own).toArray();
            this.basis = new Basis(
                    wanted.length, (i, j) -> products.uncentred(wanted[i], wanted[j]), i -> rounding(wanted[i]));
            this.in = basis.pick(wanted);
            this.loadings = IntStream.rangeClosed(0, target)
                    .mapToObj(column -> basis.loadings(j -> products.uncentred(column, wanted[j])))
                    .toArray(double[][]::new);
            this.inverse = basis.factor().inverse();
            this.slopes = basis.slopes(loadings[target]);
            this.squares = Dense.tabulate(target + 1, column -> left(column, column));
            this.withTarget = Dense.tabulate(target, column -> left(column, target));
            Arrays.setAll(squares, column -> squares[column] > rounding(column) ? squares[column] : 0);
        }

        private double rounding(int column) {
            return Rounding.DEPENDENT_AFTER_UPDATES * products.uncentred(column, column);
        }

        private double left(int first, int second) {
            return products.uncentred(first, second) - Vector.dot(loadings[first], loadings[second], in.length);
        }

        /** With leverage h, each product of residuals loses this row's, over 1 − h. */
        void addShifts(double[] row, double[] byColumn) {
            double[] z = basis.loadings(j -> row[wanted[j]]);
            double scale = 1 / Math.max(CERTAIN, 1 - Dense.squares(z));
            double error = row[target] - Vector.dot(z, loadings[target], z.length);
            double before = squares[target];
            double after = before - scale * error * error;
            for (int column = 0; column < target; column++) {
                if (squares[column] > 0) {
                    double own = row[column] - Vector.dot(z, loadings[column], z.length);
                    double product = withTarget[column] - scale * error * own;
                    double square = Math.max(rounding(column), squares[column] - scale * own * own);
                    byColumn[column] += shift(
                            1 - withTarget[column] * withTarget[column] / (squares[column] * before),
                            1 - product * product / (square * after));
                }
            }
            double[] pull = basis.slopes(z);
            for (int i = 0; i < in.length; i++) {
                double slope = slopes[i] - scale * error * pull[i];
                byColumn[in[i]] += shift(
                        before / (before + slopes[i] * slopes[i] / inverse[i][i]),
                        after / (after + slope * slope / (inverse[i][i] + scale * pull[i] * pull[i])));
            }
        }

        /** Takes the shares of the residual that the column leaves, with the row and without it. */
        private double shift(double with, double without) {
            double ratio = (with > CERTAIN ? with : CERTAIN) / (without > CERTAIN ? without : CERTAIN);
            return weight * rows.size() / 2 * Math.log(ratio);
        }
    }
}
