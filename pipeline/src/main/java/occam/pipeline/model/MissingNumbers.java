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
import occam.core.InvalidInputException;
import occam.core.encoding.Extents;
import occam.core.linalg.Cholesky;
import occam.core.linalg.Dense;
import occam.core.linalg.Vector;

/** The normal distribution of a row's missing numbers, given its others. Numbers are indexed as the model's inputs are. */
final class MissingNumbers {
    private final Extents extents;
    private final int[] places;
    /** Each has a mean of 0 and a variance of 1, and they are independent. A column that no relation names has none. */
    private final List<Equation> equations = new ArrayList<>();

    private final BitSet related = new BitSet();

    /** Σ weight × standardised input. */
    private static final class Equation {
        private final int[] inputs;
        private final double[] weights;

        Equation(int[] inputs, double[] weights) {
            this.inputs = inputs;
            this.weights = weights;
        }
    }

    /** Takes the encoded column of each input that is a number, or −1. */
    MissingNumbers(Extents extents, int[] places) {
        this.extents = extents;
        this.places = places;
        Map<Integer, Integer> inputs = new HashMap<>();
        IntStream.range(0, places.length)
                .filter(input -> places[input] >= 0)
                .forEach(input -> inputs.put(places[input], input));
        BitSet explained = new BitSet();
        for (Extents.Relation relation : extents.relations()) {
            if (inputs.containsKey(relation.column()) && inputs.keySet().containsAll(relation.on())) {
                int[] named = Stream.concat(Stream.of(relation.column()), relation.on().stream())
                        .mapToInt(inputs::get)
                        .toArray();
                equations.add(new Equation(
                        named,
                        Vector.tabulate(
                                        named.length,
                                        k -> (k == 0 ? 1 : -relation.slopes().get(k - 1)) / relation.sd())
                                .toArray()));
                Arrays.stream(named).forEach(related::set);
                explained.set(named[0]);
            }
        }
        related.stream()
                .filter(input -> !explained.get(input))
                .forEach(input -> equations.add(new Equation(new int[] {input}, new double[] {1})));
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
        double[][] precision = new double[gaps.length][gaps.length];
        double[] pull = new double[gaps.length];
        equations.forEach(equation -> add(equation, row, gaps, precision, pull));
        Cholesky factor = Cholesky.of(gaps.length, (a, b) -> precision[a][b], 0)
                .orElseThrow(() -> new InvalidInputException(
                        "A row's missing cells cannot be guessed from its others. Fill them in."));
        double[] expected = factor.solve(pull);
        double[][] lower = Dense.tabulate(gaps.length, gaps.length, factor::factor);
        for (int g = 0; g < gaps.length; g++) {
            row[gaps[g]] = mean(gaps[g]) + sd(gaps[g]) * expected[g];
            double[] direction = new double[g + 1];
            direction[g] = 1;
            Cholesky.solveUpper(lower, direction);
            changes.add(IntStream.rangeClosed(0, g)
                    .boxed()
                    .collect(Collectors.toMap(k -> gaps[k], k -> sd(gaps[k]) * direction[k])));
        }
        return changes;
    }

    private void add(Equation equation, double[] row, int[] gaps, double[][] precision, double[] pull) {
        int[] at = Arrays.stream(equation.inputs)
                .map(input -> Arrays.binarySearch(gaps, input))
                .toArray();
        double known = 0;
        for (int k = 0; k < at.length; k++) {
            int input = equation.inputs[k];
            known += at[k] < 0 ? equation.weights[k] * (row[input] - mean(input)) / sd(input) : 0;
        }
        for (int k = 0; k < at.length; k++) {
            if (at[k] >= 0) {
                pull[at[k]] -= equation.weights[k] * known;
                for (int l = 0; l < at.length; l++) {
                    if (at[l] >= 0) {
                        precision[at[k]][at[l]] += equation.weights[k] * equation.weights[l];
                    }
                }
            }
        }
    }

    double mean(int input) {
        return extents.means().get(places[input]);
    }

    private double sd(int input) {
        return extents.sd().get(places[input]);
    }
}
