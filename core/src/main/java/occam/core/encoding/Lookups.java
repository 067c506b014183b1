package occam.core.encoding;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import occam.core.Words;
import occam.core.data.LevelEffects;
import occam.core.data.Term;
import occam.core.encoding.feature.CategoricalFeature;
import occam.core.encoding.feature.Feature;
import occam.core.encoding.feature.LookupFeature;
import occam.core.linalg.Vector;

/** Fills in an encoding's lookups, once the analysis is over. */
public final class Lookups {
    private Lookups() {}

    /** Returns the encoding that gives these effects. Those of a number or a role are a new feature, after the others. */
    public static Encoding ofEffects(Encoding encoding, List<LevelEffects> found) {
        List<Feature> features = new ArrayList<>(encoding.features());
        for (LevelEffects each : found) {
            int term = encoding.layout().termNames().indexOf(each.column());
            List<String> columns = Term.effectsOf(each.column(), each.effects().length);
            List<Vector> values = Arrays.stream(each.effects()).map(Vector::of).toList();
            if (term >= 0 && features.get(term) instanceof LookupFeature lookup) {
                features.set(
                        term,
                        new LookupFeature(
                                each.column(), each.column(), columns, labels(each, lookup.levels()), values));
            } else {
                List<String> levels = encoding.layout().roles().stream()
                        .filter(role -> role.column().equals(each.column()))
                        .flatMap(role -> role.levels().stream())
                        .toList();
                features.add(new LookupFeature(
                        Term.effectsOf(each.column(), 1).get(0), each.column(), columns, labels(each, levels), values));
            }
        }
        return found.isEmpty() ? encoding : encoding.with(features);
    }

    /** Keys are positions among the levels if there are any, and otherwise the numbers themselves. */
    private static List<String> labels(LevelEffects found, List<String> levels) {
        return Arrays.stream(found.keys())
                .mapToObj(key -> levels.isEmpty() ? Words.spelling(key) : key < 0 ? "" : levels.get((int) key))
                .toList();
    }

    /**
     * Returns the encoding for a model downstream, to which effects would leak the training rows' targets. A category has its
     * indicators instead or, with too many levels for that, its position among them, from 1.
     */
    public static Encoding withoutEffects(Encoding encoding) {
        List<Feature> features = encoding.features().stream()
                .map(feature ->
                        feature instanceof LookupFeature lookup && lookup.term().isEffect() ? coded(lookup) : feature)
                .toList();
        return features.equals(encoding.features()) ? encoding : encoding.with(features);
    }

    private static Feature coded(LookupFeature lookup) {
        List<String> levels =
                lookup.levels().stream().filter(label -> !label.isEmpty()).toList();
        if (levels.size() > Encoding.MAX_LEVELS || levels.isEmpty()) {
            Vector positions = Vector.tabulate(levels.size(), level -> level + 1);
            return new LookupFeature(
                    lookup.name(), lookup.column(), List.of(lookup.name()), levels, List.of(positions));
        }
        List<Double> shares = Collections.nCopies(levels.size(), 1.0 / levels.size());
        return new CategoricalFeature(lookup.name(), levels, List.of(), shares, true, true, false);
    }
}
