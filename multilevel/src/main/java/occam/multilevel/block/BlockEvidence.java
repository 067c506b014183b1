package occam.multilevel.block;

import java.util.Arrays;
import java.util.List;
import occam.core.linalg.Dense;
import occam.multilevel.Hyperparameters;
import org.apache.commons.numbers.gamma.LogGamma;

/**
 * The evidence that every block shares, under the normal-gamma prior w | β ~ N(0, (βA)⁻¹), β ~ Gamma(a, b) on
 * standardised data. A has one precision for the intercept and one for the slopes. For a block of n rows,
 *
 * <pre>log p(y) = a log b − log Γ(a) + log Γ(a + n/2) − ½ log(|H|/|A|) − (a + n/2) log(b + S/2) − (n/2) log 2π</pre>
 *
 * where the misfit S gains n h²/12 for a target recorded in steps of h.
 */
public final class BlockEvidence {
    /** a. Left free it grows without limit, and a block would pay nothing for a noise level of its own. */
    static final double SHAPE = 1;

    /** Above this, as with g below m, a block could imitate having no weights and cost nothing. */
    private static final double MOST_PRECISION = 1;

    /** Per row of data. With the least resolution, it keeps every pivot above rounding error. */
    private static final double LEAST_PRECISION = 1e-12;

    private static final double LEAST_RESOLUTION = 1e-6;
    private static final double TOLERANCE = 1e-3;
    private static final int MOST_STEPS = 100;

    private final Constants constants;
    private final double[] ridge;
    private final double rate;
    private final double logRate;

    /** What does not change with the hyperparameters. */
    private static final class Constants {
        private final double roundingVariance;
        private final double logUnit;
        private final double[] logGammas;

        Constants(int rows, double resolution, double scale) {
            double step = Math.max(LEAST_RESOLUTION, resolution / scale);
            roundingVariance = step * step / 12;
            logUnit = 0.5 * Math.log(2 * Math.PI) + Math.log(scale);
            logGammas = new double[rows + 2];
            for (int n = 0; n < logGammas.length; n++) {
                // Γ(x + 1) = x Γ(x), restarted now and then so that rounding errors do not pile up
                logGammas[n] = n % 1024 < 2
                        ? LogGamma.value(SHAPE + n / 2.0)
                        : logGammas[n - 2] + Math.log(SHAPE + n / 2.0 - 1);
            }
        }

        double logGamma(double count) {
            int whole = (int) count;
            return whole == count && whole < logGammas.length ? logGammas[whole] : LogGamma.value(SHAPE + count / 2);
        }
    }

    private BlockEvidence(Constants constants, int size, double intercept, double slopes, double rate) {
        this.constants = constants;
        this.ridge = new double[size];
        double least = LEAST_PRECISION * constants.logGammas.length;
        Arrays.setAll(ridge, j -> Math.max(least, Math.min(MOST_PRECISION, j == 0 ? intercept : slopes)));
        this.rate = rate;
        this.logRate = Math.log(rate);
    }

    /**
     * Returns weak hyperparameters from which to start.
     *
     * @param resolution h, in the user's units
     * @param scale by which the target was divided, so that evidences are densities in the user's units
     */
    public static BlockEvidence initial(ScaledRows sample, double resolution, double scale) {
        BlockEvidence one = new BlockEvidence(new Constants(sample.rows(), resolution, scale), sample.size(), 1, 1, 1)
                .tuned(sample.moments(1, row -> 0));
        // Blocks have less noise than the whole, and levels that differ.
        return new BlockEvidence(one.constants, sample.size(), one.rate / 4, one.precision(1) / 4, one.rate / 2);
    }

    /** Returns far weaker hyperparameters, under which blocks with steep slopes and little noise can be found. */
    public BlockEvidence vague() {
        return new BlockEvidence(constants, ridge.length, rate / 1000, rate / 1000, rate / 10);
    }

    /** Returns h²/12 on the standardised scale. */
    public double roundingVariance() {
        return constants.roundingVariance;
    }

    /** Returns A's entry for a column, of which 0 is the intercept's. Any beyond the sample's are slopes too. */
    public double precision(int column) {
        return ridge[Math.min(column, ridge.length - 1)];
    }

    public RunningBlock emptyBlock() {
        return new RunningBlock(this, new Factor(ridge), ridge.length, 0);
    }

    public RunningBlock block(Moments moments) {
        return new RunningBlock(this, new Factor(ridge, moments), ridge.length, moments.count());
    }

    double logEvidence(double count, double logDeterminantRatio, double misfit) {
        return SHAPE * logRate
                + (constants.logGamma(count) - constants.logGammas[0])
                - 0.5 * logDeterminantRatio
                - (SHAPE + count / 2) * Math.log(posteriorRate(count, misfit))
                - count * constants.logUnit;
    }

    /** Returns 1 / E[β] for a block of this many rows and this misfit. */
    public double noiseVariance(double count, double misfit) {
        return posteriorRate(count, misfit) / (SHAPE + count / 2);
    }

    private double posteriorRate(double count, double misfit) {
        return rate + (misfit + count * constants.roundingVariance) / 2;
    }

    public double sum(List<Moments> blocks) {
        double sum = 0;
        for (Moments moments : blocks) {
            sum += block(moments).logEvidence();
        }
        return sum;
    }

    /** Returns the hyperparameters that maximise the blocks' summed evidence, never doing worse than these. */
    public BlockEvidence tuned(List<Moments> blocks) {
        BlockEvidence current = this;
        double score = sum(blocks);
        for (int step = 0; step < MOST_STEPS; step++) {
            BlockEvidence next = current.reestimated(blocks);
            double gain = next.sum(blocks) - score;
            current = gain > 0 ? next : current;
            score += gain;
            if (!(gain > TOLERANCE)) {
                break;
            }
        }
        return current;
    }

    /** MacKay's update α = Σ γ / Σ E[β] w², for the intercept and for the slopes, and b = K a / Σ E[β]. */
    private BlockEvidence reestimated(List<Moments> blocks) {
        double[] determined = new double[2];
        double[] squares = new double[2];
        double precisions = 0;
        for (Moments moments : blocks) {
            RunningBlock block = block(moments);
            double precision = 1 / block.noiseVariance();
            double[] weights = block.factor().weights();
            double[][] inverse = block.factor().inverse();
            for (int j = 0; j < ridge.length; j++) {
                determined[Math.min(j, 1)] += 1 - ridge[j] * inverse[j][j];
            }
            double interceptSquare = weights[0] * weights[0];
            squares[0] += precision * interceptSquare;
            weights[0] = 0;
            squares[1] += precision * Dense.squares(weights);
            precisions += precision;
        }
        return new BlockEvidence(
                constants,
                ridge.length,
                squares[0] > 0 ? determined[0] / squares[0] : MOST_PRECISION,
                squares[1] > 0 ? determined[1] / squares[1] : MOST_PRECISION,
                blocks.size() * SHAPE / precisions);
    }

    public Hyperparameters hyperparameters() {
        return new Hyperparameters(precision(0), precision(1), SHAPE, rate, roundingVariance());
    }
}
