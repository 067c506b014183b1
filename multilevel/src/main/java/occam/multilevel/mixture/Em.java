package occam.multilevel.mixture;

import java.util.List;
import java.util.function.IntToDoubleFunction;
import java.util.stream.IntStream;
import occam.core.Execution;
import occam.core.linalg.Dense;
import occam.multilevel.block.Factor;
import occam.multilevel.block.LogMath;
import occam.multilevel.block.Moments;
import occam.multilevel.block.ScaledRows;

/**
 * Fits a mixture of regressions by expectation and maximisation. Every squared residual gains h²/12, as in the evidence.
 *
 * @param sample the rows
 * @param roundingVariance h²/12
 * @param floors whether noise is held at or above a {@link #floor}, so that a few rows in a line are not a regime
 * @param fewestRows a run stops before a component's expected number of rows falls below this
 * @param execution for passes over many rows
 */
public record Em(ScaledRows sample, double roundingVariance, boolean floors, double fewestRows, Execution execution) {
    private static final int PANELS_PER_JOB = 64;

    /** With floors, no component's noise is below this fraction of the average. */
    private static final double LEAST_NOISE = 0.1;

    public Em on(ScaledRows other, double fewest) {
        return new Em(other, roundingVariance, floors, fewest, execution);
    }

    public Em withoutFloors() {
        return new Em(sample, roundingVariance, false, fewestRows, execution);
    }

    /** Returns the one regression through all the rows. */
    public MixtureFit single() {
        return expect(maximise(List.of(sample.moments())));
    }

    /** Takes steps until one gains less than the tolerance, and returns the best mixture that it met. */
    public MixtureFit run(MixtureFit start, int mostSteps, double tolerance) {
        MixtureFit fit = start;
        for (int step = 0; step < mostSteps && fit.fewestRows() > 1; step++) {
            MixtureFit next = expect(maximise(fit.moments()));
            double gain = next.logLikelihood() - fit.logLikelihood();
            if (!(gain > 0) || (next.fewestRows() < fewestRows && next.fewestRows() < fit.fewestRows())) {
                break;
            }
            fit = next;
            if (gain < tolerance) {
                break;
            }
        }
        return fit;
    }

    /** Returns the memberships that the components give the rows. */
    public MixtureFit expect(List<Component> components) {
        Totals total = new Totals(components);
        int jobs = (sample.panels().length + PANELS_PER_JOB - 1) / PANELS_PER_JOB;
        execution.forEach(jobs, job -> new Totals(components).over(job * PANELS_PER_JOB), total::add);
        return new MixtureFit(components, total.moments, total.logLikelihood, total.entropy);
    }

    /** Returns the components that suit the memberships. */
    private List<Component> maximise(List<Moments> blocks) {
        List<Component> components = blocks.stream()
                .map(moments -> fitted(moments, moments.count() / sample.rows()))
                .toList();
        return floors ? floored(components) : components;
    }

    Component fitted(Moments moments, double share) {
        double[] weights = Factor.leastSquares(moments).weights();
        return new Component(share, weights, moments.residualSquares(weights) / moments.count() + roundingVariance);
    }

    /** Returns the least variance of a component, given each one's share times its sd. It is never below h². */
    public static double floor(int count, IntToDoubleFunction part, double roundingVariance) {
        double average = IntStream.range(0, count).mapToDouble(part).sum();
        return Math.max(12 * roundingVariance, Math.pow(LEAST_NOISE * average, 2));
    }

    public List<Component> floored(List<Component> components) {
        double floor = floor(
                components.size(),
                k -> components.get(k).share() * Math.sqrt(components.get(k).variance()),
                roundingVariance);
        return components.stream()
                .map(c -> new Component(c.share(), c.weights(), Math.max(floor, c.variance())))
                .toList();
    }

    /** Returns the probability that one row belongs to each component. */
    public double[] membership(List<Component> components, int row) {
        double[] terms = new double[components.size()];
        for (int k = 0; k < terms.length; k++) {
            Component component = components.get(k);
            double residual = sample.residual(row, component.weights());
            terms[k] = component.logPeak(roundingVariance) - 0.5 * residual * residual / component.variance();
        }
        LogMath.normalise(terms);
        return terms;
    }

    /** The sums of one expectation step over some of the panels. */
    private final class Totals {
        private final List<Component> components;
        private final List<Moments> moments;
        private double logLikelihood;
        private double entropy;

        Totals(List<Component> components) {
            this.components = components;
            this.moments = Moments.empty(components.size(), sample.size());
        }

        Totals over(int firstPanel) {
            int longest = sample.panels()[firstPanel][0].length;
            double[][] terms = new double[components.size()][longest];

            for (int p = firstPanel; p < Math.min(sample.panels().length, firstPanel + PANELS_PER_JOB); p++) {
                double[][] panel = sample.panels()[p];
                for (int k = 0; k < terms.length; k++) {
                    logDensities(panel, components.get(k), terms[k]);
                }
                toMemberships(terms, panel[0].length);
                for (int k = 0; k < terms.length; k++) {
                    moments.get(k).add(panel, terms[k]);
                }
            }
            return this;
        }

        void add(Totals other) {
            for (int k = 0; k < moments.size(); k++) {
                moments.get(k).add(other.moments.get(k));
            }
            logLikelihood += other.logLikelihood;
            entropy += other.entropy;
        }

        private void logDensities(double[][] panel, Component component, double[] result) {
            double[] target = panel[panel.length - 1];
            System.arraycopy(target, 0, result, 0, target.length);
            for (int j = 0; j < panel.length - 1; j++) {
                Dense.addScaled(result, -component.weights()[j], panel[j], target.length);
            }
            parabola(result, component.logPeak(roundingVariance), -0.5 / component.variance(), target.length);
        }

        /** A row's total lies between 1 and K, so those of a hundred rows can share one logarithm. */
        private void toMemberships(double[][] terms, int length) {
            double product = 1;
            for (int i = 0; i < length; i++) {
                product *= normalise(terms, i);
                if (product > 1e200 || i == length - 1) {
                    double logarithm = Math.log(product);
                    logLikelihood += logarithm;
                    entropy += logarithm;
                    product = 1;
                }
            }
        }

        /** Turns one row's log densities into memberships, and returns their total relative to the largest. */
        private double normalise(double[][] terms, int i) {
            double largest = terms[0][i];
            for (double[] component : terms) {
                largest = Math.max(largest, component[i]);
            }
            double total = 0;
            double weightedGaps = 0;
            for (double[] component : terms) {
                double gap = component[i] - largest;
                component[i] = gap == 0 ? 1 : gap > -LogMath.NEGLIGIBLE ? Math.exp(gap) : 0;
                total += component[i];
                weightedGaps += component[i] * gap;
            }
            double share = 1 / total;
            for (double[] component : terms) {
                component[i] *= share;
            }
            logLikelihood += largest;
            entropy -= weightedGaps * share;
            return total;
        }
    }

    private static void parabola(double[] values, double peak, double curvature, int length) {
        for (int i = 0; i < length; i++) {
            values[i] = peak + curvature * values[i] * values[i];
        }
    }
}
