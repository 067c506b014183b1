package occam.selection;

import java.util.Arrays;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import occam.core.Decision;
import occam.core.Execution;
import occam.core.data.Dataset;
import occam.core.fit.Noise;
import occam.core.linalg.Vector;
import occam.core.stats.CountedProducts;
import occam.core.stats.CrossProducts;
import occam.selection.check.Scan;
import org.apache.commons.math3.stat.StatUtils;

/**
 * A Gaussian target's weights that are no precisions, such as a survey's. Heavy rows are then as noisy as light ones, and a weighted
 * slope varies more than least squares says.
 *
 * @param designEffect how many times more, which is Kish's mΣw²/(Σw)² if all rows are equally noisy
 */
public record SamplingWeights(double designEffect) implements Decision {
    /** Judges a sample of rows that are held elsewhere, by the weights in one of its roles. */
    public static Optional<SamplingWeights> in(Dataset sample, String weights, SelectOptions options) {
        Execution execution = Execution.DEFAULTS;
        Scan rows =
                new Scan(sample, new Scan.Meaning(Optional.empty(), Optional.of(weights), any -> Map.of()), execution);
        return LinearPilot.of(rows, Noise.weights(weights), RunPlan.of(options, execution))
                .sampling();
    }

    /** Under precisions the standardised squares are χ²₁ whatever the weight, which the evidence must speak against. */
    static Optional<SamplingWeights> in(double[] standardised, double[] weights) {
        double[] squares = Arrays.stream(standardised).map(r -> r * r).toArray();
        double mean = StatUtils.mean(weights);
        double effect = Vector.dot(weights, squares, squares.length) / StatUtils.sum(squares) / mean;
        double variance = 2 * StatUtils.variance(weights) / mean / mean / weights.length;
        return Optional.of(new SamplingWeights(effect))
                .filter(any -> effect > 1 + 1e-9 && Math.pow(effect - 1, 2) / variance > Math.log(weights.length));
    }

    /** Returns weighted products as the fewer rows that they are worth. */
    public CrossProducts counted(CrossProducts weighted) {
        return new CountedProducts(weighted, 1 / designEffect);
    }

    @Override
    public String choice() {
        return "sampling-weights";
    }

    @Override
    public String reason() {
        return String.format(
                Locale.ROOT,
                "Rows of more weight are not that much less noisy, so the weights are taken as sampling weights, and the rows count %.2f times less.",
                designEffect);
    }
}
