package occam.pipeline.model;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import occam.core.data.Layout;
import occam.core.encoding.Extents;
import occam.core.encoding.feature.NumericFeature;
import occam.core.linalg.Dense;
import occam.core.linalg.ForwardSelection;
import occam.core.linalg.Matrix;
import occam.core.linalg.SparseNormal;
import occam.core.linalg.Vector;
import occam.core.stats.CrossProducts;

/**
 * Learns how numeric columns go together, as a {@link SparseNormal}.
 */
final class Relations {
    private static final int MOST_COLUMNS = 400;
    private static final int MOST_PARENTS = 12;

    private Relations() {}

    /** The best model's columns come first, so that their relations need no other column. */
    static List<Extents.Relation> of(Model model, CrossProducts products, Set<Integer> known) {
        Layout layout = model.encoding().layout();
        int[] columns = Stream.of(model.best(), model)
                .flatMap(part -> part.predictor().usedColumns().stream().sorted())
                .distinct()
                // A flag has learnt what a gap in its column means.
                .filter(column -> known.contains(column)
                        && model.encoding().features().get(layout.termOf(column)) instanceof NumericFeature number
                        && !number.flagged())
                .filter(column -> products.centred(column, column) > 0
                        && model.encoding().extents().sd().get(column) > 0)
                .limit(MOST_COLUMNS)
                .mapToInt(column -> column)
                .toArray();
        double[] norms = Arrays.stream(columns)
                .mapToDouble(column -> Math.sqrt(products.centred(column, column)))
                .toArray();
        double[][] lower = new double[columns.length][];
        List<Extents.Relation> relations = new ArrayList<>();
        for (int j = 0; j < columns.length; j++) {
            lower[j] = new double[j + 1];
            for (int k = 0; k <= j; k++) {
                lower[j][k] = products.centred(columns[j], columns[k]) / norms[j] / norms[k];
            }
            relation(j, columns, (a, b) -> lower[Math.max(a, b)][Math.min(a, b)], (double) products.rows())
                    .ifPresent(relations::add);
        }
        return relations;
    }

    private static Optional<Extents.Relation> relation(int j, int[] columns, Matrix.Entries correlation, double rows) {
        ForwardSelection fit = SparseNormal.regressed(
                new ForwardSelection(
                        Dense.tabulate(j + 1, k -> 1), a -> Dense.tabulate(j + 1, k -> correlation.get(a, k))),
                j,
                rows,
                MOST_PARENTS);
        return fit.columns().isEmpty()
                ? Optional.empty()
                : Optional.of(new Extents.Relation(
                        columns[j],
                        fit.columns().stream().map(k -> columns[k]).toList(),
                        Vector.of(fit.slopes()),
                        SparseNormal.left(fit, 1, rows)));
    }
}
