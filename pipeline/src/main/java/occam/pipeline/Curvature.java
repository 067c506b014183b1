package occam.pipeline;

import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import occam.core.encoding.Encoding;
import occam.core.encoding.feature.CurveFeature;
import occam.core.encoding.feature.Feature;
import occam.selection.ModelAverage;

/**
 * The probabilities of the three forms that a feature with a curve may take. They add up to 1.
 *
 * @param out that it has no effect of its own, though it may be half of a pair
 * @param straight that its effect is a line
 * @param curved that its effect bends
 */
public record Curvature(double out, double straight, double curved) {
    static Map<String, Curvature> of(ModelAverage average, Encoding encoding) {
        Map<String, Curvature> forms = new LinkedHashMap<>();
        for (Feature feature : encoding.features()) {
            if (feature instanceof CurveFeature curve) {
                double used = average.probabilityOfAny(List.of(curve.parent(), curve.name()));
                double curved = average.inclusion().getOrDefault(curve.name(), 0.0);
                forms.put(curve.parent(), new Curvature(1 - used, used - curved, curved));
            }
        }
        return Collections.unmodifiableMap(forms);
    }
}
