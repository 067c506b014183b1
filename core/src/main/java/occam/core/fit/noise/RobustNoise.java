package occam.core.fit.noise;

import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.OptionalDouble;
import java.util.stream.IntStream;
import occam.core.InvalidInputException;
import occam.core.Saved;
import occam.core.predict.LinearPredictor;
import occam.core.predict.NewRow;
import occam.core.predict.NoiseForecast;
import occam.core.predict.NoiseLaw;
import occam.core.probability.StudentT;

/**
 * Student-t noise: row i has precision βλᵢ with λᵢ ~ Gamma(ν/2, ν/2). The evidence is the variational bound in which λᵢ
 * has a gamma posterior of shape (ν + 1)/2 and mean wᵢ. θ holds every log wᵢ, then log ν.
 */
public final class RobustNoise extends DiagonalNoise {

    /** Above 2, a forecast has a finite standard deviation. */
    private static final double LEAST_NU = 2.1;

    /** The noise is then normal for all that a million rows can tell. */
    private static final double MOST_NU = 1e4;

    /** An outlier 10³⁰ scales away still has a weight that can be squared. */
    private static final double LEAST_LOG_WEIGHT = -140;

    private static final int SCALE_STEPS = 4;
    private static final double OUTLYING = Math.log(0.25);

    private final OptionalDouble fixedNu;
    private final int rows;

    public RobustNoise(NoiseSetting setting) {
        super(setting.data());
        rows = data.size();
        fixedNu = setting.fixed("nu");
        if (fixedNu.orElse(LEAST_NU) <= 2) {
            throw new InvalidInputException(
                    "--fix nu must be above 2, so that forecasts have a standard deviation, not %s.",
                    fixedNu.getAsDouble());
        }
    }

    private double nu(double[] theta) {
        return fixedNu.orElse(Math.max(LEAST_NU, Math.min(MOST_NU, Math.exp(theta[rows]))));
    }

    @Override
    public double[] start() {
        double[] theta = new double[rows + 1];
        theta[rows] = Math.log(fixedNu.orElse(MOST_NU));
        return theta;
    }

    /** With ν fixed the row precisions must still be found, though nothing is charged for them. */
    @Override
    public boolean searches() {
        return true;
    }

    @Override
    public int freeParameters() {
        return fixedNu.isPresent() ? 0 : 1;
    }

    @Override
    double[] logWeights(double[] theta) {
        return Arrays.copyOf(theta, rows);
    }

    /** Returns Σ ½ (E log λᵢ − log wᵢ) − KL(posterior of λᵢ ‖ prior), in a form that does not cancel for large ν. */
    @Override
    public double correction(double[] theta) {
        double nu = nu(theta);
        double each = logPeak(nu) + (Math.log(2 * Math.PI) + 1 - (nu + 1) * Math.log1p(1 / nu)) / 2;
        double sum = 0;
        for (int i = 0; i < rows; i++) {
            sum += theta[i] - Math.expm1(theta[i]);
        }
        return rows * each + nu * sum / 2;
    }

    /** With each wᵢ at its best, (ν + 1)/(ν + βeᵢ), the bound is the Student-t likelihood of the √eᵢ. */
    @Override
    double[] update(double[] theta, double[] squares, double beta, boolean betaFree) {
        double nu = fixedNu.orElseGet(() -> bestNu(squares, beta));
        double scale = beta;
        for (int step = 0; betaFree && step < SCALE_STEPS; step++) {
            double sum = 0;
            for (double square : squares) {
                sum += (nu + 1) * square / (nu + scale * square);
            }
            scale = sum > 0 ? rows / sum : scale;
        }
        double[] next = new double[rows + 1];
        for (int i = 0; i < rows; i++) {
            next[i] = -Math.log1p((scale * squares[i] - 1) / (nu + 1));
        }
        next[rows] = Math.log(nu);
        return next;
    }

    private static double bestNu(double[] squares, double beta) {
        double[] grid = {Math.log(LEAST_NU), Math.log(5), Math.log(50), Math.log(MOST_NU)};
        return Math.exp(LineSearch.maximise(log -> logLikelihood(squares, beta, Math.exp(log)), grid, Integer.MAX_VALUE)
                .point());
    }

    private static double logLikelihood(double[] squares, double beta, double nu) {
        double sum = 0;
        for (double square : squares) {
            sum += Math.log(1 + beta / nu * square);
        }
        return squares.length * logPeak(nu) - (nu + 1) * sum / 2;
    }

    private static double logPeak(double nu) {
        return new StudentT(0, 1, nu).logDensity(0);
    }

    @Override
    double[] bounded(double[] theta) {
        theta[rows] = Math.log(nu(theta));
        double heaviest = Math.log1p(1 / nu(theta));
        for (int i = 0; i < rows; i++) {
            theta[i] = Math.max(LEAST_LOG_WEIGHT, Math.min(heaviest, theta[i]));
        }
        return theta;
    }

    @Override
    public Map<String, Double> describe(double[] theta, double beta) {
        return Map.of("nu", nu(theta));
    }

    @Override
    public List<Long> outliers(double[] theta) {
        return IntStream.range(0, rows)
                .filter(i -> theta[i] < OUTLYING)
                .boxed()
                .sorted(Comparator.comparingDouble(i -> theta[i]))
                .map(i -> data.sourceRow(i) + 1)
                .toList();
    }

    @Override
    public NoiseLaw law(double[] theta, int[] columns, LinearPredictor leading) {
        return new HeavyTailed(nu(theta));
    }

    /**
     * Student-t noise.
     *
     * @param degreesOfFreedom ν
     */
    @Saved("robust")
    public record HeavyTailed(
            @Saved.Positive(orInfinite = true) double degreesOfFreedom) implements NoiseLaw {
        @Override
        public NoiseForecast forecast(NewRow row) {
            return new NoiseForecast(1, degreesOfFreedom, 0, column -> 0, 0);
        }
    }
}
