package occam.core.encoding;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import occam.core.Execution;
import occam.core.InvalidInputException;
import occam.core.data.Dataset;
import occam.core.encoding.feature.Feature;
import occam.core.encoding.screen.Shapes;

/** Adds the terms of {@code --curves} and {@code --nonlinear}, which are learnt from a sample of the encoded rows. */
final class Nonlinear {
    private static final int MOST_ROWS = 10_000;

    private Nonlinear() {}

    /** Takes how many classes the target codes, or 0 if it is a quantity. */
    static TableDesign added(
            TableDesign design,
            int classes,
            Set<String> curved,
            Levels levels,
            boolean intercept,
            EncodingOptions options,
            Execution execution) {
        if (options.nonlinear() && !intercept) {
            throw new InvalidInputException(
                    "--nonlinear centres its pairs, which needs an intercept. Leave out --no-intercept, or use --curves.");
        }
        if (curved.isEmpty() && !options.nonlinear()) {
            return design;
        }
        curved.forEach(design.layout()::term);
        List<Feature> features = design.encoding().features();
        Dataset rows = Samples.of(design, MOST_ROWS, execution);
        List<Feature> added = new ArrayList<>(Shapes.curves(features, rows, curved, intercept));
        if (options.nonlinear()) {
            added.addAll(Shapes.screened(
                    features, rows, responses(rows.target(), classes), curved, !levels.shrunk(), execution));
        }
        return design.with(added);
    }

    /** The order of three classes or more means nothing, so each is screened against the rest. */
    private static List<double[]> responses(double[] target, int classes) {
        return classes <= 2
                ? List.of(target)
                : IntStream.range(0, classes)
                        .mapToObj(code -> Arrays.stream(target)
                                .map(y -> y == code ? 1 : 0)
                                .toArray())
                        .toList();
    }
}
