package occam.multilevel.block;

import java.util.ArrayList;
import java.util.List;
import occam.core.data.Dataset;
import occam.core.data.Rows;
import occam.core.linalg.Matrix;
import occam.core.linalg.Vector;
import occam.core.predict.LinearPosterior;

/**
 * Takes the data to unit variance and posteriors back to the user's units. Constant features are left out.
 *
 * @param features the features that vary; feature j is column j + 1 of a {@link ScaledRows}
 * @param target the target
 * @param intercept whether there is one; if not, nothing is centred and scales are root mean squares
 */
public record Scaling(List<Axis> features, Axis target, boolean intercept) {
    /** One column of the data, standardised as (value − centre) / scale. */
    public record Axis(int column, double centre, double scale) {
        static Axis of(Dataset data, int column, boolean centred) {
            Axis axis = of(column, data.column(column), centred);
            Rows.requireFiniteSquares(data.layout(), column, axis.scale * axis.scale);
            return axis;
        }

        /** Returns a value on the standardised scale, on which a constant column is 0. */
        public double scaled(double value) {
            return scale > 0 ? (value - centre) / scale : 0;
        }

        public static Axis of(int column, double[] values, boolean centred) {
            double centre = centred ? Vector.mean(values) : 0;
            double squares = 0;
            for (double value : values) {
                squares += (value - centre) * (value - centre);
            }

            return new Axis(column, centre, Math.sqrt(squares / values.length));
        }
    }

    public static Scaling of(Dataset data, boolean intercept) {
        List<Axis> features = new ArrayList<>();
        for (int j = 0; j < data.layout().width(); j++) {
            Axis axis = Axis.of(data, j, intercept);
            if (axis.scale() > 0) {
                features.add(axis);
            }
        }
        return new Scaling(List.copyOf(features), Axis.of(data, data.layout().width(), intercept), intercept);
    }

    /** Returns how many weights a block has. */
    public int parameters() {
        return features.size() + (intercept ? 1 : 0);
    }

    public List<Integer> columns() {
        return features.stream().map(Axis::column).toList();
    }

    public Vector centres() {
        return Vector.tabulate(features.size(), j -> features.get(j).centre());
    }

    /** Returns what a column of the sample holds, from 1 on. */
    public Axis axis(int column) {
        return column > features.size() ? target : features.get(column - 1);
    }

    /** Returns the standardised rows, in the given order. */
    public ScaledRows sample(Dataset data, int[] order) {
        return ScaledRows.tabulate(order.length, features.size() + 1, (row, j) -> {
            if (j == 0) {
                return intercept ? 1 : 0;
            }
            Axis axis = axis(j);
            return (data.column(axis.column())[order[row]] - axis.centre()) / axis.scale();
        });
    }

    /** Returns a block's Student-t posterior in the user's units. */
    public LinearPosterior posterior(BlockPosterior estimate) {
        double[] weights = estimate.weights();
        double variance = estimate.noiseVariance();
        int size = weights.length;
        return new LinearPosterior(
                columns(),
                centres(),
                Vector.tabulate(size, j -> weights[j] * unit(j) + (j == 0 ? target.centre() : 0)),
                Matrix.tabulate(size, size, (i, j) -> estimate.scale().get(i, j) * unit(i) * unit(j)),
                variance * target.scale() * target.scale(),
                2 * BlockEvidence.SHAPE + estimate.moments().count());
    }

    /** Returns what a standardised weight of 1 is in the user's units. */
    private double unit(int weight) {
        if (weight == 0) {
            return intercept ? target.scale() : 0;
        }
        return target.scale() / features.get(weight - 1).scale();
    }
}
