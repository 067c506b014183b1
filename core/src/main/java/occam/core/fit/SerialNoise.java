package occam.core.fit;

import java.util.List;
import java.util.Map;
import java.util.OptionalDouble;
import occam.core.Execution;
import occam.core.InvalidInputException;
import occam.core.data.Dataset;
import occam.core.predict.NoiseLaw;
import occam.core.stats.ColumnProducts.Shape;
import occam.core.stats.CrossProducts;

/**
 * AR(1) noise of variance 1/β in row order, with θ = atanh ρ. A row that was dropped from the table leaves a gap, over
 * which the correlation keeps decaying.
 */
final class SerialNoise implements NoiseForm {
    /** ρ = 0.999 998, which even a million rows cannot tell from a random walk. */
    private static final double LIMIT = 7;

    private static final double[] GRID = {-LIMIT, -1.5, -0.5, 0, 0.5, 1.2, 2.2, 4, LIMIT};

    private final Dataset data;
    private final OptionalDouble fixedRho;

    SerialNoise(Dataset data, Values fixed) {
        this.data = data;
        fixedRho = fixed.get("rho");
        if (Math.abs(fixedRho.orElse(0)) >= 1) {
            throw new InvalidInputException(
                    "--fix rho must be above -1 and below 1 for ar1 noise, not %s.", fixedRho.getAsDouble());
        }
    }

    private double rho(double[] theta) {
        return fixedRho.orElse(Math.tanh(theta[0]));
    }

    @Override
    public double[] start() {
        return new double[1];
    }

    @Override
    public int freeParameters() {
        return fixedRho.isPresent() ? 0 : 1;
    }

    /** Each row becomes its innovation (vᵢ − φvᵢ₋₁)/√(1 − φ²), with φ the correlation with the row before. */
    @Override
    public CrossProducts products(double[] theta, int[] columns, Execution execution) {
        double rho = rho(theta);
        double[] carried = new double[data.size()];
        double[] scales = new double[data.size()];
        double usualLog = Math.log((1 - rho) * (1 + rho));
        double logDeterminant = 0;
        for (int i = 1; i < carried.length; i++) {
            long gap = data.sourceRow(i) - data.sourceRow(i - 1);
            carried[i] = gap > 1 ? Math.pow(rho, (double) gap) : rho;
            double fresh = (1 - carried[i]) * (1 + carried[i]);
            scales[i] = 1 / Math.sqrt(fresh);
            logDeterminant -= gap > 1 ? Math.log(fresh) - usualLog : 0;
        }
        logDeterminant -= (carried.length - 1) * usualLog;
        Shape shape = new Shape(logDeterminant, v -> {
            for (int i = v.length - 1; i > 0; i--) {
                v[i] = (v[i] - carried[i] * v[i - 1]) * scales[i];
            }
            return v;
        });
        return Whitening.products(data, columns, shape, execution);
    }

    @Override
    public boolean maximise(Climb climb) {
        return LineSearch.climb(climb, GRID);
    }

    @Override
    public Map<String, Double> describe(double[] theta, double beta) {
        return Map.of("rho", rho(theta));
    }

    @Override
    public NoiseLaw law(double[] theta, int[] columns) {
        return new NoiseLaw.Serial(
                rho(theta), NoiseForm.seen(data, columns, 1, (i, column) -> data.column(column)[data.size() - 1]));
    }

    @Override
    public List<String> warnings(double[] theta) {
        if (Math.abs(theta[0]) < LIMIT - 0.5) {
            return List.of();
        }
        return List.of(
                theta[0] > 0
                        ? "The noise cannot be told from a random walk, so rho is at its limit and the intercept and the"
                                + " noise precision are unidentified. Slopes and forecasts still hold."
                        : "The noise alternates exactly from row to row, so rho is at its limit.");
    }
}
