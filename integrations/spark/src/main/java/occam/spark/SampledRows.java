package occam.spark;

import java.io.Serializable;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.DoubleUnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import occam.core.Decision;
import occam.core.Words;
import occam.core.data.Dataset;
import occam.core.data.Layout;
import occam.core.data.Role;
import occam.core.family.Response;
import occam.selection.FoundShapes;
import occam.selection.SampleFindings;
import occam.selection.SamplingWeights;
import occam.selection.SelectOptions;
import org.apache.spark.ml.linalg.Vector;

/** The rows whose places hash lowest, which the driver checks for what sums cannot show: far cells, missing-value codes, curves and pairs. */
final class SampledRows implements Serializable {
    private static final long serialVersionUID = 1L;

    /** The sample's most cells, which take 1 MB. */
    static final int MOST_CELLS = 1 << 17;

    private static final String WEIGHT = "(weight)";

    /** The features, the label and the weight, by hash. */
    private final TreeMap<Long, double[]> rows = new TreeMap<>();

    void offer(long hash, Vector features, double label, double weight) {
        if (rows.size() < MOST_CELLS / (features.size() + 2) || hash < rows.lastKey()) {
            double[] cells = Arrays.copyOf(features.toArray(), features.size() + 2);
            cells[features.size()] = label;
            cells[features.size() + 1] = weight;
            offer(hash, cells);
        }
    }

    private void offer(long hash, double[] cells) {
        rows.put(hash, cells);
        if (rows.size() > MOST_CELLS / cells.length) {
            rows.pollLastEntry();
        }
    }

    SampledRows merge(SampledRows later) {
        SampledRows both = new SampledRows();
        rows.forEach(both::offer);
        later.rows.forEach(both::offer);
        return both;
    }

    private Dataset data(Layout layout, DoubleUnaryOperator target) {
        int width = layout.width();
        return Dataset.of(
                layout,
                rows.values().stream().map(row -> Arrays.copyOf(row, width)).toArray(double[][]::new),
                rows.values().stream()
                        .mapToDouble(row -> target.applyAsDouble(row[width]))
                        .toArray());
    }

    /** Returns what a Gaussian target's weights are, if they are no precisions. */
    Optional<SamplingWeights> sampling(Layout layout, SelectOptions options) {
        double[] weights =
                rows.values().stream().mapToDouble(row -> row[row.length - 1]).toArray();
        return Arrays.stream(weights).allMatch(weight -> weight == weights[0])
                ? Optional.empty()
                : SamplingWeights.in(
                        data(layout, label -> label).withRole(Role.number(WEIGHT), weights), WEIGHT, options);
    }

    SampleFindings findings(Gathering.Result read, Optional<Response> response, SelectOptions options) {
        DoubleUnaryOperator target = response.isPresent() ? read.labels()::position : label -> label;
        return SampleFindings.of(data(read.statistics().layout(), target), read.statistics(), response, options);
    }

    /** Returns what the user should know. The rows cannot be changed where they lie. */
    List<String> warnings(List<Decision> found) {
        String start = String.format(Locale.ROOT, "In a sample of %,d rows, ", rows.size());
        return Stream.of(
                        Decision.among(found, Decision.CodedGaps.class)
                                .flatMap(gaps -> gaps.codes().entrySet().stream())
                                .map(
                                        its -> start + '"' + its.getKey() + "\" seems to have missing-value codes: "
                                                + its.getValue().stream()
                                                        .map(Words::spelling)
                                                        .collect(Collectors.joining(", "))
                                                + ". They were fitted as numbers, which can hide a feature. Replace them by NaN."),
                        Decision.among(found, Decision.SetAside.class)
                                .map(
                                        far -> start + far.rows().size() + " lay far from the rest in "
                                                + Words.quoted(far.columns())
                                                + ", and from what the others predict. They were kept, which can hide a feature. Filter them out."),
                        Decision.among(found, FoundShapes.class)
                                .filter(shapes -> !shapes.terms().isEmpty())
                                .map(
                                        shapes -> start + "there is clear evidence of "
                                                + Words.listed(shapes.names(), ", ")
                                                + ". On Spark only lines are fitted, so add such features, or select with keep=relevant."))
                .flatMap(each -> each)
                .toList();
    }
}
