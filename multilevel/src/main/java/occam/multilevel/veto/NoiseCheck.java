package occam.multilevel.veto;

import java.util.List;
import java.util.stream.Stream;
import occam.multilevel.block.BlockEvidence;
import occam.multilevel.block.Moments;
import occam.multilevel.block.ScaledRows;
import occam.multilevel.search.FoundPartition;
import org.apache.commons.numbers.gamma.LogGamma;

/**
 * Scores a partition under other noise than independent and normal, with the same priors on the blocks. Outliers and
 * runs of like residuals pass for blocks under normal noise; under the noise that explains them they gain nothing.
 */
public final class NoiseCheck {
    public static final String NORMAL = "normal";
    public static final String HEAVY_TAILED = "heavy-tailed";
    static final String AUTOCORRELATED = "AR(1)";

    private static final double[] DEGREES_OF_FREEDOM = {8, 4, 2, 1};
    private static final double MOST_CORRELATION = 0.999;
    private static final double TOLERANCE = 0.05;
    private static final int MOST_STEPS = 30;

    /** The noise that suits a partition best, and the summed log evidence under it. */
    public record Verdict(String noise, double logEvidence) {
        Verdict or(Verdict other) {
            return other.logEvidence > logEvidence ? other : this;
        }
    }

    /** Blocks fitted to transformed rows, and their log evidence with the transformation accounted for. */
    private record State(BlockEvidence evidence, List<Moments> moments, double logEvidence) {
        static State of(BlockEvidence start, List<Moments> moments, double correction) {
            BlockEvidence tuned = start.tuned(moments);
            return new State(tuned, moments, tuned.sum(moments) + correction);
        }

        double[][] weights() {
            return moments.stream()
                    .map(block -> evidence.block(block).factor().weights())
                    .toArray(double[][]::new);
        }
    }

    private final ScaledRows sample;
    private final int[] labels;
    private final State normal;

    /** Takes the partition's moments and the hyperparameters tuned to them. */
    public NoiseCheck(ScaledRows sample, FoundPartition partition, List<Moments> moments, BlockEvidence tuned) {
        this.sample = sample;
        this.labels = partition.labels(sample.rows());
        this.normal = new State(tuned, moments, tuned.sum(moments));
    }

    /** Each other noise is charged ½ log m for its one more hyperparameter. */
    public Verdict best(boolean ordered) {
        double charge = 0.5 * Math.log(sample.rows());
        Verdict verdict =
                new Verdict(NORMAL, normal.logEvidence()).or(new Verdict(HEAVY_TAILED, heavyTailed() - charge));
        return ordered ? verdict.or(new Verdict(AUTOCORRELATED, autocorrelated() - charge)) : verdict;
    }

    /** Returns a lower bound on the log evidence under Student-t noise, lowering ν for as long as that helps. */
    double heavyTailed() {
        State best = normal;
        for (double nu : DEGREES_OF_FREEDOM) {
            State state = reweighted(best, nu);
            for (int step = 1; step < MOST_STEPS; step++) {
                State next = reweighted(state, nu);
                double gain = next.logEvidence() - state.logEvidence();
                state = next;
                boolean hopeless = state.logEvidence() + MOST_STEPS * gain < best.logEvidence();
                if (gain < TOLERANCE || hopeless) {
                    break;
                }
            }
            if (!(state.logEvidence() > best.logEvidence())) {
                break;
            }
            best = state;
        }
        return best.logEvidence();
    }

    /** Returns the log evidence under AR(1) noise that starts afresh in each block, with ρ from the residuals. */
    double autocorrelated() {
        State best = normal;
        for (int step = 0; step < MOST_STEPS; step++) {
            State next = whitened(best.evidence(), correlation(best.weights()));
            double gain = next.logEvidence() - best.logEvidence();
            best = gain > 0 ? next : best;
            if (!(gain > TOLERANCE)) {
                break;
            }
        }
        return best.logEvidence();
    }

    /**
     * For any u > 0, the t density of a residual δ is at least a normal kernel of precision u times a factor of u alone,
     * with equality at u = (ν + 1) / (ν + δ²). So the evidence of the weighted rows, times those factors, is a bound.
     */
    private State reweighted(State state, double nu) {
        double[][] weights = state.weights();
        double[] variances = state.moments().stream()
                .mapToDouble(block -> state.evidence().block(block).noiseVariance())
                .toArray();
        double half = (nu + 1) / 2;
        double correction = sample.rows()
                * (LogGamma.value(half)
                        - LogGamma.value(nu / 2)
                        + 0.5 * Math.log(2 / nu)
                        + half * (1 + Math.log(nu / (nu + 1))));
        List<Moments> moments = emptyMoments();
        double[] buffer = new double[sample.size() + 1];
        for (int row = 0; row < labels.length; row++) {
            int block = labels[row];
            double residual = sample.residual(row, weights[block]);
            double u = (nu + 1) / (nu + (residual * residual + state.evidence().roundingVariance()) / variances[block]);
            moments.get(block).add(sample.row(row, buffer), u, 1);
            correction += half * Math.log(u) - u * nu / 2;
        }
        return State.of(state.evidence(), moments, correction);
    }

    private double correlation(double[][] weights) {
        double products = 0;
        double squares = Double.MIN_NORMAL;
        double previous = 0;
        for (int row = 0; row < labels.length; row++) {
            double residual = sample.residual(row, weights[labels[row]]);
            if (continues(row)) {
                products += residual * previous;
                squares += previous * previous;
            }
            previous = residual;
        }
        return Math.max(0, Math.min(MOST_CORRELATION, products / squares));
    }

    /** Takes ρ times the previous row from each row, and scales a block's first by √(1 − ρ²). */
    private State whitened(BlockEvidence start, double rho) {
        List<Moments> moments = emptyMoments();
        double[] buffer = new double[sample.size() + 1];
        for (int row = 0; row < labels.length; row++) {
            sample.row(row, buffer);
            for (int j = 0; j < buffer.length && continues(row); j++) {
                buffer[j] -= rho * sample.value(row - 1, j);
            }
            moments.get(labels[row]).add(buffer, continues(row) ? 1 : 1 - rho * rho, 1);
        }
        return State.of(start, moments, moments.size() * 0.5 * Math.log1p(-rho * rho));
    }

    private boolean continues(int row) {
        return row > 0 && labels[row] == labels[row - 1];
    }

    private List<Moments> emptyMoments() {
        return Stream.generate(() -> new Moments(sample.size()))
                .limit(normal.moments().size())
                .toList();
    }
}
