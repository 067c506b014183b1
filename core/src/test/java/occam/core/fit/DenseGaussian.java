package occam.core.fit;

import static org.apache.commons.math3.special.Gamma.digamma;
import static org.apache.commons.math3.special.Gamma.logGamma;

import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.IntToDoubleFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import occam.core.data.Dataset;
import occam.core.linalg.Matrix;
import org.apache.commons.math3.linear.CholeskyDecomposition;
import org.apache.commons.math3.linear.DecompositionSolver;
import org.apache.commons.math3.linear.EigenDecomposition;
import org.apache.commons.math3.linear.MatrixUtils;
import org.apache.commons.math3.linear.RealMatrix;
import org.apache.commons.math3.linear.RealVector;

/**
 * The definition, with m × m matrices and another library: y ~ N(Fb + Xw₀, B⁻¹ + XA⁻¹Xᵀ) with b flat. It takes nothing
 * from a fit but the hyperparameters that users see. The last row of the data is the one to predict.
 */
final class DenseGaussian {
    private final Dataset data;
    private final FitOptions options;
    private final Map<String, Double> hyper;
    private final int m;
    private final int[] free;
    private final int[] forced;
    private final RealMatrix noise;
    private final RealMatrix x;
    private final RealMatrix flat;
    private final RealMatrix prior;
    private final RealVector priorMean;
    private final DecompositionSolver solver;
    private final double logDeterminant;
    private final Map<List<Integer>, Double> correlations = new HashMap<>();

    /** A normal distribution. */
    record Moments(double mean, double variance) {}

    DenseGaussian(Dataset data, FitOptions options, Map<String, Double> hyper) {
        this.data = data;
        this.options = options;
        this.hyper = hyper;
        m = data.size() - 1;
        List<String> names = data.layout().columns();
        forced = options.always().stream().mapToInt(names::indexOf).toArray();
        free = IntStream.range(0, names.size())
                .filter(j -> !options.always().contains(names.get(j)))
                .toArray();
        // A flat intercept absorbs any centring, which only keeps the matrices well conditioned.
        x = matrix(m + 1, free.length, (i, j) -> data.column(free[j])[i] - centre(free[j]));
        // With no flat term at all, a column of zeros stands in; see flatPrecision.
        flat = matrix(
                m + 1,
                1 + forced.length,
                (i, j) -> j > 0 ? data.column(forced[j - 1])[i] : options.intercept() ? 1 : 0);
        RealMatrix givenNoise = options.noise().parts().stream()
                .flatMap(part -> part.matrix().stream())
                .findFirst()
                .map(given -> inverse(given.entries().orElseThrow()))
                .orElse(flat);
        noise = matrix(m + 1, m + 1, (i, j) -> joint(i, j, givenNoise) / get("beta"));
        prior = priorCovariance();
        priorMean = vector(free.length, j -> options.priorMean().named().getOrDefault(names.get(free[j]), 0.0));
        RealMatrix covariance = noise.getSubMatrix(0, m - 1, 0, m - 1)
                .add(seen(x).multiply(prior).multiply(seen(x).transpose()));
        solver = factor(covariance).getSolver();
        logDeterminant = logDeterminant(covariance);
    }

