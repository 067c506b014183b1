package occam.core.fit.noise;

import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.IntPredicate;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import occam.core.InvalidInputException;
import occam.core.Saved;
import occam.core.Words;
import occam.core.data.Layout;
import occam.core.linalg.Dense;
import occam.core.linalg.Vector;
import occam.core.predict.LinearPredictor;
import occam.core.predict.NewRow;
import occam.core.predict.NoiseForecast;
import occam.core.predict.NoiseLaw;

/** A log variance that is linear in some columns. β holds at their means, and θ are slopes on their standard scores. */
public final class VarianceNoise extends DiagonalNoise {

    private static final int NEWTON_STEPS = 4;
    private static final int MOST_HALVINGS = 30;

    private final List<Integer> roles;
    private final List<String> names;
    private final double[] centres;
    private final double[] spreads;
    private final double[][] scores;
    private final double[] fixedSlopes;
    private final int[] free;
    private final double limit;

    public VarianceNoise(NoiseSetting setting) {
        super(setting.data());
        limit = largestLogRatio(2L * setting.weights() >= data.size());
        Layout layout = data.layout();
        roles = setting.columns().stream().map(layout::role).distinct().toList();
        names = roles.stream()
                .map(role -> "slope[" + layout.roles().get(role).column() + "]")
                .toList();
        centres = new double[roles.size()];
        spreads = new double[roles.size()];
        scores = new double[roles.size()][];
        Arrays.setAll(
                scores, j -> standardise(j, layout.roles().get(roles.get(j)).column()));
        fixedSlopes = setting.fixed("slope", names);
        free = IntStream.range(0, roles.size())
                .filter(j -> Double.isNaN(fixedSlopes[j]))
                .toArray();
        if (largestLog(start()) > LARGEST_LOG_RATIO) {
            throw new InvalidInputException(
                    "--fix %s makes some rows' noise variance over 10¹⁰ times another's. Use a smaller slope.",
                    setting.fixed().entrySet().stream()
                            .map(one -> one.getKey() + "=" + Words.spelling(one.getValue()))
                            .collect(Collectors.joining(",")));
        }
    }

    private double[] standardise(int j, String column) {
        double[] centred = data.role(column).clone();
        centres[j] = Dense.centre(centred);
        spreads[j] = Math.sqrt(Dense.squares(centred) / centred.length);
        if (!(spreads[j] > 0)) {
            throw new InvalidInputException(
                    "Column \"%s\" is the same in every row, so the noise cannot vary with it. Take it out of"
                            + " --noise variance.",
                    column);
        }
        return Dense.scale(centred, 1 / spreads[j]);
    }

    @Override
    public double[] start() {
        return Dense.tabulate(roles.size(), j -> Double.isNaN(fixedSlopes[j]) ? 0 : fixedSlopes[j] * spreads[j]);
    }

    @Override
    public int freeParameters() {
        return free.length;
    }

    @Override
    public double[] logWeights(double[] theta) {
        return Dense.scale(Dense.addCombination(new double[data.size()], theta, scores), -1);
    }

    /** The scores sum to zero, so log |W| is 0 and only the convex Σ wᵢeᵢ is left: damped Newton steps lower it. */
    @Override
    double[] update(double[] theta, double[] squares, double beta, boolean betaFree) {
        double[] current = theta.clone();
        for (int step = 0; step < NEWTON_STEPS; step++) {
            double[] terms = weighted(current, squares);
            double[] direction = newtonDirection(terms);
            double sum = Arrays.stream(terms).sum();
            for (int halvings = 0; halvings < MOST_HALVINGS; halvings++) {
                double[] next = current.clone();
                for (int f = 0; f < free.length; f++) {
                    next[free[f]] += Math.scalb(direction[f], -halvings);
                }
                if (Arrays.stream(weighted(next, squares)).sum() <= sum * (1 + 1e-14)) {
                    current = next;
                    break;
                }
            }
        }
        return current;
    }

    private double[] weighted(double[] theta, double[] squares) {
        double[] terms = logWeights(theta);
        Arrays.setAll(terms, i -> Math.exp(terms[i]) * squares[i]);
        return terms;
    }

