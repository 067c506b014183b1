package occam.multilevel.veto;

import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import occam.core.linalg.Vector;
import occam.multilevel.block.Factor;
import occam.multilevel.block.Moments;
import occam.multilevel.block.ScaledRows;
import occam.multilevel.mixture.Component;
import occam.multilevel.mixture.Em;
import occam.multilevel.mixture.MixtureFit;

/**
 * One regime that is not a plain regression. With η the least-squares fit, its mean is linear in the features, η²,
 * η³ and, if they help, the features' squares; its log variance is linear in η and η², or in the features and η²; and
 * its noise has any shape with one peak.
 */
final class CurvedRegime {
    private static final int SCORING_STEPS = 12;
    private static final int SHAPE_STEPS = 30;
    private static final int MOST_SQUARES = 50;

    /** The log variance stays within this of its first estimate: a factor of 20 in the standard deviation. */
    private static final double LOG_VARIANCE_RANGE = 6;

    private final Em em;
    private final ScaledRows sample;
    private final double charge;
    private final double tolerance;
    private final double[] index;
    private final ScaledRows means;

    /** Takes the charge for each parameter. */
    CurvedRegime(Em em, double charge) {
        this.em = em;
        this.sample = em.sample();
        this.charge = charge;
        this.tolerance = Math.max(0.05, 1e-4 * sample.rows());
        int size = sample.size();
        double[] weights =
                Factor.leastSquares(sample.moments(1, row -> 0).get(0)).weights();
        this.index = new double[sample.rows()];
        Arrays.setAll(index, row -> sample.value(row, size) - sample.residual(row, weights));
        double spread = Math.sqrt(Vector.dot(index, index, index.length) / index.length);
        Arrays.setAll(index, row -> spread > 0 ? index[row] / spread : 0);
        ScaledRows plain = basis(0);
        ScaledRows squared = size > 2 && size <= MOST_SQUARES ? basis(size - 1) : plain;
        this.means = penalisedMisfit(squared) < penalisedMisfit(plain) ? squared : plain;
    }

    /** Returns the rows with η², η³ and some features' squares after their own columns. */
    private ScaledRows basis(int squares) {
        int size = sample.size();
        return ScaledRows.tabulate(index.length, size + 2 + squares, (row, j) -> {
            if (j < size || j == size + 2 + squares) {
                return sample.value(row, Math.min(j, size));
            }
            double base = j < size + 2 ? index[row] : sample.value(row, j - size - 1);
            return base * base * (j == size + 1 ? base : 1);
        });
    }

    private double penalisedMisfit(ScaledRows basis) {
        double misfit = Factor.leastSquares(basis.moments(1, row -> 0).get(0)).misfit();
        return 0.5 * index.length * Math.log(misfit / index.length + em.roundingVariance()) + charge * basis.size();
    }

    /** Returns a narrow component and a wide one to one side of it, from which EM can fit skewed or heavy tails. */
    static List<Component> coreAndTail(Component one, double side) {
        double[] shifted = one.weights().clone();
        shifted[0] += side * Math.sqrt(one.variance());
        return List.of(
                new Component(0.75, one.weights(), one.variance() / 3),
                new Component(0.25, shifted, 2 * one.variance()));
    }

    double penalisedLogLikelihood() {
        int size = sample.size();
        ScaledRows byIndex = ScaledRows.tabulate(
                index.length, 3, (row, j) -> j == 0 ? 1 : j == 1 ? index[row] : means.value(row, size));
        Fitted best = new Fitted(byIndex);
        if (size > 2) {
            Fitted byFeatures = new Fitted(
                    ScaledRows.tabulate(index.length, size + 1, (row, j) -> j == 0 ? 1 : means.value(row, j)));
            best = byFeatures.score > best.score ? byFeatures : best;
        }
        return best.score + gainFromShape(best);
    }

    /** Returns what a mixture with one peak gains over the normal on the standardised residuals, net of its charge. */
    private double gainFromShape(Fitted fitted) {
        ScaledRows noise = ScaledRows.tabulate(index.length, 1, (row, j) -> j == 0 ? 1 : fitted.standardised(row));
        double rounding = em.roundingVariance()
                * Arrays.stream(fitted.precisions).average().orElseThrow();
        Em shapes = new Em(noise, rounding, Em.Form.FREE, Math.max(5, 0.01 * index.length), em.execution());
        Component normal = new Component(1, new double[1], 1);
        double base = shapes.expect(List.of(normal)).logLikelihood();
        double skew = Math.signum(IntStream.range(0, index.length)
                .mapToDouble(row -> Math.pow(noise.value(row, 1), 3))
                .sum());
        MixtureFit fit = shapes.run(shapes.expect(coreAndTail(normal, skew)), SHAPE_STEPS, tolerance);
        return new NoisePeaks(fit.components()).count() == 1 ? Math.max(0, fit.logLikelihood() - base - 3 * charge) : 0;
    }

    /** The mean by weighted least squares and the log variance by Fisher scoring, in turn. */
    private final class Fitted {
        private final double[] residuals = new double[index.length];
        private final double[] precisions = new double[index.length];
        private final double[] logVariances = new double[index.length];
        private final double score;

        /** Takes the columns in which the log variance is linear. */
        Fitted(ScaledRows basis) {
            Arrays.fill(precisions, 1);
            fitMean();
            double start =
                    Math.log(Vector.dot(residuals, residuals, index.length) / index.length + em.roundingVariance());
            Arrays.fill(logVariances, start);
            Arrays.fill(precisions, Math.exp(-start));
            double best = logLikelihood();
            for (int step = 0; step < SCORING_STEPS; step++) {
                fitVariance(basis, start);
                fitMean();
                double gain = logLikelihood() - best;
                best += Math.max(0, gain);
                if (Math.abs(gain) < tolerance) {
                    break;
                }
            }
            this.score = logLikelihood() - charge * (means.size() + basis.size());
        }

        double standardised(int row) {
            return residuals[row] * Math.sqrt(precisions[row]);
        }

        private void fitMean() {
            Moments moments = new Moments(means.size());
            double[] buffer = new double[means.size() + 1];
            double scale = Math.exp(logVariances[0]);
            for (int row = 0; row < index.length; row++) {
                moments.add(means.row(row, buffer), scale * precisions[row], scale * precisions[row]);
            }
            double[] weights = Factor.leastSquares(moments).weights();
            Arrays.setAll(residuals, row -> means.residual(row, weights));
        }

        private void fitVariance(ScaledRows basis, double start) {
            Moments moments = new Moments(basis.size());
            double[] buffer = new double[basis.size() + 1];
            for (int row = 0; row < index.length; row++) {
                basis.row(row, buffer)[basis.size()] = logVariances[row] + Math.min(scaledSquare(row), 20) - 1;
                moments.add(buffer, 1, 1);
            }
            double[] weights = Factor.leastSquares(moments).weights();
            for (int row = 0; row < index.length; row++) {
                double fitted = Vector.dot(basis.row(row, buffer), weights, weights.length);
                logVariances[row] = Math.max(start - LOG_VARIANCE_RANGE, Math.min(start + LOG_VARIANCE_RANGE, fitted));
                precisions[row] = Math.exp(-logVariances[row]);
            }
        }

        private double scaledSquare(int row) {
            return (residuals[row] * residuals[row] + em.roundingVariance()) * precisions[row];
        }

        private double logLikelihood() {
            double sum = 0;
            for (int row = 0; row < index.length; row++) {
                sum -= 0.5 * (logVariances[row] + scaledSquare(row));
            }
            return sum;
        }
    }
}