    /** Returns a fit's hyperparameters by name, each of which can be nudged. */
    static Map<String, Double> hyperparameters(Fit fit) {
        Map<String, Double> hyper = new HashMap<>(fit.noise().parameters());
        hyper.keySet().removeIf(name -> name.startsWith("precision["));
        hyper.put("beta", fit.noise().precision());
        switch (fit.options().weightPrior().kind()) {
            case SCALAR, MATRIX -> hyper.put("variance", 1 / fit.prior().alpha().orElse(Double.POSITIVE_INFINITY));
            case MIXED -> throw new AssertionError("A mixture has no one covariance.");
            case ZELLNER -> hyper.put("g", fit.prior().g().orElseThrow());
            case DIAGONAL ->
                fit.columns().stream()
                        .filter(j -> fit.prior().precision(j).orElse(1) > 0)
                        .forEach(j -> hyper.put(
                                "variance" + j, 1 / fit.prior().precision(j).orElse(Double.POSITIVE_INFINITY)));
            case FULL -> {
                Matrix covariance = fit.prior().covariance();
                for (int i : fit.columns()) {
                    fit.columns().stream()
                            .filter(j -> j <= i)
                            .forEach(j -> hyper.put("cov" + i + "," + j, covariance.get(i, j)));
                }
            }
        }
        if (fit.options().noise().kind() == Noise.Kind.ROBUST) {
            double[] rows = fit.noise().rowPrecisions().orElseThrow().toArray();
            IntStream.range(0, rows.length)
                    .forEach(i -> hyper.put("row" + i, rows[i] / fit.noise().precision()));
        }
        return hyper;
    }

    double logEvidence() {
        RealVector r = residual();
        int freedom = m - forced.length - (options.intercept() ? 1 : 0);
        double gaussian = -(logDeterminant
                        + logDeterminant(flatPrecision(solver))
                        + r.dotProduct(solver.solve(r))
                        + freedom * Math.log(2 * Math.PI))
                / 2;
        return gaussian + (options.noise().kind() == Noise.Kind.ROBUST ? variationalTerms() : 0);
    }

    /** Returns the log evidence less (ν/2)(tr A/α − log |A|), the objective of a learned A. */
    double learnedObjective(double alpha) {
        RealMatrix scaled =
                matrix(free.length, free.length, (i, j) -> prior.getEntry(i, j) * scale(free[i]) * scale(free[j]));
        double trace = factor(scaled).getSolver().getInverse().getTrace();
        return logEvidence() - free.length * (trace / alpha + logDeterminant(scaled)) / 2;
    }

    /** Returns the posterior of Σ factors[j] wⱼ over all the feature columns. */
    Moments combination(double[] factors) {
        return condition(
                vector(1 + forced.length, j -> j == 0 ? 0 : factors[forced[j - 1]]),
                vector(free.length, j -> factors[free[j]]),
                false);
    }

    Moments intercept() {
        return condition(
                vector(1 + forced.length, j -> j == 0 && options.intercept() ? 1 : 0),
                vector(free.length, j -> -centre(free[j])),
                false);
    }

    Moments prediction() {
        return condition(flat.getRowVector(m), x.getRowVector(m), true);
    }

    /** Universal kriging of onFlatᵀb + onFreeᵀw, with or without the new row's noise. */
    private Moments condition(RealVector onFlat, RealVector onFree, boolean withNoise) {
        RealVector link = seen(x).operate(prior.operate(onFree));
        link = withNoise ? link.add(noise.getColumnVector(m).getSubVector(0, m)) : link;
        RealVector shares = solver.solve(link);
        RealVector left = onFlat.subtract(seen(flat).preMultiply(shares));
        double mean = onFlat.dotProduct(flatWeights()) + onFree.dotProduct(priorMean) + shares.dotProduct(residual());
        double variance = onFree.dotProduct(prior.operate(onFree))
                + (withNoise ? noise.getEntry(m, m) : 0)
                - shares.dotProduct(link)
                + left.dotProduct(factor(flatPrecision(solver)).getSolver().solve(left));
        return new Moments(mean, variance);
    }

    private RealVector shifted() {
        return vector(m, i -> data.target()[i]).subtract(seen(x).operate(priorMean));
    }

    private RealVector flatWeights() {
        return factor(flatPrecision(solver)).getSolver().solve(seen(flat).preMultiply(solver.solve(shifted())));
    }

    private RealVector residual() {
        return shifted().subtract(seen(flat).operate(flatWeights()));
    }

