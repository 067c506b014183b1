package occam.selection.influence;

import java.util.Arrays;
import java.util.List;
import occam.core.data.Dataset;
import occam.core.data.Layout;
import org.apache.commons.math3.stat.ranking.NaturalRanking;
import org.apache.commons.statistics.distribution.NormalDistribution;

/** Makes rows roughly independent and alike, which is all that {@link RemovalScreen} needs to know of the noise. */
public final class EvenRows {
    /** Crossed effects are taken out in turn, so many times. */
    private static final int SWEEPS = 3;

    private EvenRows() {}

    /**
     * Returns the features and the target, less their means within each factor's levels, weighted and filtered.
     *
     * @param factors a code for each row; one code for all of them takes out the intercept
     * @param rho the correlation of neighbouring rows' noise
     */
    public static Dataset of(Dataset rows, List<int[]> factors, double[] weights, double rho) {
        double[][] columns = new double[rows.layout().width() + 1][];
        Arrays.setAll(columns, j -> {
            double[] values = rows.column(j).clone();
            for (int sweep = 0; sweep < (factors.size() > 1 ? SWEEPS : 1); sweep++) {
                factors.forEach(codes -> centre(values, codes, weights));
            }
            for (int i = values.length - 1; i >= 0; i--) {
                values[i] = Math.sqrt(weights[i])
                        * (i > 0 ? values[i] - rho * values[i - 1] : Math.sqrt(1 - rho * rho) * values[0]);
            }
            return values;
        });
        return Dataset.wrap(Layout.numbered(columns.length - 1), columns, new long[rows.size()]);
    }

    private static void centre(double[] values, int[] codes, double[] weights) {
        double[] sums = new double[Arrays.stream(codes).max().orElse(0) + 1];
        double[] totals = new double[sums.length];
        for (int i = 0; i < values.length; i++) {
            sums[codes[i]] += weights[i] * values[i];
            totals[codes[i]] += weights[i];
        }
        Arrays.setAll(values, i -> values[i] - sums[codes[i]] / totals[codes[i]]);
    }

    /** Returns a code for each value, equal where the values are. */
    public static int[] codes(double[] values) {
        double[] distinct = Arrays.stream(values).sorted().distinct().toArray();
        return Arrays.stream(values)
                .mapToInt(value -> Arrays.binarySearch(distinct, value))
                .toArray();
    }

    /** Returns the precisions under a log variance with this slope in a column's normal scores. */
    public static double[] precisions(double[] column, double slope) {
        double[] ranks = new NaturalRanking().rank(column);
        NormalDistribution normal = NormalDistribution.of(0, 1);
        return Arrays.stream(ranks)
                .map(rank -> Math.exp(-slope * normal.inverseCumulativeProbability((rank - 0.5) / ranks.length)))
                .toArray();
    }
}
