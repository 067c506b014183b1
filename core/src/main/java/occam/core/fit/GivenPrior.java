package occam.core.fit;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.IntStream;
import occam.core.InvalidInputException;
import occam.core.Words;
import occam.core.data.Layout;
import occam.core.fit.prior.Frame.Feature;
import occam.core.linalg.Dense;

/** A given A, held as its covariance so that leaving a feature out leaves the prior of the others unchanged. */
final class GivenPrior {
    private final int[] rowOfColumn;
    private final double[][] covariance;

    /** The matrix has a row for every feature column, or for every one that is not forced in. */
    GivenPrior(Layout layout, FitOptions options) {
        GivenMatrix given = options.weightPrior().matrix().orElseThrow();
        int[] forced = layout.columnsOf(options.always());
        List<Integer> covered = IntStream.range(0, layout.width())
                .filter(column -> given.size() == layout.width() || Arrays.binarySearch(forced, column) < 0)
                .boxed()
                .toList();
        if (given.size() != covered.size()) {
            throw given.wrongSize(layout.width(), "feature columns");
        }
        if (given.size() > GivenMatrix.MAX_SIZE) {
            throw new InvalidInputException(
                    "A given weight prior takes at most %,d feature columns, not %,d. Use fewer features.",
                    GivenMatrix.MAX_SIZE, given.size());
        }
        List<String> names = covered.stream().map(layout.columns()::get).toList();
        rowOfColumn = new int[layout.width()];
        List<String> order = order(given, names);
        for (int row = 0; row < names.size(); row++) {
            rowOfColumn[covered.get(row)] = order.indexOf(names.get(row));
        }
        covariance = given.covariance();
    }

    /** Returns the column that each row stands for. A header such as V1, V2, … names none, and so keeps their order. */
    private static List<String> order(GivenMatrix given, List<String> names) {
        Set<String> known = new TreeSet<>(String.CASE_INSENSITIVE_ORDER);
        known.addAll(names);
        if (given.labels().stream().noneMatch(known::contains)) {
            return names;
        }
        List<String> order = new ArrayList<>();
        for (String label : given.labels()) {
            if (!known.contains(label) || order.contains(Words.resolve("feature column", label, names))) {
                throw new InvalidInputException(
                        "The matrix \"%s\" names \"%s\", but its header must name each of %s once.",
                        given.name(), label, Words.quoted(names));
            }
            order.add(Words.resolve("feature column", label, names));
        }
        if (order.size() < names.size()) {
            throw given.wrongSize(names.size(), "feature columns to name in its header");
        }
        return order;
    }

    /** Returns the covariance of the features' scaled weights. */
    double[][] scaled(List<Feature> features) {
        return Dense.tabulate(features.size(), features.size(), (i, j) -> {
            Feature a = features.get(i);
            Feature b = features.get(j);
            return covariance[rowOfColumn[a.column()]][rowOfColumn[b.column()]] * a.scale() * b.scale();
        });
    }
}