    private RealMatrix flatPrecision(DecompositionSolver rows) {
        RealMatrix products = seen(flat).transpose().multiply(rows.solve(seen(flat)));
        products.addToEntry(0, 0, options.intercept() ? 0 : 1);
        return products;
    }

    /** Σ ½ (E log λ − log E λ) − KL(Gamma(a, a/w) ‖ Gamma(ν/2, ν/2)), with a = (ν + 1)/2. */
    private double variationalTerms() {
        double h = get("nu") / 2;
        double a = h + 0.5;
        double sum = 0;
        for (int i = 0; i < m; i++) {
            double rate = a / get("row" + i);
            double divergence =
                    (a - h) * digamma(a) - logGamma(a) + logGamma(h) + h * Math.log(rate / h) + a * (h - rate) / rate;
            sum += (digamma(a) - Math.log(a)) / 2 - divergence;
        }
        return sum;
    }

    /** Forms multiply as standard deviations on either side of one correlation, or of a nugget if there is one, and clusters take their shares. */
    private double joint(int i, int j, RealMatrix given) {
        double correlation = i == j ? 1 : 0;
        double scale = 1;
        double shared = 0;
        double nugget = 0;
        double rest = 1;
        for (Noise part : options.noise().parts()) {
            switch (part.kind()) {
                case AR1, PANEL, KERNEL, MATRIX ->
                    correlation = hyper.containsKey("partial") ? secondOrder(part, i, j) : shape(part, i, j, given);
                default -> scale *= Math.sqrt(shape(part, i, i, given) * shape(part, j, j, given));
            }
            if (part.kind() == Noise.Kind.CLUSTERS || part.kind() == Noise.Kind.PANEL) {
                String column = part.columns().get(0);
                double share = hyper.containsKey("share[" + column + "]") ? get("share[" + column + "]") : get("rho");
                shared += gap(column, i, j) == 0 ? share : 0;
                rest -= share;
            }
            if (part.kind() == Noise.Kind.SEASON) {
                double share = get(hyper.containsKey("share[time/5]") ? "share[time/5]" : "rho");
                double turns = gap("time", i, j) / 5;
                shared += share
                        * ((turns % 1 == 0 ? 0.1 : 0)
                                + 0.7 * Math.cos(2 * Math.PI * turns)
                                + 0.2 * Math.cos(4 * Math.PI * turns));
                rest -= share;
            }
            if (part.kind() == Noise.Kind.FIELD) {
                double share = get(hyper.containsKey("share[field]") ? "share[field]" : "rho");
                shared += share
                        * (0.65 * tents(i, 0.9).cosine(tents(j, 0.9))
                                + 0.35 * tents(i, 0.3).cosine(tents(j, 0.3)));
                rest -= share;
            }
            if (part.kind() == Noise.Kind.CELLS) {
                double share = get(hyper.containsKey("share[cells]") ? "share[cells]" : "rho");
                shared += gap("cluster", i, j) == 0 && gap("group", i, j) == 0 ? share : 0;
                rest -= share;
            }
            if (part.kind() == Noise.Kind.BATCHES) {
                double share = get(hyper.containsKey("share[batches]") ? "share[batches]" : "rho");
                shared += i / Cases.BATCH == j / Cases.BATCH ? share : 0;
                rest -= share;
            }
            if (part.kind() == Noise.Kind.NUGGET) {
                nugget = i == j ? get("share[(row)]") : 0;
                rest -= get("share[(row)]");
            }
        }
        return shared
                + (options.noise().parts().contains(Noise.NUGGET)
                        ? scale * nugget + rest * correlation
                        : rest * scale * correlation);
    }

