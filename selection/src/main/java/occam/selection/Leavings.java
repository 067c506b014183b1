package occam.selection;

import java.util.Arrays;
import java.util.List;
import occam.core.linalg.Dense;
import occam.core.linalg.Rounding;
import occam.core.table.SparseTable;

/**
 * What a model leaves of a table's rows, by their places. A row that it did not use has zeros.
 *
 * @param residuals for each output, in units of each row's sd
 * @param roots for each output, the roots of the rows' precisions
 * @param size how many features the model has
 * @param classes whether the target is classes
 */
public record Leavings(List<double[]> residuals, List<double[]> roots, int size, boolean classes) {
    /** Returns what the mean alone leaves of some numbers. */
    public static Leavings ofMean(double[] target, boolean classes) {
        double mean = Arrays.stream(target).filter(Double::isFinite).average().orElse(0);
        double[] left = Arrays.stream(target)
                .map(y -> Double.isFinite(y) ? y - mean : 0)
                .toArray();
        Dense.scale(left, Math.sqrt(left.length / (Dense.squares(left) + Double.MIN_NORMAL)));
        return new Leavings(
                List.of(left),
                List.of(Arrays.stream(target)
                        .map(y -> Double.isFinite(y) ? 1 : 0)
                        .toArray()),
                0,
                classes);
    }

    /**
     * Returns, by column, about the log likelihood that it would add: half the score statistic of its values or of their being there, whichever is more. A
     * class's residual is huge where it was unlikely, so a column gains at most what its rows have to give. One with a gap gets infinity.
     */
    public double[] gains(SparseTable table) {
        double[] gains = new double[table.columns().size()];
        for (int c = 0; c < residuals.size(); c++) {
            // By column: Σ x r, Σ w x and Σ w x² for its values, the first two for its presence, and its rows' loss.
            double[] sums = new double[6 * gains.length];
            double total = 0;
            for (int i = 0; i < table.rows().size(); i++) {
                SparseTable.Row row = table.rows().get(i);
                double weight = roots.get(c)[i] * roots.get(c)[i];
                double score = roots.get(c)[i] * residuals.get(c)[i];
                double loss =
                        classes ? Math.log1p(residuals.get(c)[i] * residuals.get(c)[i]) : Double.POSITIVE_INFINITY;
                total += weight;
                for (int a = 0; a < row.places().length; a++) {
                    int at = 6 * row.places()[a];
                    double x = row.values()[a];
                    sums[at] += x * score;
                    sums[at + 1] += x * weight;
                    sums[at + 2] += x * x * weight;
                    sums[at + 3] += score;
                    sums[at + 4] += weight;
                    sums[at + 5] += loss;
                }
            }
            for (int j = 0, at = 0; j < gains.length; j++, at += 6) {
                double most = Math.max(
                        gain(sums[at], sums[at + 1], sums[at + 2], total),
                        gain(sums[at + 3], sums[at + 4], sums[at + 4], total));
                gains[j] = Double.isNaN(sums[at])
                        ? Double.POSITIVE_INFINITY
                        : Math.max(gains[j], Math.min(most, sums[at + 5]));
            }
        }
        return gains;
    }

    private static double gain(double score, double sum, double squares, double total) {
        double spread = squares - sum * sum / total;
        return spread > Rounding.PRODUCTS * squares ? score * score / spread / 2 : 0;
    }
}
