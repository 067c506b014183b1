package occam.core.fit.noise;

import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.function.IntToDoubleFunction;
import occam.core.Execution;
import occam.core.Saved;
import occam.core.data.Dataset;
import occam.core.linalg.Dense;
import occam.core.linalg.Vector;
import occam.core.predict.NewRow;
import occam.core.predict.NoiseForecast;
import occam.core.predict.NoiseLaw;
import occam.core.predict.SeenRows;
import occam.core.stats.CrossProducts;

/**
 * One random intercept over rows that are otherwise alike. A cluster of n rows then has variance 1 + nτ along its mean and
 * 1 across it, so the products at any τ and the forecast have closed forms.
 */
public final class PlainClusters {
    private final Dataset data;
    private final RoleLevels clusters;

    /** The clusters, by their number of rows. */
    private final List<int[]> alike;

    private final ProductParts.Cache parts = new ProductParts.Cache();

    PlainClusters(Dataset data, RoleLevels clusters) {
        this.data = data;
        this.clusters = clusters;
        this.alike = Groups.sorted(Dense.tabulate(clusters.count(), c -> clusters.sizes[c]))
                .members();
    }

    /** Returns the products under a whole variance of 1, unless their parts would take more room than the rows. */
    Optional<CrossProducts> products(double variance, int[] columns, Execution execution) {
        if (!ProductParts.suit(data, columns, alike.size() + 1)) {
            return Optional.empty();
        }
        double logDeterminant = data.size() * Math.log1p(variance)
                - alike.stream()
                        .mapToDouble(members -> members.length * Math.log1p(size(members) * variance))
                        .sum();
        return Optional.of(parts.get(columns, () -> gather(columns, execution))
                .combine(
                        t -> (1 + variance) * (t == 0 ? 1 : 1 / (1.0 / size(alike.get(t - 1)) + variance)),
                        logDeterminant));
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

    NoiseLaw law(double rho, int[] columns) {
        double[][] sums = new double[data.layout().width() + 1][];
        Arrays.stream(columns).forEach(column -> sums[column] = clusters.sums(data.column(column)));
        sums[sums.length - 1] = clusters.sums(data.target());
        return new Clustered(
                clusters.role,
                rho,
                clusters.codes(),
                Vector.tabulate(clusters.count(), c -> clusters.sizes[c]),
                NoiseForm.seen(data, columns, clusters.count(), (c, column) -> sums[column][c] / clusters.sizes[c]));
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
