package occam.experiments.baseline;

import java.util.Arrays;
import java.util.List;
import java.util.Set;
import occam.core.data.Dataset;
import occam.core.linalg.Vector;
import occam.core.predict.NewRow;
import occam.core.predict.Predictor;
import occam.core.probability.Distribution;
import occam.core.probability.StudentT;

/** The point prediction level + Σ wⱼ (xⱼ − centreⱼ) over some of the columns. */
record Hyperplane(List<Integer> columns, Vector centre, double level, Vector weights) {
    double meanSquaredError(Dataset data) {
        double[] errors = Arrays.stream(data.target()).map(y -> y - level).toArray();
        for (int k = 0; k < columns.size(); k++) {
            double[] x = data.column(columns.get(k));
            double weight = weights.get(k);
            double middle = centre.get(k);
            for (int i = 0; i < errors.length; i++) {
                errors[i] -= weight * (x[i] - middle);
            }
        }
        return Vector.dot(errors, errors, errors.length) / errors.length;
    }

    /** A line whose errors are normal with a known sd. */
    record WithNoise(Hyperplane line, double sd) implements Predictor {
        @Override
        public Set<Integer> usedColumns() {
            return Set.copyOf(line.columns);
        }

        @Override
        public Distribution predict(NewRow row) {
            double mean = line.level;
            for (int k = 0; k < line.columns.size(); k++) {
                mean += line.weights.get(k) * (row.feature(line.columns.get(k)) - line.centre.get(k));
            }
            return StudentT.normal(mean, sd);
        }
    }
}
