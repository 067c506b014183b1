package occam.selection.forecast;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.assertj.core.api.Assertions.withinPercentage;

import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.OptionalDouble;
import java.util.Random;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import occam.core.Execution;
import occam.core.data.Dataset;
import occam.core.data.Layout;
import occam.core.data.Term;
import occam.core.linalg.Dense;
import occam.core.linalg.Vector;
import occam.core.predict.CompactPosterior;
import occam.core.predict.NewRow;
import occam.core.probability.Distribution;
import occam.core.stats.ColumnProducts;
import occam.core.stats.CrossProducts;
import org.apache.commons.math3.linear.LUDecomposition;
import org.apache.commons.math3.linear.MatrixUtils;
import org.apache.commons.math3.linear.RealMatrix;
import org.apache.commons.math3.linear.SingularValueDecomposition;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SparseMixedModelTest {
    /** Column 0 may be forced, 1 to 3 are numbers, 4 is 0/1, and 5 and 6 are a category's contrasts. */
    private static final Layout LAYOUT = new Layout(
            "y",
            List.of(
                    Term.numeric("f"),
                    Term.numeric("a"),
                    Term.numeric("b"),
                    Term.numeric("c"),
                    Term.numeric("flag"),
                    new Term("kind", List.of("kind=p", "kind=q"), List.of(), false, 2)),
            List.of());

    private static final double ODDS = 0.4;

    private static double[][] rows(int count, Random random) {
        return Dense.tabulate(
                count,
                7,
                (i, j) -> j < 4
                        ? j + (1 + j) * random.nextGaussian()
                        : (j == 4 ? i % 2 : i % 3) == Math.max(1, j - 4) ? 1 : 0);
    }

    private static MixedProblem problem(
            CrossProducts products, boolean intercept, List<Integer> forced, OptionalDouble variance) {
        return new MixedProblem(
                products, products, intercept, forced, Set.of(), count -> size -> Math.log(ODDS), true, variance, 1);
    }

    private static MixedFit fit(MixedProblem problem) {
        return SparseMixedModel.fit(problem, Execution.SERIAL).orElseThrow();
    }

    /** Six rows are fewer than the columns, and so take the route through the rows. */
    @ParameterizedTest
    @CsvSource({
        "10, true, false, 0",
        "10, false, true, 0",
        "10, true, true, 0.7",
        "6, true, true, 0",
        "6, false, false, 0"
    })
    void evidenceAndForecastsAreThoseOfTheDenseGaussian(int count, boolean intercept, boolean forces, double variance) {
        Random random = new Random(count);
        double[][] x = rows(count + 1, random);
        double[] y = Vector.tabulate(count, i -> 3 + x[i][0] + 2 * x[i][1] - x[i][6] + random.nextGaussian())
                .toArray();
        MixedFit fit = fit(problem(
                ColumnProducts.of(Dataset.of(LAYOUT, Arrays.copyOf(x, count), y)),
                intercept,
                forces ? List.of(0) : List.of(),
                variance > 0 ? OptionalDouble.of(variance) : OptionalDouble.empty()));

        DenseModel dense = new DenseModel(x, y, intercept, forces, variance);
        Distribution forecast = fit.posterior().predict(NewRow.of(x[count]));
        assertThat(fit.isExact()).isTrue();
        // A known variance counts as 10⁹ rows, which takes BF²/10⁹ from a log Bayes factor BF.
        double expected = Math.log(dense.evidence / dense.prior);
        assertThat(fit.logBayesFactor())
                .isCloseTo(expected - (variance > 0 ? expected * expected / 1e9 : 0), within(1e-5));
        assertThat(forecast.mean()).isCloseTo(dense.first / dense.evidence, within(1e-5));
        assertThat(forecast.variance())
                .isCloseTo(
                        dense.second / dense.evidence - Math.pow(dense.first / dense.evidence, 2),
                        withinPercentage(0.02));
    }

    /** Every model as y ~ N(Fb, σ²(I + ZKZᵀ)), with the last row forecast by kriging. */
    private static final class DenseModel {
        double prior;
        double evidence;
        double first;
        double second;
        private final RealMatrix flat;
        private final RealMatrix z;
        private final RealMatrix y;
        private final double variance;
        private final int m;
        private final int d;

        DenseModel(double[][] x, double[] target, boolean intercept, boolean forces, double variance) {
            this.m = target.length;
            this.y = MatrixUtils.createColumnRealMatrix(target);
            this.variance = variance;
            int from = forces ? 1 : 0;
            flat = MatrixUtils.createRealMatrix(m + 1, forces && intercept ? 2 : 1);
            z = MatrixUtils.createRealMatrix(m + 1, 8 - from);
            d = m - from - (intercept ? 1 : 0);
            for (int i = 0; i <= m; i++) {
                for (int j = 0; j < flat.getColumnDimension(); j++) {
                    flat.setEntry(i, j, j < from ? x[i][0] : 1);
                }
                for (int j = from; j < 8; j++) {
                    z.setEntry(
                            i,
                            j - from,
                            j < 4
                                    ? x[i][j] / scale(x, j, intercept)
                                    : j < 7 ? x[i][j] : (intercept ? 1 : 0) - x[i][5] - x[i][6]);
                }
            }
            RealMatrix seen = training(z);
            double trace = seen.transpose()
                    .multiply(projected(MatrixUtils.createRealIdentityMatrix(m)))
                    .multiply(seen)
                    .getTrace();
            for (int step = 0; step <= 12; step++) {
                double weight = step == 0 ? 0.5 : (arcsine(step) - arcsine(step - 1)) / 2;
                for (int mask = 0; mask < 1 << z.getColumnDimension(); mask++) {
                    if (Integer.bitCount(mask) < d) {
                        prior += weight * Math.pow(ODDS, Integer.bitCount(mask));
                        add(
                                step == 0 ? 0 : Math.pow(10, (step - 4) / 2.0) * d / trace,
                                mask,
                                weight * Math.pow(ODDS, Integer.bitCount(mask)));
                    }
                }
            }
        }

        private double scale(double[][] x, int j, boolean intercept) {
            double mean =
                    intercept ? IntStream.range(0, m).mapToDouble(i -> x[i][j]).sum() / m : 0;
            return Math.sqrt(IntStream.range(0, m)
                            .mapToDouble(i -> Math.pow(x[i][j] - mean, 2))
                            .sum()
                    / m);
        }

        /** The Beta(½, ½) distribution function at the upper edge of a step. */
        private static double arcsine(int step) {
            double ratio = Math.pow(10, (step - 3.5) / 2);
            return step == 0 ? 0 : step == 12 ? 1 : 2 / Math.PI * Math.asin(Math.sqrt(ratio / (1 + ratio)));
        }

        private RealMatrix projected(RealMatrix precision) {
            if (d == m) {
                return precision;
            }
            RealMatrix bf = precision.multiply(training(flat));
            return precision.subtract(
                    bf.multiply(inverse(training(flat).transpose().multiply(bf)))
                            .multiply(bf.transpose()));
        }

        private RealMatrix training(RealMatrix rows) {
            return rows.getSubMatrix(0, m - 1, 0, rows.getColumnDimension() - 1);
        }

        private static RealMatrix inverse(RealMatrix matrix) {
            return new LUDecomposition(matrix, 0).getSolver().getInverse();
        }

        private static double dot(RealMatrix first, RealMatrix second) {
            return first.getColumnVector(0).dotProduct(second.getColumnVector(0));
        }

        private double misfit(RealMatrix covariance) {
            return dot(y, projected(inverse(covariance)).multiply(y));
        }

        private double logDensity(RealMatrix covariance) {
            double volume = d == m
                    ? 1
                    : new LUDecomposition(training(flat)
                                    .transpose()
                                    .multiply(inverse(covariance))
                                    .multiply(training(flat)))
                            .getDeterminant();
            return -(Math.log(new LUDecomposition(covariance).getDeterminant() * volume)
                            + (variance > 0 ? misfit(covariance) / variance : d * Math.log(misfit(covariance))))
                    / 2;
        }

        private void add(double tau, int mask, double weight) {
            RealMatrix all = MatrixUtils.createRealIdentityMatrix(m + 1)
                    .add(z.multiply(z.transpose()).scalarMultiply(tau));
            int[] large = BitSet.valueOf(new long[] {mask}).stream().toArray();
            if (large.length > 0) {
                RealMatrix chosen = MatrixUtils.createRealMatrix(
                        Dense.tabulate(m + 1, large.length, (i, j) -> z.getEntry(i, large[j])));
                RealMatrix b = projected(inverse(all.getSubMatrix(0, m - 1, 0, m - 1)));
                RealMatrix gram = training(chosen).transpose().multiply(b).multiply(training(chosen));
                if (new SingularValueDecomposition(gram).getConditionNumber() > 1e11) {
                    return;
                }
                RealMatrix withTarget = training(chosen).transpose().multiply(b).multiply(y);
                double explained = dot(withTarget, inverse(gram).multiply(withTarget));
                double noise = variance > 0 ? variance : (dot(y, b.multiply(y)) - explained) / (d - large.length);
                all = all.add(chosen.multiply(inverse(gram))
                        .multiply(chosen.transpose())
                        .scalarMultiply(Math.max(m, explained / large.length / noise - 1)));
            }
            RealMatrix seen = all.getSubMatrix(0, m - 1, 0, m - 1);
            double share = weight * Math.exp(logDensity(seen) - logDensity(MatrixUtils.createRealIdentityMatrix(m)));
            RealMatrix carried = inverse(seen).multiply(all.getSubMatrix(0, m - 1, m, m));
            if (d < m) {
                RealMatrix bf = inverse(seen).multiply(training(flat));
                carried = carried.add(
                        bf.multiply(inverse(training(flat).transpose().multiply(bf))
                                .multiply(flat.getRowMatrix(m)
                                        .transpose()
                                        .subtract(training(flat).transpose().multiply(carried)))));
            }
            RealMatrix error = MatrixUtils.createColumnRealMatrix(
                    carried.getColumnVector(0).mapMultiply(-1).append(1).toArray());
            evidence += share;
            first += share * dot(carried, y);
            second += share
                    * (Math.pow(dot(carried, y), 2)
                            + dot(error, all.multiply(error)) * (variance > 0 ? variance : misfit(seen) / (d - 2)));
        }
    }

    @Test
    void aSampleAgreesWithWeighingEveryModel() {
        Random random = new Random(3);
        double[][] x = rows(40, random);
        Arrays.stream(x).forEach(row -> row[2] = row[1] + 0.3 * row[2]);
        double[] y = Arrays.stream(x)
                .mapToDouble(row -> row[1] + 0.3 * row[0] + 0.7 * row[5] + random.nextGaussian())
                .toArray();
        SparseMixedModel model = SparseMixedModel.of(
                        problem(ColumnProducts.of(Dataset.of(LAYOUT, x, y)), true, List.of(), OptionalDouble.empty()),
                        Execution.SERIAL)
                .orElseThrow();
        MixedFit exact = new MixedFit(model, Visits.all(model));
        MixedFit sampled = new MixedFit(
                model,
                LongStream.range(0, 8)
                        .mapToObj(seed -> Visits.sample(model, seed))
                        .flatMap(List::stream)
                        .toList());
        for (int column = 0; column < 7; column++) {
            Distribution expected = exact.posterior().coefficient(column);
            assertThat(sampled.posterior().coefficient(column).mean())
                    .isCloseTo(expected.mean(), within(0.05 * expected.sd()));
            assertThat(sampled.posterior().coefficient(column).sd()).isCloseTo(expected.sd(), withinPercentage(5));
        }
        assertThat(sampled.backgroundShare()).isCloseTo(exact.backgroundShare(), within(0.03));
        assertThat(sampled.logBayesFactor()).isBetween(exact.logBayesFactor() - 1, exact.logBayesFactor());
    }

    /** With few factors, new rows lie where the data have measured the weights, which independent variances alone would miss. */
    @ParameterizedTest
    @CsvSource({"0, 3", "0, 600", "8, 3", "8, 600"})
    void manyColumnsNeedNoMatrixAndKeepTheirIntervalsHonest(int factors, int trueCount) {
        Random random = new Random(5);
        double[][] loadings = Dense.tabulate(factors, 600, (i, j) -> 2 * random.nextGaussian());
        double[][] x = Dense.tabulate(500, 600, (i, j) -> random.nextGaussian());
        Arrays.stream(x)
                .forEach(row -> Dense.addCombination(
                        row,
                        Vector.tabulate(factors, i -> random.nextGaussian()).toArray(),
                        loadings));
        double[] weights = Vector.tabulate(
                        600, j -> j < trueCount ? 2 * random.nextGaussian() / Math.sqrt(trueCount) : 0)
                .toArray();
        double[] y = Arrays.stream(x)
                .mapToDouble(row -> Vector.dot(row, weights, 600) + random.nextGaussian())
                .toArray();
        CrossProducts products = ColumnProducts.of(Dataset.of(Arrays.copyOf(x, 150), Arrays.copyOf(y, 150)));
        MixedProblem problem = new MixedProblem(
                products,
                products,
                true,
                List.of(),
                Set.of(),
                count -> size -> Math.log((size + 1.0) / (2 * count)),
                true,
                OptionalDouble.empty(),
                1);
        CompactPosterior posterior = fit(problem).posterior();

        double squares = 0;
        for (int i = 150; i < 500; i++) {
            Distribution forecast = posterior.predict(NewRow.of(x[i]));
            squares += Math.pow(y[i] - forecast.mean(), 2) / forecast.variance();
        }
        assertThat(posterior.factor()).isEmpty();
        assertThat(Math.sqrt(squares / 350)).isBetween(0.8, 1.2);
        assertThat(SparseMixedModel.fit(problem, Execution.DEFAULTS.withThreads(3))
                        .orElseThrow()
                        .posterior())
                .isEqualTo(posterior);
    }
}
