package occam.core.fit.noise;

import java.util.Arrays;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalDouble;
import java.util.WeakHashMap;
import java.util.function.BiConsumer;
import java.util.function.IntToDoubleFunction;
import java.util.stream.IntStream;
import occam.core.Execution;
import occam.core.InvalidInputException;
import occam.core.Require;
import occam.core.Saved;
import occam.core.Words;
import occam.core.data.Dataset;
import occam.core.linalg.Cholesky;
import occam.core.linalg.Dense;
import occam.core.linalg.Matrix;
import occam.core.linalg.Vector;
import occam.core.predict.LinearPredictor;
import occam.core.predict.NewRow;
import occam.core.predict.NoiseForecast;
import occam.core.predict.NoiseLaw;
import occam.core.predict.SeenRows;
import occam.core.stats.ColumnProducts.Shape;
import occam.core.stats.CrossProducts;
import org.apache.commons.math3.optim.SimpleBounds;

/**
 * Noise of variance 1/β with correlation (1 − nugget) exp(−distance / range). θ holds the log of the range over the
 * widest distance, and an s with nugget/(1 − nugget) = sinh² s. Past the widest distance those odds fall as the range
 * grows, since the data then determine only their product.
 */
public final class KernelNoise implements NoiseForm {

    /** Keeps the matrix positive definite when rows share a place. */
    private static final double LEAST_NUGGET = 1e-10;

    private static final double LONGEST = Math.log(100);
    private static final double ROUGHEST = 8;
    private static final int RANGES_TRIED = 6;

    private final Dataset data;
    private final List<Integer> roles;
    private final Matrix places;
    private final OptionalDouble fixedRange;
    private final OptionalDouble fixedNugget;
    private final double widest;
    private final double shortest;

    public KernelNoise(NoiseSetting setting) {
        data = setting.data();
        roles = setting.columns().stream().map(data.layout()::role).distinct().toList();
        int first = data.layout().width() + 1;
        places = Matrix.tabulate(data.size(), roles.size(), (i, c) -> data.column(first + roles.get(c))[i]);
        fixedRange = setting.fixed("range");
        fixedNugget = setting.fixed("nugget");
        Require.positive("--fix range", fixedRange.orElse(1));
        if (fixedNugget.orElse(0) < 0 || fixedNugget.orElse(0) > 1) {
            throw new InvalidInputException("--fix nugget must be from 0 to 1, not %s.", fixedNugget.getAsDouble());
        }
        double farthest = 0;
        double neighbours = 0;
        for (int i = 0; i < data.size(); i++) {
            int from = i;
            double nearest = Double.POSITIVE_INFINITY;
            for (int j = 0; j < data.size(); j++) {
                double distance = KernelLaw.distance(places, j, c -> places.get(from, c));
                farthest = Math.max(farthest, distance);
                nearest = distance > 0 ? Math.min(nearest, distance) : nearest;
            }
            neighbours += Math.log(nearest) / data.size();
        }
        if (!(farthest > 0)) {
            throw new InvalidInputException(
                    "Every row has the same %s, so there are no distances for --noise kernel. Choose other columns.",
                    Words.quoted(setting.columns()));
        }
        widest = farthest;
        shortest = neighbours - Math.log(20 * farthest);
    }

    private double range(double[] theta) {
        return fixedRange.orElse(widest * Math.exp(theta[0]));
    }

    private double nugget(double[] theta) {
        double odds = Math.pow(Math.sinh(theta[1]), 2) * Math.min(1, widest / range(theta));
        return fixedNugget.orElse((LEAST_NUGGET + odds) / (1 + odds));
    }

    @Override
    public double[] start() {
        return new double[] {shortest, ROUGHEST};
    }

    @Override
    public int freeParameters() {
        return (fixedRange.isPresent() ? 0 : 1) + (fixedNugget.isPresent() ? 0 : 1);
    }

    @Override
    public CrossProducts products(double[] theta, int[] columns, Execution execution) {
        return Whitening.products(data, columns, shape(theta), execution);
    }

    @Override
    public Shape shape(double[] theta) {
        Cholesky factor = KernelLaw.factor(places, range(theta), nugget(theta));
        return new Shape(-factor.logDeterminant(), factor::solveLower);
    }

    @Override
    public List<double[]> grids() {
        return List.of(
                fixedRange.isPresent() ? new double[0] : LineSearch.grid(shortest, LONGEST, RANGES_TRIED),
                fixedNugget.isPresent() ? new double[0] : new double[] {0, 0.3, 1, 2.5, ROUGHEST});
    }

