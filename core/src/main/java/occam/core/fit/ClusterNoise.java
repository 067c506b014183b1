package occam.core.fit;

import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.OptionalDouble;
import occam.core.Execution;
import occam.core.InvalidInputException;
import occam.core.data.Dataset;
import occam.core.linalg.Vector;
import occam.core.predict.NoiseLaw;
import occam.core.stats.ColumnProducts.Shape;
import occam.core.stats.CrossProducts;

/**
 * Noise of variance 1/β with correlation ρ inside each cluster: a random intercept. θ = log(1 + n̄ρ/(1 − ρ)) is the log
 * of how much more a cluster of the mean size n̄ varies along its mean than across it.
 */
final class ClusterNoise implements NoiseForm {
    private static final double[] GRID = {0, 0.7, 1.5, 3, 6, 12, 24};

    private final Dataset data;
    private final Levels clusters;
    private final OptionalDouble fixedRho;

    ClusterNoise(Dataset data, String column, Values fixed) {
        this.data = data;
        clusters = new Levels(data, column);
        fixedRho = fixed.get("rho");
        if (fixedRho.orElse(0) < 0 || fixedRho.orElse(0) >= 1) {
            throw new InvalidInputException(
                    "--fix rho must be at least 0 and below 1 for clusters, not %s.", fixedRho.getAsDouble());
        }
    }

    /** Returns ρ/(1 − ρ), which keeps its digits as ρ nears 1. */
    private double odds(double[] theta) {
        return fixedRho.isPresent()
                ? fixedRho.getAsDouble() / (1 - fixedRho.getAsDouble())
                : Math.expm1(theta[0]) * clusters.count() / data.size();
    }

    private double rho(double[] theta) {
        return fixedRho.orElse(odds(theta) / (1 + odds(theta)));
    }

    private boolean isInformative() {
        return clusters.count() > 1 && clusters.count() < data.size();
    }

    @Override
    public double[] start() {
        return new double[1];
    }

    @Override
    public int freeParameters() {
        return fixedRho.isEmpty() && isInformative() ? 1 : 0;
    }

    /** A cluster of n has variance 1 + (n − 1)ρ along its mean and 1 − ρ across it. */
    @Override
    public CrossProducts products(double[] theta, int[] columns, Execution execution) {
        double odds = odds(theta);
        double across = Math.sqrt(1 + odds);
        double[] removed = Arrays.stream(clusters.sizes)
                .mapToDouble(size -> (1 - 1 / Math.sqrt(1 + size * odds)) / size)
                .toArray();
        double logDeterminant = data.size() * Math.log1p(odds)
                - Arrays.stream(clusters.sizes)
                        .mapToDouble(size -> Math.log1p(size * odds))
                        .sum();
        Shape shape = new Shape(logDeterminant, v -> {
            double[] sums = clusters.sums(v);
            for (int i = 0; i < v.length; i++) {
                int cluster = clusters.ofRow[i];
                v[i] = (v[i] - removed[cluster] * sums[cluster]) * across;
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
        double[][] sums = new double[data.layout().width() + 1][];
        Arrays.stream(columns).forEach(column -> sums[column] = clusters.sums(data.column(column)));
        sums[sums.length - 1] = clusters.sums(data.target());
        return new NoiseLaw.Clustered(
                clusters.role,
                rho(theta),
                clusters.codes(),
                Vector.tabulate(clusters.count(), c -> clusters.sizes[c]),
                NoiseForm.seen(data, columns, clusters.count(), (c, column) -> sums[column][c] / clusters.sizes[c]));
    }

    @Override
    public List<String> warnings(double[] theta) {
        if (fixedRho.isEmpty() && !isInformative()) {
            return List.of((clusters.count() == 1 ? "All rows are in one cluster" : "Every cluster has one row")
                    + ", so rho is unidentified and is held at 0.");
        }
        return theta[0] > GRID[GRID.length - 1] - 1
                ? List.of("Rows of a cluster have the same residual, so rho is at its limit. Are they copies?")
                : List.of();
    }
}
