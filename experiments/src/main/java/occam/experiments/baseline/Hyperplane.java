package occam.experiments.baseline;

import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import occam.core.data.Dataset;
import occam.core.linalg.Dense;
import occam.core.linalg.Vector;
import occam.core.predict.NewRow;
import occam.core.predict.Predictor;
import occam.core.probability.Distribution;
import occam.core.probability.StudentT;

/** The point prediction level + Σ wⱼ (xⱼ − centreⱼ) over some of the columns. */
record Hyperplane(List<Integer> columns, Vector centre, double level, Vector weights) {
    double meanSquaredError(Dataset data) {
        double[] errors = at(data);
        Dense.addScaled(errors, -1, data.target(), errors.length);
        return Dense.squares(errors) / errors.length;
    }

    /** Returns its value for each row. */
    double[] at(Dataset data) {
        double[] values = new double[data.size()];
        Arrays.fill(values, level);
        for (int k = 0; k < columns.size(); k++) {
            double[] x = data.column(columns.get(k));
            double weight = weights.get(k);
            double middle = centre.get(k);
            for (int i = 0; i < values.length; i++) {
                values[i] += weight * (x[i] - middle);
            }
        }
        return values;
    }

    /** Subtracts a line that has the same centre for any column that both use. */
    Hyperplane minus(Hyperplane other) {
        Map<Integer, Double> centres = new TreeMap<>();
        Map<Integer, Double> differences = new TreeMap<>();
        for (int sign : new int[] {1, -1}) {
            Hyperplane line = sign > 0 ? this : other;
            for (int k = 0; k < line.columns.size(); k++) {
                centres.put(line.columns.get(k), line.centre.get(k));
                differences.merge(line.columns.get(k), sign * line.weights.get(k), Double::sum);
            }
        }
        return new Hyperplane(
                List.copyOf(centres.keySet()),
                Vector.of(centres.values().stream().mapToDouble(x -> x).toArray()),
                level - other.level,
                Vector.of(differences.values().stream().mapToDouble(x -> x).toArray()));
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
