package occam.tribuo;

import com.oracle.labs.mlrg.olcut.util.Pair;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.IntStream;
import occam.core.predict.AverageLine;
import occam.pipeline.model.Breakdown;
import occam.pipeline.model.Keep;
import occam.pipeline.model.Model;

/** The lists of features by which Tribuo explains a model and a prediction. */
final class Scores {
    private Scores() {}

    /** Returns the inclusion probabilities, strongest first; all if n is negative. */
    static List<Pair<String, Double>> top(Model model, int n) {
        return model.scores().stream()
                .sorted(Keep.STRONGEST_FIRST)
                .limit(n < 0 ? Long.MAX_VALUE : n)
                .map(score -> new Pair<>(score.name(), score.inclusion()))
                .toList();
    }

    /**
     * Returns each feature's value times its slope, largest first and without zeros. With curves or pairs, it is how far
     * the feature's part lies from its part in a row of zeros.
     */
    static List<Pair<String, Double>> shares(
            Model model, AverageLine line, Function<double[], Breakdown> explained, double[] row) {
        List<String> inputs = model.inputs();
        double[] shares = new double[row.length];
        if (model.encoding().layout().width() == row.length) {
            Arrays.setAll(shares, id -> line.slope(id) * row[id]);
        } else {
            Map<String, Double> own = explained.apply(row).parts();
            Map<String, Double> none = explained.apply(new double[row.length]).parts();
            Arrays.setAll(shares, id -> own.getOrDefault(inputs.get(id), 0.0) - none.getOrDefault(inputs.get(id), 0.0));
        }
        double rounding = 1e-12 * Arrays.stream(shares).map(Math::abs).sum();
        return IntStream.range(0, row.length)
                .filter(id -> Math.abs(shares[id]) > rounding)
                .mapToObj(id -> new Pair<>(inputs.get(id), shares[id]))
                .sorted(Comparator.comparingDouble(share -> -Math.abs(share.getB())))
                .toList();
    }
}
