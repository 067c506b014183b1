package occam.core.encoding;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.LongToDoubleFunction;
import java.util.stream.IntStream;
import occam.core.Execution;
import occam.core.Seeds;
import occam.core.data.Dataset;
import occam.core.data.Role;
import occam.core.encoding.feature.CategoricalFeature;
import occam.core.encoding.feature.LookupFeature;
import occam.core.encoding.labels.LabelIndex;
import occam.core.table.Cells;
import occam.core.table.Column;
import occam.core.table.Table;
import org.jspecify.annotations.Nullable;

/** The labels that no feature tells apart, such as patients' numbers, dates and pooled levels. Their rows may depend on each other. */
final class LostLabels {
    private static final LabelIndex NO_LEVELS = new LabelIndex(List.of());
    static final LostLabels NONE = new LostLabels();

    /** Fewer pooled labels say too little of their variance, and a smaller share of the rows misleads nobody. */
    private static final int LEAST_POOLED = 6;

    private static final double LEAST_SHARE = 0.05;

    private final List<Column> columns = new ArrayList<>();
    /** By column: the labels that do have a feature column. */
    private final List<LabelIndex> encoded = new ArrayList<>();

    /** The levels of the categories that are eliminated. Their keys are their positions, or −1 for a missing cell. */
    private final Map<String, LabelIndex> listed = new HashMap<>();

    private LostLabels() {}

    /** Takes the columns that were set aside or are codes, and adds the categories with a sizeable pool. */
    LostLabels(List<String> unencoded, Encoding encoding) {
        unencoded.forEach(name -> add(name, List.of()));
        encoding.features().forEach(feature -> {
            if (feature instanceof CategoricalFeature category
                    && category.hasPool()
                    && category.pooled().size() >= LEAST_POOLED
                    && category.shares().get(category.levels().size()) >= LEAST_SHARE) {
                add(category.name(), category.levels());
            } else if (feature instanceof LookupFeature lookup) {
                add(lookup.name(), List.of());
                listed.put(lookup.name(), new LabelIndex(lookup.levels()));
            }
        });
    }

    private void add(String name, List<String> levels) {
        columns.add(new Column(name, Column.Type.LABEL));
        encoded.add(levels.isEmpty() ? NO_LEVELS : new LabelIndex(levels));
    }

    /** Keeps the labels of these rows alone, so that a long table takes no more memory. */
    Map<Role, LongToDoubleFunction> read(Table table, Dataset rows, Execution execution) {
        if (columns.isEmpty()) {
            return Map.of();
        }
        long[] places =
                IntStream.range(0, rows.size()).mapToLong(rows::sourceRow).toArray();
        double[][] keys = new double[columns.size()][places.length];
        List<Column> wanted = columns.stream()
                .map(column -> table.column(column.name()).type() == Column.Type.DATE
                                && encoded.get(columns.indexOf(column)).equals(NO_LEVELS)
                                && !listed.containsKey(column.name())
                        ? table.column(column.name())
                        : column)
                .toList();
        table.scan(
                wanted,
                execution,
                cells -> {
                    note(cells, wanted, places, keys);
                    return cells.size();
                },
                size -> {});
        Map<Role, LongToDoubleFunction> byColumn = new LinkedHashMap<>();
        for (int j = 0; j < keys.length; j++) {
            double[] own = keys[j];
            byColumn.put(
                    new Role(
                            wanted.get(j).name(),
                            wanted.get(j).type().isNumeric() ? Role.Kind.DATE : Role.Kind.LABEL,
                            List.of()),
                    place -> own[Arrays.binarySearch(places, place)]);
        }
        return byColumn;
    }

    /** A row without a label is on its own. Those with encoded labels share one key, whose effect the pool's column takes. */
    private void note(Cells cells, List<Column> wanted, long[] places, double[][] keys) {
        int found = Arrays.binarySearch(places, cells.firstRow());
        for (int i = found < 0 ? -found - 1 : found;
                i < places.length && places[i] < cells.firstRow() + cells.size();
                i++) {
            for (int j = 0; j < keys.length; j++) {
                int row = (int) (places[i] - cells.firstRow());
                double key = wanted.get(j).type().isNumeric() ? cells.numbers(j)[row] : key(cells.text(j)[row], j);
                keys[j][i] = Double.isNaN(key) ? (double) Seeds.derive(1, places[i]) : key;
            }
        }
    }

    private double key(@Nullable String label, int column) {
        LabelIndex levels = listed.get(columns.get(column).name());
        if (levels != null) {
            return label == null ? -1 : levels.find(label);
        }
        return label == null ? Double.NaN : encoded.get(column).find(label) >= 0 ? 0 : (double) LabelIndex.key(label);
    }
}
