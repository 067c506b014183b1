package occam.core.encoding;

import java.util.ArrayList;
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

    static TableDesign added(
            TableDesign design, Set<String> curved, boolean intercept, EncodingOptions options, Execution execution) {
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
            added.addAll(Shapes.screened(features, rows, List.of(rows.target()), curved, execution));
        }
        return design.with(added);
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
