package occam.core.fit.noise;

import java.util.Arrays;
import occam.core.predict.LinearPredictor;
import occam.core.predict.NoiseLaw;

/** Known positive weights, as part of a joint form. */
final class RowWeights extends DiagonalNoise {
    private final double[] logs;
    private final KnownNoise.Weighted law;

    RowWeights(NoiseSetting setting) {
        super(setting.data());
        double[] weights = data.role(setting.columns().get(0));
        double mean = Arrays.stream(weights).average().orElseThrow();
        logs = Arrays.stream(weights).map(weight -> Math.log(weight / mean)).toArray();
        law = new KnownNoise.Weighted(data.layout().role(setting.columns().get(0)), mean);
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
