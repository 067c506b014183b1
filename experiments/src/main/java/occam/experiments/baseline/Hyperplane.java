package occam.experiments.baseline;

import java.util.Arrays;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import occam.core.data.Dataset;
import occam.core.linalg.Dense;
import occam.core.linalg.Vector;
import occam.core.predict.CompactPosterior;
import occam.core.predict.LinearPredictor;
import occam.core.predict.NewRow;
import occam.core.predict.Predictor;
import occam.core.probability.Distribution;
import occam.core.probability.StudentT;

/** The point prediction level + Σ wⱼ (xⱼ − centreⱼ), with a centre and a weight for every feature. */
@SuppressWarnings("ArrayRecordComponent") // never compared
record Hyperplane(double[] centre, double level, double[] weights) {
    double meanSquaredError(Dataset data) {
        return Dense.squares(Dense.minus(at(data), data.target())) / data.size();
    }

    /** Returns its value for each row. */
    double[] at(Dataset data) {
        double[] values = Dense.tabulate(data.size(), i -> level);
        for (int j : used()) {
            double[] x = data.column(j);
            for (int i = 0; i < values.length; i++) {
                values[i] += weights[j] * (x[i] - centre[j]);
            }
        }
        return values;
    }

    /** Subtracts a line with the same centre. */
    Hyperplane minus(Hyperplane other) {
        return new Hyperplane(centre, level - other.level, Dense.minus(weights, other.weights));
    }

    /** Returns it as a posterior with no spread. */
    LinearPredictor certain() {
        int[] used = used();
        Vector mean = Vector.tabulate(used.length + 1, k -> k == 0 ? level : weights[used[k - 1]]);
        Vector none = Vector.of(new double[mean.size()]);
        List<Integer> columns = Arrays.stream(used).boxed().toList();
        return new CompactPosterior(
                columns,
                Vector.of(Dense.picked(centre, used)),
                mean,
                none,
                none,
                List.of(),
                1,
                Double.POSITIVE_INFINITY);
    }

    private int[] used() {
        return IntStream.range(0, weights.length).filter(j -> weights[j] != 0).toArray();
    }

    /** A line whose errors are normal with a known sd. It is no posterior, since its weights have no intervals. */
    record WithNoise(LinearPredictor line, double sd) implements Predictor {
        @Override
        public Set<Integer> usedColumns() {
            return line.usedColumns();
        }

        @Override
        public Distribution predict(NewRow row) {
            return StudentT.normal(line.predict(row).mean(), sd);
        }
    }
}
