package occam.core.fit.noise;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalDouble;
import java.util.TreeMap;
import java.util.function.IntToDoubleFunction;
import java.util.stream.IntStream;
import occam.core.Execution;
import occam.core.InvalidInputException;
import occam.core.Saved;
import occam.core.data.Dataset;
import occam.core.linalg.Vector;
import occam.core.predict.LinearPredictor;
import occam.core.predict.NewRow;
import occam.core.predict.NoiseForecast;
import occam.core.predict.NoiseLaw;
import occam.core.predict.SeenRows;
import occam.core.stats.ColumnProducts.Shape;
import occam.core.stats.CrossProducts;

/**
 * Noise of variance 1/β with correlation ρ inside each cluster: a random intercept. θ = log(1 + n̄ρ/(1 − ρ)) is the log
 * of how much more a cluster of the mean size n̄ varies along its mean than across it.
 */
public final class ClusterNoise implements NoiseForm {
    /** The form {@code clusters:COL}. */
    public static final NoiseType TYPE = new NoiseType(
            NoiseType.Argument.UNIT_AND_SLOPE, List.of("rho", "share[…]"), Clustered.class, false, ClusterNoise::new);

    private static final double[] INNER_GRID = {0.7, 1.5, 3, 6, 12};
    private static final double LARGEST = 24;

    private final Dataset data;
    private final RoleLevels clusters;
    private final OptionalDouble fixedRho;
    private final double[] grid;

    /** The clusters, by their number of rows. */
    private final List<int[]> alike = new ArrayList<>();

    private final ProductParts.Cache parts = new ProductParts.Cache();

    private ClusterNoise(NoiseSetting setting) {
        data = setting.data();
        clusters = new RoleLevels(data, setting.columns().get(0));
        grid = grid(clusters, setting.weights());
        Map<Integer, IntStream.Builder> bySize = new TreeMap<>();
        for (int c = 0; c < clusters.count(); c++) {
            bySize.computeIfAbsent(clusters.sizes[c], size -> IntStream.builder())
                    .add(c);
        }
        bySize.values().forEach(members -> alike.add(members.build().toArray()));
        double share = setting.fixed(
                        "share",
                        List.of("share["
                                + data.layout().roles().get(clusters.role).column() + "]"))[0];
        fixedRho = Double.isNaN(share) ? setting.fixed("rho") : OptionalDouble.of(share);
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
        double logDeterminant = data.size() * Math.log1p(odds)
                - alike.stream()
                        .mapToDouble(members -> members.length * Math.log1p(size(members) * odds))
                        .sum();
        if (ProductParts.suit(data, columns, alike.size() + 1)) {
            return parts.get(columns, () -> gather(columns, execution))
                    .combine(
                            t -> (1 + odds) * (t == 0 ? 1 : 1 / (1.0 / size(alike.get(t - 1)) + odds)), logDeterminant);
        }
        double across = Math.sqrt(1 + odds);
        double[] removed = Arrays.stream(clusters.sizes)
                .mapToDouble(size -> (1 - 1 / Math.sqrt(1 + size * odds)) / size)
                .toArray();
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

    private int size(int[] members) {
        return clusters.sizes[members[0]];
    }

    /** The first part holds the rows less their clusters' means, and the others those means, one part for each size. */
    private ProductParts gather(int[] columns, Execution execution) {
        ProductParts made = new ProductParts(data, columns, execution);
        List<double[]> means = Whitening.sized(execution, data.size(), columns.length)
                .map(made.width(), j -> clusters.means(made.centred(j)));
        made.add(data.size(), 0, j -> {
            IntToDoubleFunction v = made.centred(j);
            double[] mean = means.get(j);
            return i -> v.applyAsDouble(i) - mean[clusters.ofRow[i]];
        });
        alike.forEach(members -> made.add(members.length, 1, j -> i -> means.get(j)[members[i]]));
        return made;
    }

    @Override
    public List<double[]> grids() {
        return List.of(freeParameters() == 0 ? new double[0] : grid);
    }

    /** Returns the points to try for an effect of these clusters, in a regression with so many weights. */
    static double[] grid(RoleLevels clusters, int weights) {
        int rows = clusters.ofRow.length;
        return LineSearch.between(
                0, INNER_GRID, rows - clusters.count() < weights ? Math.log(SATURATED * rows) : LARGEST);
    }

    /** ρ is uniform. */
    @Override
    public double logPrior(double[] theta) {
        return theta[0] - 2 * Math.log1p(odds(theta));
    }

    @Override
    public Map<String, Double> describe(double[] theta, double beta) {
        return Map.of("rho", rho(theta));
    }

    @Override
    public Map<String, Double> deviations(double[] theta, double beta) {
        Map<String, Double> both = new LinkedHashMap<>(
                Map.of("sd[" + data.layout().roles().get(clusters.role).column() + "]", Math.sqrt(rho(theta) / beta)));
        both.put("sd[residual]", 1 / Math.sqrt(beta * (1 + odds(theta))));
        return both;
    }

    @Override
    public NoiseLaw law(double[] theta, int[] columns, LinearPredictor leading) {
        double[][] sums = new double[data.layout().width() + 1][];
        Arrays.stream(columns).forEach(column -> sums[column] = clusters.sums(data.column(column)));
        sums[sums.length - 1] = clusters.sums(data.target());
        return new Clustered(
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
        double limit = grid[grid.length - 1];
        return theta[0] > limit - 1
                ? List.of("Rows of a cluster have the same residual, so rho is unidentified and is held at its limit. "
                        + (limit < LARGEST ? "The features are enough to fit any such rows." : "Are they copies?"))
                : List.of();
    }

    /**
     * Equal correlation within clusters.
     *
     * @param role the cluster's role
     * @param rho the correlation
     * @param codes the clusters' codes, in increasing order
     * @param sizes how many rows of each were seen
     * @param seen the means of those rows
     */
    @Saved("clusters")
    public record Clustered(
            @Saved.Role int role,
            @Saved.Share(signed = true) double rho,
            @Saved.Increasing List<Double> codes,
            @Saved.Positive Vector sizes,
            SeenRows seen)
            implements NoiseLaw {
        /** Checks that the sizes agree. */
        public Clustered {
            codes = List.copyOf(codes);
            sizes.requireSize("sizes", codes.size());
            seen.requireRows(codes.size());
        }

        @Override
        public NoiseForecast forecast(NewRow row) {
            int cluster = Collections.binarySearch(codes, row.role(role));
            if (cluster < 0) {
                return NoiseForecast.fresh(1);
            }
            double share = sizes.get(cluster) * rho / (1 + (sizes.get(cluster) - 1) * rho);
            return seen.carry(cluster, share, 1 - rho * share);
        }

        @Override
        public List<Integer> locators() {
            return List.of(role);
        }
    }
}
