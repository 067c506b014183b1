package occam.core.encoding;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import occam.core.Execution;
import occam.core.InvalidInputException;
import occam.core.Seeds;
import occam.core.data.Dataset;
import occam.core.data.Design;
import occam.core.encoding.feature.Feature;
import occam.core.encoding.screen.Shapes;

/** Adds the terms of {@code --curves} and {@code --nonlinear}, which are learnt from a sample of the encoded rows. */
final class Nonlinear {
    private static final int MOST_ROWS = 10_000;
    private static final int LEAST_ROWS = 1000;
    private static final int MOST_CELLS = 4_000_000;

    private Nonlinear() {}

    /** Takes how many classes the target codes, or 0 if it is a quantity. */
    static TableDesign added(
            TableDesign design,
            int classes,
            Set<String> curved,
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
        Dataset rows = sample(design, execution);
        List<Feature> added = new ArrayList<>(Shapes.curves(features, rows, curved, intercept));
        if (options.nonlinear()) {
            added.addAll(Shapes.screened(features, rows, responses(rows.target(), classes), curved, execution));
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

    /** Keeps the rows whose places hash lowest, so that the sample does not depend on the batches. */
    private static Dataset sample(Design design, Execution execution) {
        int wanted = Math.max(
                LEAST_ROWS, Math.min(MOST_ROWS, MOST_CELLS / (design.layout().width() + 1)));
        List<Dataset> held = new ArrayList<>();
        long[] limit = {Long.MAX_VALUE};
        Runnable thin = () -> {
            Dataset all = Dataset.join(design.layout(), held);
            limit[0] = IntStream.range(0, all.size())
                    .mapToLong(row -> key(all, row))
                    .sorted()
                    .skip(wanted - 1)
                    .findFirst()
                    .orElse(limit[0]);
            held.clear();
            held.add(upTo(limit[0], all));
        };
        design.scan(execution, batch -> batch, batch -> {
            held.add(upTo(limit[0], batch));
            if (held.stream().mapToInt(Dataset::size).sum() > 2 * wanted) {
                thin.run();
            }
        });
        thin.run();
        return held.get(0);
    }

    private static Dataset upTo(long limit, Dataset rows) {
        return rows.rows(IntStream.range(0, rows.size())
                .filter(row -> key(rows, row) <= limit)
                .toArray());
    }

    private static long key(Dataset rows, int row) {
        return Seeds.derive(Seeds.DEFAULT, rows.sourceRow(row));
    }
}
