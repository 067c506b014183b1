package occam.core.fit.noise;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.Objects;
import java.util.SplittableRandom;
import java.util.function.IntToDoubleFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import occam.core.Execution;
import occam.core.Seeds;
import occam.core.data.Dataset;
import occam.core.linalg.Dense;
import occam.core.linalg.Vector;
import occam.core.predict.LinearPredictor;
import occam.core.predict.NoiseLaw;
import occam.core.stats.ColumnProducts.Shape;
import occam.core.stats.CrossProducts;
import org.jspecify.annotations.Nullable;

/**
 * B⁻¹ = (R + Σ τZZᵀ) / total at one θ, with τ infinite for absorbed levels. R scales and correlates the rows. A column v
 * whitened by R leaves the residual r and the effects u, and vᵀBv = total (rᵀr + uᵀu) over the random ones.
 *
 * @param roots one over each row's sd in R
 * @param own the same for its own noise, which differs if that is a nugget
 * @param correlation what whitens the rows once they are scaled, with log |R⁻¹|
 * @param given what multiplies the effects: √τ, or 1 if they are absorbed
 * @param loadings those by factor and row
 * @param solver that of the whitened Z, if there are any levels
 */
@SuppressWarnings("ArrayRecordComponent")
record JointShape(
        Dataset data,
        EffectLevels factors,
        double[] roots,
        double[] own,
        Shape correlation,
        Loadings given,
        double[][] loadings,
        double total,
        EffectSystem.@Nullable Solver solver) {

    private double[] whiten(double[] column) {
        return correlation.whitener().whiten(Dense.multiply(column, column, roots));
    }

    private double[] remove(double[] whitened) {
        return solver == null ? new double[0] : solver.remove(whitened);
    }

    /** Absorbed levels leave nothing of a constant, so one more entry then carries each column's mean. */
    CrossProducts products(int[] columns, Execution execution) {
        int rows = data.size();
        int[] random = factors.random.stream().toArray();
        int rank = factors.rank();
        double[] constant = whiten(Dense.ones(data.size()));
        double length = Math.sqrt(Vector.dot(constant, constant, rows));
        double logAll = solver == null ? 0 : solver.logDeterminant();
        double logRandom = rank == 0 ? logAll : random.length == 0 ? 0 : logDeterminantOfRandom();
        double logDeterminant = rows * Math.log(total) + correlation.logDeterminant() - logRandom;

        CrossProducts products = Whitening.products(
                data,
                columns,
                new Shape(logDeterminant, column -> {
                    double[] white = whiten(column);
                    double mean = Vector.dot(white, constant, rows) / length;
                    double[] effects = remove(white);
                    double[] longer = Arrays.copyOf(white, rows + random.length + 1);
                    for (int j = 0; j < random.length; j++) {
                        longer[rows + j] = effects[random[j]];
                    }
                    longer[longer.length - 1] = rank == 0 ? 0 : mean;
                    return Dense.scale(longer, Math.sqrt(total));
                }),
                execution);
        if (rank == 0) {
            return products;
        }
        double[] spreads = new double[data.layout().width() + 1];
        withTarget(columns).forEach(column -> spreads[column] = spread(data.column(column)));
        return AbsorbedProducts.of(
                products,
                rank - 1,
                logAll - logRandom + rank * Math.log(total) - Math.log(products.totalWeight()),
                Vector.of(spreads),
                withTarget(columns));
    }

    private double logDeterminantOfRandom() {
        BitSet absorbed = (BitSet) factors.random.clone();
        absorbed.flip(0, factors.size);
        return Objects.requireNonNull(solver)
                .holding(absorbed, factors.random::get)
                .logDeterminant();
    }

    private double spread(double[] column) {
        double weight = 0;
        double sum = 0;
        for (int i = 0; i < column.length; i++) {
            weight += roots[i] * roots[i];
            sum += roots[i] * roots[i] * (column[i] - column[0]);
        }
        double mean = sum / weight;
        double squares = 0;
        for (int i = 0; i < column.length; i++) {
            double gap = roots[i] * (column[i] - column[0] - mean);
            squares += gap * gap;
        }
        return squares;
    }

    /** Returns a column's effects. Taking a value off first keeps the digits of a column near 10⁹. */
    private double[] effects(double[] column, double[] ofOnes) {
        double[] effects = remove(
                whiten(Arrays.stream(column).map(value -> value - column[0]).toArray()));
        Dense.addScaled(effects, column[0], ofOnes, effects.length);
        return effects;
    }

    private double residual(double[] column, double[] effects, int row) {
        double residual = column[row];
        for (int f = 0; f < loadings.length; f++) {
            residual -= loadings[f][row] * effects[factors.all.get(f).levelOf(row)];
        }
        return residual;
    }

    /** Returns the rows less their absorbed effects, for a diagonal R. */
    NoiseForm.Within within(int[] columns) {
        double[][] residuals = new double[data.layout().width() + 1][];
        withTarget(columns).forEach(column -> {
            double[] given = data.column(column);
            double[] white =
                    whiten(Arrays.stream(given).map(value -> value - given[0]).toArray());
            remove(white);
            Arrays.setAll(white, i -> white[i] / roots[i]);
            residuals[column] = white;
        });
        double[] leverages = Objects.requireNonNull(solver).leverages();
        return new NoiseForm.Within(column -> residuals[column], i -> leverages[i] / (roots[i] * roots[i]));
    }

    /** Returns the law for models within these columns. The spread of absorbed effects is that under the leading model. */
    JointLaw law(
            int[] columns,
            LinearPredictor leading,
            int[] anchors,
            List<NoiseLaw> scales,
            List<Lagged> lagged,
            List<KernelNoise.KernelLaw> kernel) {
        double[] ofOnes = remove(whiten(Dense.ones(data.size())));
        double[][] kept = new double[data.layout().width() + 1][];
        withTarget(columns)
                .forEach(column ->
                        kept[column] = kept(data.column(column), effects(data.column(column), ofOnes), anchors));
        double[] fitted = Arrays.copyOf(kept[kept.length - 1], factors.size);
        for (int j = 0; j < leading.columns().size(); j++) {
            Dense.addScaled(
                    fitted, -leading.mean().get(j + 1), kept[leading.columns().get(j)], fitted.length);
        }
        List<JointLaw.Effect> effects = new ArrayList<>();
        for (EffectLevels.Factor factor : factors.all) {
            double loading = given.level(effects.size());
            double unseen =
                    factor.absorbed() ? variance(factor, fitted, leading.noiseVariance() / total) : loading * loading;
            effects.add(new JointLaw.Effect(
                    factor.isNugget() ? JointNoise.ROW_ROLE : factor.levels().role,
                    factor.levels().codes(),
                    factor.absorbed(),
                    loading,
                    unseen,
                    given.tilts(effects.size(), anchors),
                    Stream.ofNullable(factor.piece()).toList(),
                    Arrays.stream(anchors)
                            .filter(any -> factor.piece() != null)
                            .mapToObj(factor.heights()::get)
                            .toList()));
        }
        double[] ones = kept(Dense.ones(data.size()), ofOnes, anchors);
        return new JointLaw(
                effects,
                scales,
                lagged,
                kernel,
                1 / total,
                NoiseForm.seen(data, columns, ones.length, (row, column) -> kept[column][row]),
                Vector.of(ones),
                slack(),
                Arrays.stream(anchors)
                        .boxed()
                        .flatMap(row -> factors.all.stream().map(factor -> factor.levelOf(row)))
                        .toList(),
                Vector.tabulate(anchors.length, a -> own[anchors[a]]),
                solver == null ? JointLaw.Covariance.NONE : solver.saved());
    }

    /** Returns a column's entries in {@link JointLaw#seen}. */
    private double[] kept(double[] column, double[] effects, int[] anchors) {
        double[] kept = Arrays.copyOf(effects, Math.max(1, factors.size + loadings.length + anchors.length));
        int at = factors.size;
        for (EffectLevels.Factor factor : factors.all) {
            kept[at++] = factor.absorbed() ? mean(factor, level -> effects[level]) : 0;
        }
        for (int row : anchors) {
            kept[at++] = roots[row] * residual(column, effects, row);
        }
        return kept;
    }

    /** A new level is like another draw from those seen, and is never known better than the least known of them. */
    private double variance(EffectLevels.Factor factor, double[] effects, double noise) {
        double mean = mean(factor, level -> effects[level]);
        double count = factor.levels().count();
        double spread = mean(factor, level -> Math.pow(effects[level] - mean, 2))
                * (count + 1)
                / Math.max(1, count - 1)
                / noise;
        return Math.max(
                spread,
                2
                        * factor.numbers()
                                .mapToDouble(Objects.requireNonNull(solver)::varianceAlone)
                                .max()
                                .orElseThrow());
    }

    private static double mean(EffectLevels.Factor factor, IntToDoubleFunction value) {
        return factor.numbers().mapToDouble(value).average().orElseThrow();
    }

    /** What the solver does not recover of arbitrary absorbed effects is a change that no training row shows. */
    private Vector slack() {
        if (solver == null) {
            return Vector.of();
        }
        SplittableRandom random = new SplittableRandom(Seeds.DEFAULT);
        double[] arbitrary = Dense.tabulate(factors.size, level -> factors.random.get(level) ? 0 : random.nextDouble());
        double[] found = solver.remove(solver.add(new double[data.size()], 1, arbitrary));
        return Vector.tabulate(found.length, level -> Math.rint(1e7 * (arbitrary[level] - found[level])) / 1e7);
    }

    private IntStream withTarget(int[] columns) {
        return IntStream.concat(
                Arrays.stream(columns), IntStream.of(data.layout().width()));
    }
}
