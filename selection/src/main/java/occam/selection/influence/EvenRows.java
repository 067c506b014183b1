package occam.selection.influence;

import java.util.Arrays;
import java.util.List;
import occam.core.data.Dataset;
import occam.core.data.Layout;
import occam.core.fit.noise.Groups;

/** Makes rows roughly independent and alike, which is all that {@link RemovalScreen} needs to know of the noise. */
public final class EvenRows {
    /** Crossed effects are taken out in turn, so many times. */
    private static final int SWEEPS = 3;

    private EvenRows() {}

    /**
     * Returns the features and the target, less their means within each factor's levels, weighted and filtered.
     *
     * @param factors groups of the rows; one of them all takes out the intercept
     * @param rho the correlation of neighbouring rows' noise
     */
    public static Dataset of(Dataset rows, List<Groups> factors, double[] weights, double rho) {
        double[][] columns = new double[rows.layout().width() + 1][];
        Arrays.setAll(columns, j -> {
            double[] values = rows.column(j).clone();
            for (int sweep = 0; sweep < (factors.size() > 1 ? SWEEPS : 1); sweep++) {
                factors.forEach(groups -> centre(values, groups, weights));
            }
            for (int i = values.length - 1; i >= 0; i--) {
                values[i] = Math.sqrt(weights[i])
                        * (i > 0 ? values[i] - rho * values[i - 1] : Math.sqrt(1 - rho * rho) * values[0]);
            }
            return values;
        });
        return Dataset.wrap(Layout.numbered(columns.length - 1), columns, new long[rows.size()]);
    }

    private static void centre(double[] values, Groups groups, double[] weights) {
        double[] sums = groups.means(i -> weights[i] * values[i]);
        double[] totals = groups.means(i -> weights[i]);
        Arrays.setAll(values, i -> values[i] - sums[groups.ofRow[i]] / totals[groups.ofRow[i]]);
    }
}