    @Override
    public boolean maximise(Climb climb) {
        int most = climb.stopping().maxIterations();
        double[] ranges = LineSearch.grid(shortest, LONGEST, RANGES_TRIED);
        if (fixedNugget.isPresent()) {
            return LineSearch.maximise(range -> climb.at(range, 0).objective(), ranges, most)
                    .converged();
        }
        if (fixedRange.isPresent()) {
            return LineSearch.maximise(rough -> climb.at(0, rough).objective(), grids().get(1), most)
                    .converged();
        }
        double[] from = {};
        double highest = Double.NEGATIVE_INFINITY;
        for (int r = 1; r < ranges.length - 1; r++) {
            for (double rough : new double[] {0.4, 1.5}) {
                double value = climb.at(ranges[r], rough).objective();
                if (value > highest) {
                    highest = value;
                    from = new double[] {ranges[r], rough};
                }
            }
        }
        // The nugget is even in θ₁, so letting that go below 0 makes a nugget of 0 an ordinary smooth maximum.
        return LineSearch.refine(
                theta -> climb.at(theta.clone()).objective(),
                from,
                new SimpleBounds(new double[] {shortest, -ROUGHEST}, new double[] {LONGEST, ROUGHEST}),
                most,
                0.3,
                1e-5);
    }

    @Override
    public Map<String, Double> describe(double[] theta, double beta) {
        Map<String, Double> described = new LinkedHashMap<>();
        described.put("range", range(theta));
        described.put("nugget", nugget(theta));
        return described;
    }

    @Override
    public KernelLaw law(double[] theta, int[] columns, LinearPredictor leading) {
        return new KernelLaw(
                roles,
                range(theta),
                nugget(theta),
                places,
                NoiseForm.seen(data, columns, data.size(), (i, column) -> data.column(column)[i]));
    }

    @Override
    public List<String> warnings(double[] theta) {
        return fixedRange.isEmpty() && theta[0] > LONGEST - 0.1
                ? List.of(
                        "The noise is correlated over more than the data's whole extent, so its range is at a limit"
                                + " and the intercept and the noise precision are unidentified. Slopes and forecasts still hold.")
                : List.of();
    }

    /**
     * Noise whose correlation between two rows is (1 − nugget) exp(−distance / range). Its forecast is kriging.
     *
     * @param roles the roles of the coordinates
     * @param range the distance over which the correlation falls by a factor e
     * @param nugget the share of the variance that is a row's own
     * @param places the coordinates of the rows seen
     * @param seen those rows
     */
    @Saved("kernel")
    public record KernelLaw(
            @Saved.Role List<Integer> roles,
            @Saved.Positive double range,
            @Saved.Share double nugget,
            Matrix places,
            SeenRows seen)
            implements NoiseLaw {
        /** A factor takes O(m³) to make and would dwarf the rest of a saved model, so it is made once and kept here. */
        private static final Map<KernelLaw, Cholesky> FACTORS = Collections.synchronizedMap(new WeakHashMap<>());

        /** With no nugget, a row at a place already seen has no fresh noise but for rounding. */
        private static final double LEAST_VARIANCE = 1e-14;

        /** Checks that the sizes agree. */
        public KernelLaw {
            roles = List.copyOf(roles);
            places.requireSize("places", seen.values().rows(), roles.size());
        }

        @Override
        public List<Integer> locators() {
            return roles;
        }

        /** Factors the correlation matrix of rows at these places. */
        static Cholesky factor(Matrix places, double range, double nugget) {
            return Cholesky.of(
                            places.rows(),
                            (i, j) -> i == j
                                    ? 1
                                    : (1 - nugget) * Math.exp(-distance(places, i, c -> places.get(j, c)) / range),
                            0)
                    .orElseThrow(() -> new InvalidInputException(
                            "With a nugget of %s, rows at the same place would have the same noise. Use a larger one.",
                            nugget));
        }

        /** Returns the straight-line distance from one of the places to a point. */
        static double distance(Matrix places, int row, IntToDoubleFunction point) {
            double sum = 0;
            for (int c = 0; c < places.columns(); c++) {
                double gap = places.get(row, c) - point.applyAsDouble(c);
                sum += gap * gap;
            }
            return Math.sqrt(sum);
        }

        @Override
        public NoiseForecast forecast(NewRow row) {
            double[] shares = new double[places.rows()];
            double fresh = krige(row, (seenRow, share) -> shares[seenRow] = share);
            return seen.blend(shares, fresh);
        }

        /** Gives the share of each row's noise that a new one carries over, and returns the variance that is left. */
        double krige(NewRow row, BiConsumer<Integer, Double> carried) {
            double[] point = roles.stream().mapToDouble(row::role).toArray();
            if (Arrays.stream(point).anyMatch(Double::isNaN)) {
                return 1;
            }
            double[] correlations = Dense.tabulate(
                    places.rows(), i -> (1 - nugget) * Math.exp(-distance(places, i, c -> point[c]) / range));
            double[] shares = FACTORS.computeIfAbsent(this, law -> factor(places, range, nugget))
                    .solve(correlations);
            IntStream.range(0, shares.length).forEach(i -> carried.accept(i, shares[i]));
            return Math.max(LEAST_VARIANCE, 1 - Vector.dot(shares, correlations, shares.length));
        }
    }
}