    private double[] newtonDirection(double[] terms) {
        double[][] pulls = Dense.tabulate(free.length, terms.length, (f, i) -> scores[free[f]][i] * terms[i]);
        double[] descent =
                Arrays.stream(pulls).mapToDouble(p -> Arrays.stream(p).sum()).toArray();
        // A little on the diagonal keeps the step finite when one column repeats another.
        double damping = Double.MIN_NORMAL + 1e-9 * Arrays.stream(terms).sum();
        return Dense.factor(
                        free.length,
                        (f, g) -> Vector.dot(pulls[f], scores[free[g]], terms.length) + (f == g ? damping : 0))
                .solve(descent);
    }

    @Override
    public List<double[]> grids() {
        return IntStream.range(0, roles.size())
                .mapToObj(j -> {
                    double steepest = limit
                            / Arrays.stream(scores[j]).map(Math::abs).max().orElseThrow();
                    return Double.isNaN(fixedSlopes[j])
                            ? LineSearch.between(-steepest, new double[] {-1, 0, 1}, steepest)
                            : new double[0];
                })
                .toList();
    }

    /** Returns these slopes as a family's dispersion has them. */
    public List<Hyperparameter> hyperparameters(double[] theta) {
        List<double[]> grids = grids();
        return IntStream.range(0, theta.length)
                .mapToObj(j -> new Hyperparameter(names.get(j), grids.get(j)[0], theta[j], -grids.get(j)[0]))
                .toList();
    }

    @Override
    double[] bounded(double[] theta) {
        for (int pass = 0; pass < MOST_HALVINGS && largestLog(theta) > limit * (1 + 1e-9); pass++) {
            double shrink = limit / largestLog(theta);
            Arrays.stream(free).forEach(j -> theta[j] *= shrink);
        }
        return theta;
    }

    private double largestLog(double[] theta) {
        return Arrays.stream(logWeights(theta)).map(Math::abs).max().orElse(0);
    }

    @Override
    public Map<String, Double> describe(double[] theta, double beta) {
        Map<String, Double> described = new LinkedHashMap<>();
        for (int j = 0; j < theta.length; j++) {
            described.put(names.get(j), Double.isNaN(fixedSlopes[j]) ? theta[j] / spreads[j] : fixedSlopes[j]);
        }
        return described;
    }

    @Override
    public NoiseLaw law(double[] theta, int[] columns, LinearPredictor leading) {
        Vector slopes = Vector.tabulate(theta.length, j -> theta[j] / spreads[j]);
        return new LogLinear(roles, Vector.of(centres), slopes, typicalVariance(theta));
    }

    @Override
    public List<String> warnings(double[] theta) {
        return free.length > 0 && largestLog(theta) > limit - 1
                ? List.of("The variance function is unidentified: some rows are fitted exactly, so its slopes are held"
                        + " at a limit.")
                : List.of();
    }

    /**
     * A log variance that is linear in some roles.
     *
     * @param roles those roles
     * @param centre their values where the precision is β
     * @param slopes the change in log variance for a unit of each
     * @param typical the variance of a row that lacks one of them
     */
    @Saved("variance")
    public record LogLinear(
            @Saved.Role List<Integer> roles,
            Vector centre,
            Vector slopes,
            @Saved.Positive double typical) implements NoiseLaw {
        /** Keeps the variance of a row far outside the data finite. */
        private static final double LARGEST_LOG = 200;

        /** Checks that the sizes agree. */
        public LogLinear {
            roles = List.copyOf(roles);
            centre.requireSize("centre", roles.size());
            slopes.requireSize("slopes", roles.size());
        }

        @Override
        public NoiseForecast forecast(NewRow row) {
            double log = 0;
            for (int j = 0; j < roles.size(); j++) {
                log += slopes.get(j) * (row.role(roles.get(j)) - centre.get(j));
            }
            return NoiseForecast.fresh(
                    Double.isNaN(log) ? typical : Math.exp(Math.max(-LARGEST_LOG, Math.min(LARGEST_LOG, log))));
        }

        @Override
        public boolean variesOnlyWith(IntPredicate shown) {
            return roles.stream().allMatch(shown::test);
        }
    }
}
