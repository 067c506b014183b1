package occam.tribuo;

import com.oracle.labs.mlrg.olcut.util.Pair;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.stream.IntStream;
import occam.core.InvalidInputException;
import occam.core.Words;
import occam.core.predict.AverageLine;
import occam.pipeline.model.Breakdown;
import occam.pipeline.model.Keep;
import occam.pipeline.model.Model;
import org.tribuo.Example;
import org.tribuo.Feature;
import org.tribuo.ImmutableFeatureMap;
import org.tribuo.VariableInfo;

/** What both kinds of Tribuo model hold: Occam's model of each dimension, of which a classifier has one, without a name. */
final class TrainedModels {
    final ImmutableFeatureMap features;
    final Map<String, Model> models;
    final boolean strict;
    private final Map<String, Function<Example<?>, double[]>> readers;

    /** Takes the dimensions in Tribuo's order. */
    TrainedModels(ImmutableFeatureMap features, Map<String, Model> models, boolean strict) {
        this.features = features;
        this.models = Collections.unmodifiableMap(models);
        this.strict = strict;
        this.readers = each((dimension, model) -> reader(model));
    }

    TrainedModels madeStrict() {
        return new TrainedModels(features, models, true);
    }

    <T> Map<String, T> each(BiFunction<String, Model, T> value) {
        Map<String, T> values = new LinkedHashMap<>();
        models.forEach((dimension, model) -> values.put(dimension, value.apply(dimension, model)));
        return values;
    }

    double[] row(String dimension, Example<?> example) {
        return Objects.requireNonNull(readers.get(dimension)).apply(example);
    }

    /** Returns what turns an example into a value for each of a model's inputs, which may be few of the features. */
    private Function<Example<?>, double[]> reader(Model model) {
        Map<String, Integer> places = new HashMap<>();
        model.inputs().forEach(name -> places.put(name, places.size()));
        return example -> {
            double[] row = new double[places.size()];
            for (Feature feature : example) {
                VariableInfo known = features.get(feature.getName());
                Integer place = known == null ? null : places.get(known.getName());
                if (place != null) {
                    row[place] += feature.getValue(); // hashed features may share a name
                }
            }
            return row;
        };
    }

    /** Returns an example's features that are not zero, and that training did not see. */
    List<String> unseen(Example<?> example) {
        List<String> names = new ArrayList<>();
        for (Feature feature : example) {
            if (feature.getValue() != 0 && features.getID(feature.getName()) < 0) {
                names.add(feature.getName());
            }
        }
        return List.copyOf(names);
    }

    /** Returns how many of an example's features training saw, and fails unless a model can score it. */
    int known(Example<?> example) {
        if (strict && !unseen(example).isEmpty()) {
            throw new InvalidInputException(
                    "The example has levels or features that training did not see: %s. Correct them, or use a model that is not strict.",
                    Words.quoted(unseen(example)));
        }
        int known = 0;
        for (Feature feature : example) {
            known += features.getID(feature.getName()) < 0 ? 0 : 1;
        }
        if (known == 0) {
            throw new InvalidInputException(
                    "The example has none of the features seen in training. Check their names; if all are zero, give one explicitly.");
        }
        return known;
    }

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
