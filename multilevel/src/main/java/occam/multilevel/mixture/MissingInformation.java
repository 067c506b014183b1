package occam.multilevel.mixture;

import java.util.List;
import java.util.stream.IntStream;
import occam.core.linalg.Cholesky;
import occam.core.linalg.Dense;
import occam.core.linalg.Matrix;
import occam.multilevel.block.BlockEvidence;
import occam.multilevel.block.BlockPosterior;

/**
 * Widens a mixture's intervals for not knowing which block each row is in. By Louis (1982), the information observed is
 * what known memberships would give, less the variance of each row's score over its memberships. A block's parameters
 * are its weights, its log σ and its log share.
 */
public final class MissingInformation {
    /** A membership below this takes no information worth counting. */
    private static final double LEAST_MEMBERSHIP = 1e-3;

    private final Em em;
    private final List<Component> components;
    private final int size;
    private final int stride;

    /** The lower triangle of the observed information. */
    private final double[][] information;

    private MissingInformation(Em em, List<Component> components) {
        this.em = em;
        this.components = components;
        this.size = em.sample().size();
        this.stride = size + 2;
        this.information = Dense.triangle(components.size() * stride);
    }

    /** Returns the estimates with wider scales, or as they are if the likelihood has no clear peak there. */
    public static List<BlockPosterior> widened(
            Em em, List<Component> components, List<BlockPosterior> known, BlockEvidence evidence) {
        if (known.size() == 1) {
            return known;
        }
        MissingInformation sum = new MissingInformation(em, components);
        IntStream.range(0, known.size()).forEach(k -> sum.addComplete(k, known.get(k), evidence));
        sum.subtractMissing();
        return Cholesky.of(sum.information.length, (i, j) -> sum.information[i][j], 1e-14)
                .map(factor -> sum.withScales(known, factor.inverse()))
                .orElse(known);
    }

    /** Shares count as free Poisson rates, which leaves the other parameters' covariance as it is. */
    private void addComplete(int block, BlockPosterior estimate, BlockEvidence evidence) {
        int first = block * stride;
        for (int i = 0; i < size; i++) {
            for (int j = 0; j <= i; j++) {
                double prior = i == j ? evidence.precision(i) : 0;
                information[first + i][first + j] = (estimate.moments().get(i, j) + prior) / estimate.noiseVariance();
            }
        }
        information[first + size][first + size] =
                2 * evidence.block(estimate.moments()).degreesOfFreedom();
        information[first + size + 1][first + size + 1] = estimate.moments().count() + 1;
    }

    /** With memberships r and blocks' scores s, a row takes (δₖₗ rₖ − rₖ rₗ) sₖ sₗᵀ from blocks k and l. */
    private void subtractMissing() {
        double[][] scores = new double[components.size()][stride];
        for (int row = 0; row < em.sample().rows(); row++) {
            double[] r = em.membership(components, row);
            for (int k = 0; k < r.length; k++) {
                if (isOpen(r[k])) {
                    score(row, components.get(k), scores[k]);
                    for (int l = 0; l <= k; l++) {
                        if (isOpen(r[l])) {
                            subtract(k, l, (k == l ? r[k] : 0) - r[k] * r[l], scores);
                        }
                    }
                }
            }
        }
    }

    private static boolean isOpen(double membership) {
        return membership > LEAST_MEMBERSHIP && membership < 1 - LEAST_MEMBERSHIP;
    }

    private void score(int row, Component component, double[] score) {
        double residual = em.sample().residual(row, component.weights());
        for (int j = 0; j < size; j++) {
            score[j] = em.sample().value(row, j) * residual / component.variance();
        }
        score[size] = (residual * residual + em.roundingVariance()) / component.variance() - 1;
        score[size + 1] = 1;
    }

    private void subtract(int k, int l, double weight, double[][] scores) {
        double[] other = scores[l];
        for (int i = 0; i < stride; i++) {
            double[] sums = information[k * stride + i];
            double factor = weight * scores[k][i];
            int length = k == l ? i + 1 : stride;
            for (int j = 0; j < length; j++) {
                sums[l * stride + j] -= factor * other[j];
            }
        }
    }

    private List<BlockPosterior> withScales(List<BlockPosterior> known, double[][] covariance) {
        return IntStream.range(0, known.size())
                .mapToObj(k -> known.get(k)
                        .widened(Matrix.tabulate(size, size, (i, j) -> covariance[k * stride + i][k * stride + j])))
                .toList();
    }
}
