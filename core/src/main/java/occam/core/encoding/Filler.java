package occam.core.encoding;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import occam.core.encoding.feature.Feature;
import occam.core.encoding.feature.TermEncoder;
import occam.core.encoding.feature.UnseenLabels;
import occam.core.linalg.SparseNormal;
import occam.core.linalg.Vector;
import occam.core.table.Cells;
import occam.core.table.Column;

/** Puts their expected values in an encoder's gaps, before anything is computed from them. */
final class Filler implements TermEncoder {
    private final SparseNormal joint;
    private final List<Column> inputs = new ArrayList<>();

    /** By encoded column that is filled, in ascending order: its input. */
    private final SortedMap<Integer, Integer> filled = new TreeMap<>();

    /** Takes the features that the encoder reads. A column that it does not read stays at its centre. */
    Filler(Encoding encoding, List<Feature> readers) {
        Map<String, Integer> inputOf = new HashMap<>();
        for (Feature feature : readers) {
            feature.term().columns().forEach(column -> inputOf.put(column, inputs.size()));
            inputs.add(feature.input().orElseThrow());
        }
        List<SparseNormal.Equation> equations = new ArrayList<>();
        for (Fill fill : encoding.fills()) {
            Integer input = inputOf.get(fill.column());
            if (input != null) {
                filled.put(encoding.placeOf(fill.column()), input);
                int[] read = IntStream.range(-1, fill.on().size())
                        .filter(k -> k < 0 || inputOf.containsKey(fill.on().get(k)))
                        .toArray();
                equations.add(new SparseNormal.Equation(
                        Arrays.stream(read)
                                .map(k -> encoding.placeOf(
                                        k < 0 ? fill.column() : fill.on().get(k)))
                                .toArray(),
                        Arrays.stream(read)
                                .mapToDouble(k ->
                                        k < 0 ? fill.mean() : fill.centres().get(k))
                                .toArray(),
                        Arrays.stream(read)
                                .mapToDouble(k -> (k < 0 ? 1 : -fill.slopes().get(k)) / fill.sd())
                                .toArray()));
            }
        }
        this.joint = new SparseNormal(equations);
    }

    @Override
    public void encode(Cells cells, int none, int[] rows, double[][] columns, UnseenLabels unseen) {
        int[] places = filled.keySet().stream().mapToInt(place -> place).toArray();
        IntPredicate[] isGap = filled.values().stream()
                .map(input -> Gaps.in(cells, input, inputs.get(input)))
                .toArray(IntPredicate[]::new);
        int[] gaps = new int[places.length];
        for (int i = 0; i < rows.length; i++) {
            int count = 0;
            for (int f = 0; f < places.length; f++) {
                if (isGap[f].test(rows[i])) {
                    gaps[count++] = places[f];
                }
            }
            if (count > 0) {
                int row = i;
                Vector expected = joint.given(column -> columns[column][row], Arrays.copyOf(gaps, count))
                        .means();
                for (int g = 0; g < count; g++) {
                    columns[gaps[g]][i] = expected.get(g);
                }
            }
        }
    }
}