    /** Each row is regressed on the two before it, as in a stationary AR(2) series. The rows are in order of time. */
    private double secondOrder(Noise part, int i, int j) {
        boolean panel = part.kind() == Noise.Kind.PANEL;
        if (i <= j || (panel && gap("cluster", i, j) != 0)) {
            return i < j ? secondOrder(part, j, i) : i == j ? 1 : 0;
        }
        if (!correlations.containsKey(List.of(i, j))) {
            int[] read = IntStream.iterate(i - 1, k -> k >= 0, k -> k - 1)
                    .filter(k -> !panel || gap("cluster", i, k) == 0)
                    .limit(2)
                    .toArray();
            Matrix.Entries stationary = (a, b) -> autocorrelation(
                    Math.abs(panel ? Math.round(gap("time", a, b)) : data.sourceRow(a) - data.sourceRow(b)));
            RealVector slopes = factor(matrix(read.length, read.length, (a, b) -> stationary.get(read[a], read[b])))
                    .getSolver()
                    .solve(vector(read.length, a -> stationary.get(i, read[a])));
            correlations.put(List.of(i, j), slopes.dotProduct(vector(read.length, a -> secondOrder(part, read[a], j))));
        }
        return Objects.requireNonNull(correlations.get(List.of(i, j)));
    }

    private double autocorrelation(long lag) {
        return lag < 2
                ? Math.pow(get("rho"), (double) lag)
                : get("rho") * (1 - get("partial")) * autocorrelation(lag - 1)
                        + get("partial") * autocorrelation(lag - 2);
    }

    /** Returns the height at a row of the hexagonal tent on every point of a lattice. */
    private RealVector tents(int row, double step) {
        double[] place = Stream.of("east", "north")
                .mapToDouble(name -> {
                    double[] sorted =
                            Arrays.stream(data.role(name)).limit(m).sorted().toArray();
                    double score = (data.role(name)[row] - sorted[(m - 1) / 2])
                            / (sorted[m - 1 - (m - 1) / 4] - sorted[(m - 1) / 4]);
                    return Math.max(-1.8, Math.min(1.8, score)) / step;
                })
                .toArray();
        return MatrixUtils.createRealVector(Cases.array(15 * 15, point -> {
            double x = place[0] - (Math.floorDiv(point, 15) - 7);
            double y = place[1] - (point % 15 - 7);
            return Math.max(0, 1 - Math.max(Math.abs(x - y), Math.max(Math.abs(x), Math.abs(y))));
        }));
    }

    private double shape(Noise part, int i, int j, RealMatrix given) {
        double own = i == j ? 1 : 0;
        return switch (part.kind()) {
            case SCALAR, CLUSTERS, NUGGET, LAG2, SEASON, FIELD, CELLS, BATCHES -> own;
            case WEIGHTS, COUNTS -> own * mean(data.role("w")) / data.role("w")[i];
            case KNOWN -> own * data.role("w")[i];
            case GROUPS -> own / get("ratio[" + (int) data.role("group")[i] + "]");
            case VARIANCE -> own * Math.exp(logVariance("east", i) + logVariance("north", i));
            case ROBUST -> own / (i < m ? get("row" + i) : 1);
            case AR1 -> Math.pow(get("rho"), (double) Math.abs(data.sourceRow(i) - data.sourceRow(j)));
            case PANEL -> gap("cluster", i, j) == 0 ? Math.pow(get("rho"), Math.abs(gap("time", i, j))) : 0;
            case KERNEL ->
                i == j
                        ? 1
                        : (1 - get("nugget"))
                                * Math.exp(-Math.hypot(gap("east", i, j), gap("north", i, j)) / get("range"));
            case MATRIX -> i < m && j < m ? given.getEntry(i, j) : own * given.getTrace() / m;
        };
    }

