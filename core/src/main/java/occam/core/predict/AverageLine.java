package occam.core.predict;

import java.io.Serializable;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.function.IntToDoubleFunction;
import occam.core.linalg.Vector;
import occam.core.probability.Mixture;

/**
 * The mean forecast of pooled regressions, which is itself a line: level + Σ slopeⱼ (xⱼ − centreⱼ). It costs one product
 * a feature, however many models are pooled.
 */
public final class AverageLine implements Serializable {
    private static final long serialVersionUID = 1L;

    private final int[] columns;
    private final double[] centres;
    private final double[] slopes;
    private final double level;

    AverageLine(Vector weights, List<LinearPredictor> models) {
        Vector shares = Mixture.shares(weights, models.size());
        this.columns = models.stream()
                .flatMap(model -> model.columns().stream())
                .mapToInt(Integer::intValue)
                .distinct()
                .sorted()
                .toArray();
        this.centres = new double[columns.length];
        this.slopes = new double[columns.length];
        for (LinearPredictor model : models) {
            for (int j = 0; j < model.columns().size(); j++) {
                centres[Arrays.binarySearch(columns, model.columns().get(j))] =
                        model.centre().get(j);
            }
        }
        double sum = 0;
        for (int m = 0; m < models.size(); m++) {
            LinearPredictor model = models.get(m);
            sum += shares.get(m) * model.mean().get(0);
            for (int j = 0; j < model.columns().size(); j++) {
                int at = Arrays.binarySearch(columns, model.columns().get(j));
                double slope = shares.get(m) * model.mean().get(j + 1);
                slopes[at] += slope;
                sum += slope * (centres[at] - model.centre().get(j));
            }
        }
        this.level = sum;
    }

    /** Returns the predictor's line, unless blocks or correlated noise make its mean something else. */
    public static Optional<AverageLine> of(Predictor predictor) {
        return predictor.meanLine();
    }

    /** Returns the feature columns that any of the models uses, in increasing order. */
    public int[] columns() {
        return columns.clone();
    }

    /** Returns a feature column's averaged coefficient. */
    public double slope(int column) {
        int at = Arrays.binarySearch(columns, column);
        return at < 0 ? 0 : slopes[at];
    }

    /** Returns the value about which a feature column is taken, which keeps the digits of one that is far from zero. */
    public double centre(int column) {
        int at = Arrays.binarySearch(columns, column);
        return at < 0 ? 0 : centres[at];
    }

    /** Returns the mean forecast where every feature is zero. */
    public double intercept() {
        return at(column -> 0);
    }

    /** Returns the mean forecast for a row, given its value in each feature column. */
    public double at(IntToDoubleFunction feature) {
        double mean = level;
        for (int j = 0; j < columns.length; j++) {
            mean += slopes[j] * (feature.applyAsDouble(columns[j]) - centres[j]);
        }
        return mean;
    }
}
