package occam.core.encoding;

import java.util.Arrays;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.LongToDoubleFunction;
import java.util.function.ToDoubleFunction;
import java.util.stream.IntStream;
import occam.core.Execution;
import occam.core.Seeds;
import occam.core.data.Dataset;
import occam.core.data.Role;
import occam.core.encoding.feature.CategoricalFeature;
import occam.core.encoding.feature.Feature;
import occam.core.encoding.feature.LookupFeature;
import occam.core.encoding.labels.LabelIndex;
import occam.core.table.Cells;
import occam.core.table.Column;
import occam.core.table.Table;
import org.jspecify.annotations.Nullable;

/** The labels that no feature tells apart, such as patients' numbers, dates and pooled levels. Their rows may depend on each other. */
final class LostLabels {

    static final LostLabels NONE = new LostLabels();

    /** Fewer pooled labels say too little of their variance, and a smaller share of the rows misleads nobody. */
    private static final int LEAST_POOLED = 6;

    private static final double LEAST_SHARE = 0.05;

    /** By column, what gives the key that a label's rows share, or NaN for a row on its own. */
    private final Map<String, ToDoubleFunction<@Nullable String>> keyOf = new LinkedHashMap<>();

    private final Set<String> unencoded = new HashSet<>();

    private LostLabels() {}

    /** Takes the columns that were set aside or are codes, and adds the categories with a sizeable pool. */
    LostLabels(List<String> unencoded, Encoding encoding) {
        this.unencoded.addAll(unencoded);
        unencoded.forEach(name -> keyOf.put(name, LostLabels::hash));
        for (Feature feature : encoding.features()) {
            if (feature instanceof CategoricalFeature category
                    && category.hasPool()
                    && category.pooled().size() >= LEAST_POOLED
                    && category.shares().get(category.levels().size()) >= LEAST_SHARE) {
                // Rows with encoded labels share one key, whose effect the pool's column takes.
                LabelIndex encoded = new LabelIndex(category.levels());
                keyOf.put(category.name(), label -> encoded.find(label) >= 0 ? 0 : hash(label));
            } else if (feature instanceof LookupFeature lookup) {
                // The keys of a category that is eliminated are its levels' positions, or −1 for a missing cell.
                keyOf.put(lookup.name(), new LabelIndex(lookup.levels())::find);
            }
        }
    }

    private static double hash(@Nullable String label) {
        return label == null ? Double.NaN : (double) LabelIndex.key(label);
    }

    /** Keeps the labels of these rows alone, so that a long table takes no more memory. */
    Map<Role, LongToDoubleFunction> read(Table table, Dataset rows, Execution execution) {
        if (keyOf.isEmpty()) {
            return Map.of();
        }
        long[] places =
                IntStream.range(0, rows.size()).mapToLong(rows::sourceRow).toArray();
        double[][] keys = new double[keyOf.size()][places.length];
        List<Column> wanted = keyOf.keySet().stream()
                .map(table::column)
                .map(column -> column.type() == Column.Type.DATE && unencoded.contains(column.name())
                        ? column
                        : new Column(column.name(), Column.Type.LABEL))
                .toList();
        table.scan(wanted, execution, cells -> note(cells, wanted, places, keys), noted -> {});
        Map<Role, LongToDoubleFunction> byColumn = new LinkedHashMap<>();
        for (int j = 0; j < keys.length; j++) {
            double[] own = keys[j];
            Role.Kind kind = wanted.get(j).type().isNumeric() ? Role.Kind.DATE : Role.Kind.LABEL;
            byColumn.put(
                    new Role(wanted.get(j).name(), kind, List.of()), place -> own[Arrays.binarySearch(places, place)]);
        }
        return byColumn;
    }

    /** Sets the keys of those places that lie in a batch, and returns them all. */
    private double[][] note(Cells cells, List<Column> wanted, long[] places, double[][] keys) {
        int found = Arrays.binarySearch(places, cells.firstRow());
        long end = cells.firstRow() + cells.size();
        for (int j = 0; j < keys.length; j++) {
            ToDoubleFunction<@Nullable String> ofLabel =
                    Objects.requireNonNull(keyOf.get(wanted.get(j).name()));
            for (int i = found < 0 ? -found - 1 : found; i < places.length && places[i] < end; i++) {
                int row = (int) (places[i] - cells.firstRow());
                double key = wanted.get(j).type().isNumeric()
                        ? cells.numbers(j)[row]
                        : ofLabel.applyAsDouble(cells.text(j)[row]);
                keys[j][i] = Double.isNaN(key) ? (double) Seeds.derive(1, places[i]) : key;
            }
        }
        return keys;
    }
}
