package occam.core.fit.noise;

import java.util.Arrays;
import java.util.OptionalDouble;
import occam.core.InvalidInputException;
import occam.core.Words;
import occam.core.data.Dataset;
import occam.core.predict.LinearPredictor;
import occam.core.predict.NoiseLaw;

/** Known positive weights, as part of a joint form. */
public final class RowWeights extends DiagonalNoise {
    private final double[] logs;
    private final NoiseLaw law;

    /** A typical row's variance, if the variances themselves are given. */
    final OptionalDouble typical;

    private RowWeights(Dataset data, double[] logs, NoiseLaw law, OptionalDouble typical) {
        super(data);
        this.logs = logs;
        this.law = law;
        this.typical = typical;
    }

    /** Returns the form {@code weights:COL}. */
    public static RowWeights ofWeights(NoiseSetting setting) {
        Dataset data = setting.data();
        String column = setting.columns().get(0);
        double mean = Arrays.stream(data.role(column)).average().orElseThrow();
        double[] logs = Arrays.stream(data.role(column))
                .map(weight -> Math.log(weight / mean))
                .toArray();
        return new RowWeights(
                data, logs, new KnownNoise.Weighted(data.layout().role(column), mean), OptionalDouble.empty());
    }

    /** Returns the form {@code known:COL}. */
    public static RowWeights ofVariances(NoiseSetting setting) {
        Dataset data = setting.data();
        String column = setting.columns().get(0);
        double[] variances = data.role(column);
        for (int i = 0; i < variances.length; i++) {
            if (!(variances[i] > 0)) {
                throw new InvalidInputException(
                        "Column \"%s\", data row %d: a variance must be positive, not %s. Correct it or remove the row.",
                        column, data.sourceRow(i) + 1, Words.spelling(variances[i]));
            }
        }
        double[] logs =
                Arrays.stream(variances).map(variance -> -Math.log(variance)).toArray();
        OptionalDouble typical = Arrays.stream(variances).average();
        return new RowWeights(
                data, logs, new KnownNoise.Variances(data.layout().role(column), typical.orElseThrow()), typical);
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
