package occam.multilevel.block;

/** A set of rows and its evidence, kept up to date by rank-one updates. It is for one thread. */
public final class RunningBlock {
    /** Removing the only row that informs a weight leaves 1 − leverage at rounding level. */
    private static final double LEAST_RATIO = 1e-16;

    private final BlockEvidence evidence;
    private final Factor factor;
    private final double[] buffer;
    private double count;

    /** log(|H|/|A|) is logRatio − log(pendingRatio): several updates then share one logarithm. */
    private double logRatio;

    private double pendingRatio = 1;

    RunningBlock(BlockEvidence evidence, Factor factor, int size, double count) {
        this.evidence = evidence;
        this.factor = factor;
        this.buffer = new double[size + 1];
        this.count = count;
        this.logRatio = count == 0 ? 0 : factor.logDeterminantRatio();
    }

    public double count() {
        return count;
    }

    public Factor factor() {
        return factor;
    }

    /** Becomes a copy of another block with the same hyperparameters, and returns itself. */
    public RunningBlock copyFrom(RunningBlock other) {
        factor.copyFrom(other.factor);
        count = other.count;
        logRatio = other.logRatio;
        pendingRatio = other.pendingRatio;
        return this;
    }

    /** Adds a row (sign 1) or removes it (sign −1). */
    public void add(ScaledRows sample, int row, int sign) {
        absorb(sample.row(row, buffer), sign);
        count += sign;
    }

    /** Adds or removes {@code rows} rows, given as fewer rows with the same cross-products. */
    public void add(double[][] equivalentRows, int rows, int sign) {
        for (double[] row : equivalentRows) {
            System.arraycopy(row, 0, buffer, 0, buffer.length);
            absorb(buffer, sign);
        }
        count += sign * rows;
    }

    public double logEvidence() {
        return evidence.logEvidence(count, logRatio(), factor.misfit());
    }

    /** Returns the log evidence, or −∞ if the block has fewer rows than it needs. */
    public double logEvidence(int minRows) {
        return count < minRows ? LogMath.NEVER : logEvidence();
    }

    /** Returns what the log evidence would be if the row were added or removed. */
    double logEvidenceWith(ScaledRows sample, int row, int sign) {
        double ratio = Math.max(LEAST_RATIO, 1 + sign * factor.leverage(sample.row(row, buffer)));
        double residual = buffer[buffer.length - 1];
        double misfit = Math.max(0, factor.misfit() + sign * residual * residual / ratio);
        return evidence.logEvidence(count + sign, logRatio() + Math.log(ratio), misfit);
    }

    /** Returns 1 / E[β], the squared scale of the Student-t noise. */
    public double noiseVariance() {
        return evidence.noiseVariance(count, factor.misfit());
    }

    public double degreesOfFreedom() {
        return 2 * BlockEvidence.SHAPE + count;
    }

    private void absorb(double[] row, int sign) {
        pendingRatio *= factor.update(row, sign);
        if (pendingRatio < 1e-100 || pendingRatio > 1e100) {
            settleRatio();
        }
    }

    private double logRatio() {
        if (pendingRatio != 1) {
            settleRatio();
        }
        return logRatio;
    }

    private void settleRatio() {
        logRatio -= Math.log(pendingRatio);
        pendingRatio = 1;
    }
}
