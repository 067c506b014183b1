package occam.tribuo;

import com.oracle.labs.mlrg.olcut.util.Pair;
import java.util.Comparator;
import java.util.List;
import java.util.function.IntToDoubleFunction;
import java.util.stream.IntStream;
import occam.pipeline.model.Keep;
import occam.pipeline.model.Model;
import org.tribuo.ImmutableFeatureMap;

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

    /** Returns each feature's value times its slope, largest first and without zeros. */
    static List<Pair<String, Double>> shares(IntToDoubleFunction slope, double[] row, ImmutableFeatureMap features) {
        return IntStream.range(0, row.length)
                .filter(id -> row[id] != 0 && slope.applyAsDouble(id) != 0)
                .mapToObj(id -> new Pair<>(features.get(id).getName(), slope.applyAsDouble(id) * row[id]))
                .sorted(Comparator.comparingDouble(share -> -Math.abs(share.getB())))
                .toList();
    }
}
