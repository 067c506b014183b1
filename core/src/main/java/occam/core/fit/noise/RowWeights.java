package occam.core.fit.noise;

import java.util.Arrays;
import java.util.OptionalDouble;
import occam.core.InvalidInputException;
import occam.core.Words;
import occam.core.data.Dataset;
import occam.core.predict.LinearPredictor;
import occam.core.predict.NoiseLaw;

/** Known positive weights, as part of a joint form. */
final class RowWeights extends DiagonalNoise {
    private final double[] logs;
    private final NoiseLaw law;

    /** A typical row's variance, if the variances themselves are given. */
    final OptionalDouble typical;

    RowWeights(NoiseSetting setting) {
        super(setting.data());
        typical = OptionalDouble.empty();
        double[] weights = data.role(setting.columns().get(0));
        double mean = Arrays.stream(weights).average().orElseThrow();
        logs = Arrays.stream(weights).map(weight -> Math.log(weight / mean)).toArray();
        law = new KnownNoise.Weighted(data.layout().role(setting.columns().get(0)), mean);
    }

    private RowWeights(Dataset data, String column) {
        super(data);
        double[] variances = data.role(column);
        for (int i = 0; i < variances.length; i++) {
            if (!(variances[i] > 0)) {
                throw new InvalidInputException(
                        "Column \"%s\", data row %d: a variance must be positive, not %s. Correct it or remove the row.",
                        column, data.sourceRow(i) + 1, Words.spelling(variances[i]));
            }
        }
        logs = Arrays.stream(variances).map(variance -> -Math.log(variance)).toArray();
        typical = Arrays.stream(variances).average();
        law = new KnownNoise.Variances(data.layout().role(column), typical.orElseThrow());
    }

    static RowWeights ofVariances(NoiseSetting setting) {
        return new RowWeights(setting.data(), setting.columns().get(0));
    }

    @Override
    double[] logWeights(double[] theta) {
        return logs;
    }

    @Override
    double[] update(double[] theta, double[] squares, double beta, boolean betaFree) {
        return theta;
    }

    @Override
    double[] bounded(double[] theta) {
        return theta;
    }

    @Override
    public NoiseLaw law(double[] theta, int[] columns, LinearPredictor leading) {
        return law;
    }
}
