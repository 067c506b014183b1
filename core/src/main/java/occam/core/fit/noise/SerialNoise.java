package occam.core.fit.noise;

import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.IntToDoubleFunction;
import java.util.stream.IntStream;
import occam.core.Execution;
import occam.core.InvalidInputException;
import occam.core.Saved;
import occam.core.data.Dataset;
import occam.core.data.Role;
import occam.core.linalg.Dense;
import occam.core.predict.LinearPredictor;
import occam.core.predict.NewRow;
import occam.core.predict.NoiseForecast;
import occam.core.predict.NoiseLaw;
import occam.core.predict.SeenRows;
import occam.core.stats.ColumnProducts.Shape;
import occam.core.stats.CrossProducts;

/**
 * Autoregressive noise of variance 1/β in row order, in time or, as part of a panel, in time within units. θ is atanh of ρ and of any second lag's partial correlation. A row that was dropped from the table leaves a gap, over
 * which the correlation keeps decaying.
 */
public final class SerialNoise implements NoiseForm {

    static final List<String> NAMES = List.of("rho", "partial");
    private static final double[] INNER_GRID = {-1.5, -0.5, 0, 0.5, 1.2, 2.2, 3.5};

    final Succession succession;
    private final Dataset data;
    private final boolean inRowOrder;

    /** By lag, NaN where the evidence chooses. */
    private final double[] fixed;

    /** The rows after the first, by how far each lies from the row before it. */
    private final List<Step> steps;

    private final ProductParts.Cache parts = new ProductParts.Cache();

    @SuppressWarnings("ArrayRecordComponent")
    private record Step(long length, int[] rows) {}

    public SerialNoise(NoiseSetting setting) {
        data = setting.data();
        inRowOrder = setting.columns().isEmpty();
        succession = new Succession(
                data, setting.columns(), setting.depth(), data.layout().roles().contains(Role.number(JointNoise.ROW)));
        fixed = Dense.tabulate(setting.depth(), j -> setting.fixed(NAMES.get(j)).orElse(Double.NaN));
        for (int j = 0; j < fixed.length; j++) {
            if (Math.abs(fixed[j]) >= 1) {
                throw new InvalidInputException(
                        "--fix %s must be above -1 and below 1 for ar1 noise, not %s.", NAMES.get(j), fixed[j]);
            }
        }
        if (fixed[0] < 0 && !succession.isRegular()) {
            throw new InvalidInputException("--fix rho cannot be negative when the times are not whole steps apart.");
        }
        steps = inRowOrder
                ? Groups.sorted(succession.lags).members().stream()
                        .filter(rows -> rows[0] > 0)
                        .map(rows -> new Step((long) succession.lags[rows[0]], rows))
                        .toList()
                : List.of();
    }

    double[] correlations(double[] theta) {
        return Dense.tabulate(fixed.length, j -> Double.isNaN(fixed[j]) ? Math.tanh(theta[j]) : fixed[j]);
    }

    Autoregression series(double[] theta) {
        return Autoregression.of(correlations(theta));
    }

    @Override
    public double[] start() {
        return new double[fixed.length];
    }

    @Override
    public int freeParameters() {
        return succession.hasLags()
                ? (int) Arrays.stream(fixed).filter(Double::isNaN).count()
                : 0;
    }

    /**
     * Each row becomes its innovation (vᵢ − φvᵢ₋₁)/√(1 − φ²), with φ the correlation with the row before. Their squares sum
     * to ½ (v₁² + vₘ²) + ¼ Σ (c (vᵢ + vᵢ₋₁)² + (vᵢ − vᵢ₋₁)²/c) for c = (1 − φ)/(1 + φ), in which nothing cancels.
     */
    @Override
    public CrossProducts products(double[] theta, int[] columns, Execution execution) {
        if (!inRowOrder || !ProductParts.suit(data, columns, 2 * steps.size() + 1)) {
            return Whitening.products(data, columns, shape(theta), execution);
        }
        double[] carried = steps.stream()
                .mapToDouble(step -> series(theta).correlation((double) step.length))
                .toArray();
        double logDeterminant = IntStream.range(0, carried.length)
                .mapToDouble(s -> -steps.get(s).rows.length * (Math.log1p(-carried[s]) + Math.log1p(carried[s])))
                .sum();

        double[] factors = new double[2 * carried.length + 1];
        factors[0] = 0.5;
        for (int s = 0; s < carried.length; s++) {
            factors[2 * s + 1] = (1 - carried[s]) / (1 + carried[s]) / 4;
            factors[2 * s + 2] = (1 + carried[s]) / (1 - carried[s]) / 4;
        }
        return parts.get(columns, () -> gather(columns, execution)).combine(t -> factors[t], logDeterminant);
    }

