package occam.core.encoding;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import occam.core.data.Dataset;
import occam.core.data.Layout;
import occam.core.encoding.feature.Feature;
import occam.core.encoding.feature.NumericFeature;
import occam.core.linalg.Dense;
import occam.core.linalg.ForwardSelection;
import occam.core.linalg.Rounding;
import occam.core.linalg.SparseNormal;
import occam.core.linalg.Vector;

/**
 * Learns each {@link Fill} from a sample. Columns are regressed, in the rows that have them, on the complete ones and on those with
 * fewer gaps. The target only says which columns are worth it, and is never a parent.
 */
final class Fills {
    /** Only a column that goes with the target has an effect to hand on, or can take one. Any beyond these get their means. */
    private static final int MOST_COLUMNS = 200;

    /** Enough for the levels of a category or two. */
    private static final int MOST_PARENTS = 30;

    /** A row with a number so many sd out would flatten every slope. */
    private static final double FAR = 8;

    private final Layout layout;
    private final int size;

    /** The columns so far, with their gaps filled. */
    private final List<Variable> earlier = new ArrayList<>();

    private final BitSet far = new BitSet();

    @SuppressWarnings("ArrayRecordComponent")
    private record Variable(int column, double[] values, BitSet gaps) {}

    private Fills(Dataset rows) {
        this.layout = rows.layout();
        this.size = rows.size();
    }

    /** Takes rows whose gaps hold means, and in which each feature that has any ends with its flag. */
    static List<Fill> of(Dataset rows, List<Feature> features) {
        Fills fills = new Fills(rows);
        List<Variable> variables = new ArrayList<>();
        for (int term = 0; term < features.size(); term++) {
            int[] columns = rows.layout().columnsOf(term);
            int flag = columns[columns.length - 1];
            boolean flagged = rows.layout().flagsGaps(flag);
            BitSet gaps = new BitSet();
            IntStream.range(0, flagged ? rows.size() : 0)
                    .filter(i -> rows.column(flag)[i] == 1)
                    .forEach(gaps::set);
            Arrays.stream(columns)
                    .filter(j -> !flagged || j != flag)
                    .forEach(j -> variables.add(new Variable(j, rows.column(j), gaps)));
        }
        double[] target = standardised(rows.target());
        double[] worth = new double[rows.layout().width()];
        variables.forEach(
                each -> worth[each.column] = Math.abs(Vector.dot(standardised(each.values), target, target.length)));
        List<Variable> chosen = variables.stream()
                .filter(each -> worth[each.column] >= 0)
                .sorted(Comparator.comparingDouble(each -> -worth[each.column]))
                .limit(MOST_COLUMNS)
                .sorted(Comparator.<Variable>comparingInt(each -> each.gaps.cardinality())
                        .thenComparing(each -> rows.layout().columns().get(each.column)))
                .toList();
        for (Variable each : chosen) {
            double[] scores = features.get(rows.layout().termOf(each.column)) instanceof NumericFeature
                    ? standardised(each.values)
                    : new double[0];
            IntStream.range(0, scores.length)
                    .filter(i -> Math.abs(scores[i]) > FAR)
                    .forEach(fills.far::set);
        }
        List<Fill> all =
                chosen.stream().flatMap(each -> fills.next(each).stream()).toList();
        Set<String> parents = all.stream().flatMap(fill -> fill.on().stream()).collect(Collectors.toSet());
        return all.stream()
                .filter(fill -> !fill.on().isEmpty() || parents.contains(fill.column()) || isDragged(fill, rows))
                .toList();
    }

    /** Returns whether far cells have moved a column's mean, so that it is no fill. */
    private static boolean isDragged(Fill fill, Dataset rows) {
        return Math.abs(Vector.mean(rows.column(rows.layout().column(fill.column()))) - fill.mean()) > fill.sd() / 10;
    }

    /** A constant gives NaN. */
    private static double[] standardised(double[] values) {
        double[] scores = values.clone();
        Dense.centre(scores);
        return Dense.scale(scores, Math.sqrt((scores.length - 1) / Dense.squares(scores)));
    }

    private Optional<Fill> next(Variable own) {
        List<Variable> all = Stream.concat(
                        earlier.stream().filter(other -> layout.termOf(other.column) != layout.termOf(own.column)),
                        Stream.of(own))
                .toList();
        int[] rows = IntStream.range(0, own.gaps.isEmpty() ? 0 : size)
                .filter(i -> !own.gaps.get(i) && !far.get(i))
                .toArray();
        if (rows.length < 2) {
            if (own.gaps.isEmpty()) {
                earlier.add(own);
            }
            return Optional.empty();
        }
        double[] means = new double[all.size()];
        double[][] centred = new double[all.size()][];
        for (int k = 0; k < means.length; k++) {
            centred[k] = Dense.picked(all.get(k).values, rows);
            means[k] = Dense.centre(centred[k]);
        }
        double[] squares = Arrays.stream(centred).mapToDouble(Dense::squares).toArray();
        int last = all.size() - 1;
        if (!(squares[last] > Rounding.CONSTANT * rows.length * means[last] * means[last])) {
            return Optional.empty();
        }
        ForwardSelection start = new ForwardSelection(
                squares, a -> Dense.tabulate(centred.length, b -> Vector.dot(centred[a], centred[b], rows.length)));
        ForwardSelection fit =
                SparseNormal.regressed(start, last, rows.length, Math.min(MOST_PARENTS, rows.length / 10));
        List<Integer> on = fit.columns();
        double[] slopes = fit.slopes();
        double[] filled = own.values.clone();
        own.gaps.stream()
                .forEach(i -> filled[i] = means[last]
                        + IntStream.range(0, slopes.length)
                                .mapToDouble(k -> slopes[k] * (all.get(on.get(k)).values[i] - means[on.get(k)]))
                                .sum());
        earlier.add(new Variable(own.column, filled, own.gaps));
        return Optional.of(new Fill(
                layout.columns().get(own.column),
                means[last],
                on.stream().map(k -> layout.columns().get(all.get(k).column)).toList(),
                Vector.tabulate(on.size(), k -> means[on.get(k)]),
                Vector.of(slopes),
                Math.sqrt(squares[last] / (rows.length - 1)) * SparseNormal.left(fit, squares[last], rows.length)));
    }
}