    private RealMatrix priorCovariance() {
        int k = free.length;
        return switch (options.weightPrior().kind()) {
            case SCALAR -> unscaled((i, j) -> i == j ? get("variance") : 0);
            case MIXED -> throw new AssertionError("A mixture has no one covariance.");
            case DIAGONAL -> unscaled((i, j) -> i == j ? get("variance" + free[i]) : 0);
            case FULL -> unscaled((i, j) -> get("cov" + Math.max(free[i], free[j]) + "," + Math.min(free[i], free[j])));
            case MATRIX ->
                inverse(options.weightPrior().matrix().orElseThrow().entries().orElseThrow())
                        .getSubMatrix(free, free)
                        .scalarMultiply(get("variance"));
            case ZELLNER -> {
                DecompositionSolver rows =
                        factor(noise.getSubMatrix(0, m - 1, 0, m - 1)).getSolver();
                RealMatrix b = rows.getInverse();
                RealMatrix bf = b.multiply(seen(flat));
                RealMatrix projected = b.subtract(
                        bf.multiply(factor(flatPrecision(rows)).getSolver().solve(bf.transpose())));
                RealMatrix z = matrix(m, k, (i, j) -> x.getEntry(i, j) / scale(free[j]));
                RealMatrix inverse =
                        pseudoInverse(z.transpose().multiply(projected).multiply(z));
                yield unscaled((i, j) -> get("g") * inverse.getEntry(i, j));
            }
        };
    }

    private RealMatrix unscaled(Matrix.Entries scaled) {
        return matrix(free.length, free.length, (i, j) -> scaled.get(i, j) / scale(free[i]) / scale(free[j]));
    }

    private double centre(int column) {
        return options.intercept() ? weightedMean(data.column(column)) : 0;
    }

    private double scale(int column) {
        double centre = centre(column);
        return Math.sqrt(weightedMean(Cases.array(m, i -> Math.pow(data.column(column)[i] - centre, 2))));
    }

    private double weightedMean(double[] values) {
        double[] weights = options.noise().equals(Noise.weights("w")) ? data.role("w") : Cases.array(m, i -> 1);
        return mean(Cases.array(m, i -> weights[i] * values[i])) / mean(weights);
    }

    private double logVariance(String column, int row) {
        return get("slope[" + column + "]") * (data.role(column)[row] - mean(data.role(column)));
    }

    private double gap(String column, int i, int j) {
        return data.role(column)[i] - data.role(column)[j];
    }

    private double mean(double[] values) {
        return Arrays.stream(values, 0, m).sum() / m;
    }

    private double get(String name) {
        return Objects.requireNonNull(hyper.get(name), name);
    }

    private RealMatrix seen(RealMatrix all) {
        return all.getSubMatrix(0, m - 1, 0, all.getColumnDimension() - 1);
    }

    private static RealMatrix pseudoInverse(RealMatrix matrix) {
        EigenDecomposition eigen = new EigenDecomposition(symmetric(matrix));
        double[] values = eigen.getRealEigenvalues();
        double[] inverted = Cases.array(values.length, i -> values[i] > 1e-11 * values[0] ? 1 / values[i] : 0);
        return eigen.getV()
                .multiply(MatrixUtils.createRealDiagonalMatrix(inverted))
                .multiply(eigen.getVT());
    }

    private static RealMatrix inverse(Matrix matrix) {
        return MatrixUtils.inverse(MatrixUtils.createRealMatrix(matrix.toArrays()));
    }

    private static CholeskyDecomposition factor(RealMatrix matrix) {
        return new CholeskyDecomposition(symmetric(matrix), 1, 0);
    }

    private static RealMatrix symmetric(RealMatrix matrix) {
        return matrix.add(matrix.transpose()).scalarMultiply(0.5);
    }

    private static double logDeterminant(RealMatrix matrix) {
        RealMatrix lower = factor(matrix).getL();
        return IntStream.range(0, lower.getRowDimension())
                .mapToDouble(i -> 2 * Math.log(lower.getEntry(i, i)))
                .sum();
    }

    private static RealMatrix matrix(int rows, int columns, Matrix.Entries entries) {
        return MatrixUtils.createRealMatrix(
                Matrix.tabulate(rows, columns, entries).toArrays());
    }

    private static RealVector vector(int size, IntToDoubleFunction entry) {
        return MatrixUtils.createRealVector(Cases.array(size, entry));
    }
}