    @Override
    public Shape shape(double[] theta) {
        double[][] filter = succession.filter(series(theta));
        return new Shape(2 * Dense.logProduct(filter[0]), values -> {
            double[] fresh = new double[values.length];
            for (int lag = 0; lag < filter.length; lag++) {
                int[] rows = succession.read[lag];
                for (int i = 0; i < fresh.length; i++) {
                    fresh[i] += filter[lag][i] * values[rows[i]];
                }
            }
            return fresh;
        });
    }

    private ProductParts gather(int[] columns, Execution execution) {
        ProductParts made = new ProductParts(data, columns, execution);
        made.add(2, 1, j -> end -> made.centred(j).applyAsDouble(end * (data.size() - 1)));
        for (Step step : steps) {
            for (int sign : new int[] {1, -1}) {
                made.add(step.rows.length, 1 + sign, j -> {
                    IntToDoubleFunction v = made.centred(j);
                    return i -> v.applyAsDouble(step.rows[i]) + sign * v.applyAsDouble(step.rows[i] - 1);
                });
            }
        }
        return made;
    }

    @Override
    public List<double[]> grids() {
        return IntStream.range(0, fixed.length)
                .mapToObj(j -> Double.isNaN(fixed[j]) && succession.hasLags()
                        ? LineSearch.between(
                                j > 0 || succession.isRegular() ? -succession.limit(j + 1) : 0,
                                INNER_GRID,
                                succession.limit(j + 1))
                        : new double[0])
                .toList();
    }

    /** Each correlation is uniform. */
    @Override
    public double logPrior(double[] theta) {
        return -2 * Arrays.stream(theta).map(each -> Math.log(Math.cosh(each))).sum();
    }

    @Override
    public Map<String, Double> describe(double[] theta, double beta) {
        return succession.hasLags() ? named(correlations(theta)) : Map.of();
    }

    static Map<String, Double> named(double[] correlations) {
        Map<String, Double> named = new LinkedHashMap<>();
        IntStream.range(0, correlations.length).forEach(j -> named.put(NAMES.get(j), correlations[j]));
        return named;
    }

    @Override
    public NoiseLaw law(double[] theta, int[] columns, LinearPredictor leading) {
        return new Serial(
                series(theta).rho(),
                NoiseForm.seen(
                        data,
                        columns,
                        1,
                        (i, column) -> data.column(column)[succession.anchors(false)[0]]));
    }

    @Override
    public List<String> warnings(double[] theta) {
        if (!succession.hasLags()) {
            return List.of(
                    "Every unit has one row, so rho is unidentified. Check which column --noise panel names first.");
        }
        if (inRowOrder && RowOrder.followsTarget(data)) {
            return List.of(
                    "The rows seem to be sorted by the target, which ar1 noise mistakes for correlation. Unless this is their order in time, sort them by time or use another --noise.");
        }
        if (Math.abs(theta[0]) < succession.limit(1) - 0.5) {
            return theta.length > 1 && Math.abs(theta[1]) >= succession.limit(2) - 0.5
                    ? List.of("The two rows before each one fix its noise almost exactly, so partial is at its limit.")
                    : List.of();
        }
        return List.of(
                theta[0] > 0
                        ? "The noise cannot be told from a random walk, so rho is at its limit and the intercept and the"
                                + " noise precision are unidentified. Slopes and forecasts still hold."
                        : "The noise alternates exactly from row to row, so rho is at its limit.");
    }

    /**
     * AR(1) noise. New rows continue the series.
     *
     * @param rho the correlation of neighbours
     * @param seen the last row seen
     */
    @Saved("ar1")
    public record Serial(@Saved.Share(signed = true) double rho, SeenRows seen) implements NoiseLaw {
        /** Checks that there is one row. */
        public Serial {
            seen.requireRows(1);
        }

        @Override
        public NoiseForecast forecast(NewRow row) {
            double correlation = Math.pow(rho, row.position() + 1.0);
            return seen.carry(0, correlation, 1 - correlation * correlation);
        }
    }
}
