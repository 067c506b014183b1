package occam.pipeline.model;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import occam.core.data.Layout;
import occam.core.encoding.Encoding;
import occam.core.encoding.feature.CategoricalFeature;
import occam.core.encoding.feature.Feature;
import occam.core.encoding.feature.NumericFeature;
import occam.core.predict.AverageLine;
import org.jspecify.annotations.Nullable;

/**
 * A mean that is a sum over plain numbers and known labels, read off a row with no encoding and no garbage. For any other
 * model or row it is NaN, and the whole forecast must be made.
 */
final class QuickMean {
    private final Part[] parts;
    private final int inputs;
    private final double level;

    /** One input: its slope about a centre or, for a category, what each label adds. */
    private record Part(
            String name,
            int place,
            double slope,
            double centre,
            @Nullable Map<String, Double> labels) {
        double of(double value) {
            return labels == null && EncodedRows.isUsable(value) ? slope * (value - centre) : Double.NaN;
        }

        double of(@Nullable Object value) {
            if (labels == null) {
                return value instanceof Number number ? of(number.doubleValue()) : Double.NaN;
            }
            Double added = labels.get(value);
            return added == null ? Double.NaN : added;
        }
    }

    QuickMean(Encoding encoding, Set<Integer> used, Optional<AverageLine> line) {
        Layout layout = encoding.layout();

        Map<String, Integer> places = new HashMap<>();
        encoding.inputs().forEach(name -> places.put(name, places.size()));

        List<Part> found = new ArrayList<>();
        double[] centres = new double[layout.width()];
        boolean plain = line.isPresent() && !encoding.logsTarget();
        for (int term = 0; plain && term < layout.terms().size(); term++) {
            int[] columns = layout.columnsOf(term);
            Feature feature = encoding.features().get(term);
            if (Arrays.stream(columns).noneMatch(used::contains)) {
                continue;
            }
            if (feature instanceof NumericFeature number
                    && !number.logged()
                    && !encoding.codes().byColumn().containsKey(number.name())) {
                int first = columns[0];
                centres[first] = line.get().centre(first);
                int place = places.getOrDefault(number.name(), 0);
                found.add(new Part(number.name(), place, line.get().slope(first), centres[first], null));
            } else if (feature instanceof CategoricalFeature category) {
                found.add(new Part(category.name(), 0, 0, 0, labels(category, columns, line.get())));
            } else {
                plain = false;
            }
        }
        this.parts = found.toArray(Part[]::new);
        this.inputs = places.size();
        this.level = plain ? line.get().at(column -> centres[column]) : Double.NaN;
    }

    private static Map<String, Double> labels(CategoricalFeature category, int[] columns, AverageLine line) {
        Map<String, Double> added = new HashMap<>();
        int skipped = category.baseline() ? 1 : 0;
        for (int level = 0; level < category.shares().size(); level++) {
            double slope = level < skipped ? 0 : line.slope(columns[level - skipped]);
            (level < category.levels().size() ? List.of(category.levels().get(level)) : category.pooled())
                    .forEach(label -> added.put(label, slope));
        }
        return added;
    }

    double of(double[] row) {
        if (row.length != inputs) {
            return Double.NaN;
        }
        double mean = level;
        for (Part part : parts) {
            mean += part.of(row[part.place()]);
        }
        return mean;
    }

    double of(Map<String, ?> row) {
        double mean = level;
        for (Part part : parts) {
            mean += part.of(row.get(part.name()));
        }
        return mean;
    }
}
