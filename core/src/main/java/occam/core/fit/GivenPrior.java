package occam.core.fit;

import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import occam.core.InvalidInputException;
import occam.core.data.Layout;
import occam.core.fit.Frame.Feature;

/** A given A, held as its covariance so that leaving a feature out leaves the prior of the others unchanged. */
final class GivenPrior {
    private final int[] rowOfColumn;
    private final double[][] covariance;

    /** The matrix has a row for every feature column, or for every one that is not forced in. */
    GivenPrior(Layout layout, FitOptions options) {
        GivenMatrix given = options.weightPrior().matrix().orElseThrow();
        int[] forced = Frame.forcedColumns(layout, options);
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
        boolean byName = given.labels().containsAll(names) && given.labels().size() == names.size();
        rowOfColumn = new int[layout.width()];
        for (int row = 0; row < names.size(); row++) {
            rowOfColumn[covered.get(row)] = byName ? given.labels().indexOf(names.get(row)) : row;
        }
        covariance = given.covariance();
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
