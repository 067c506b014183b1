package occam.pipeline.model;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import occam.core.encoding.Extents;
import occam.core.linalg.Cholesky;
import occam.core.linalg.Dense;
import occam.core.linalg.SparseNormal;

/** The normal distribution of a row's missing numbers, given its others. Numbers are indexed as the model's inputs are. */
final class MissingNumbers {
    private final Extents extents;
    private final int[] places;
    private final SparseNormal joint;

    private final BitSet related = new BitSet();

    /** Takes the encoded column of each input that is a number, or −1. */
    MissingNumbers(Extents extents, int[] places) {
        this.extents = extents;
        this.places = places;
        Map<Integer, Integer> inputs = new HashMap<>();
        IntStream.range(0, places.length)
                .filter(input -> places[input] >= 0)
                .forEach(input -> inputs.put(places[input], input));
        BitSet explained = new BitSet();
        List<SparseNormal.Equation> equations = new ArrayList<>();
        for (Extents.Relation relation : extents.relations()) {
            if (inputs.containsKey(relation.column()) && inputs.keySet().containsAll(relation.on())) {
                int[] named = Stream.concat(Stream.of(relation.column()), relation.on().stream())
                        .mapToInt(inputs::get)
                        .toArray();
                equations.add(new SparseNormal.Equation(
                        named,
                        new double[named.length],
                        Dense.tabulate(
                                named.length,
                                k -> (k == 0 ? 1 : -relation.slopes().get(k - 1)) / relation.sd())));
                Arrays.stream(named).forEach(related::set);
                explained.set(named[0]);
            }
        }
        related.stream()
                .filter(input -> !explained.get(input))
                .forEach(input ->
                        equations.add(new SparseNormal.Equation(new int[] {input}, new double[1], new double[] {1})));
        this.joint = new SparseNormal(equations);
    }

    /**
     * Puts the expected value in place of each NaN that other numbers tell about.
     *
     * @return independent changes to the row, each of one standard deviation, that make up the uncertainty of every NaN
     */
    List<Map<Integer, Double>> fill(double[] row) {
        int[] gaps = related.stream().filter(input -> Double.isNaN(row[input])).toArray();
        List<Map<Integer, Double>> changes = new ArrayList<>();
        for (int input = 0; input < places.length; input++) {
            if (places[input] >= 0 && Double.isNaN(row[input]) && !related.get(input)) {
                changes.add(Map.of(input, sd(input)));
            }
        }
        if (gaps.length == 0) {
            return changes;
        }
        SparseNormal.Conditional expected = joint.given(input -> (row[input] - mean(input)) / sd(input), gaps);
        double[][] lower = Dense.tabulate(gaps.length, gaps.length, expected.precision()::factor);
        for (int g = 0; g < gaps.length; g++) {
            row[gaps[g]] = mean(gaps[g]) + sd(gaps[g]) * expected.means().get(g);
            double[] direction = new double[g + 1];
            direction[g] = 1;
            Cholesky.solveUpper(lower, direction);
            changes.add(IntStream.rangeClosed(0, g)
                    .boxed()
                    .collect(Collectors.toMap(k -> gaps[k], k -> sd(gaps[k]) * direction[k])));
        }
        return changes;
    }

    double mean(int input) {
        return extents.means().get(places[input]);
    }

    private double sd(int input) {
        return extents.sd().get(places[input]);
    }
}
