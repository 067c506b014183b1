package occam.experiments.baseline;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Function;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import occam.core.data.Dataset;
import occam.core.linalg.Vector;

/** The cross-validated squared errors of a path of fits. Folds count in proportion to their rows. */
record InnerErrors(List<Fold> folds) {
    record Fold(double share, Vector errors) {}

    static InnerErrors of(Dataset data, int[] foldOfRow, Function<Dataset, List<Hyperplane>> path) {
        List<Fold> folds = new ArrayList<>();
        for (int fold : Arrays.stream(foldOfRow).distinct().sorted().toArray()) {
            Dataset held = rows(data, i -> foldOfRow[i] == fold);
            List<Hyperplane> lines = path.apply(rows(data, i -> foldOfRow[i] != fold));
            folds.add(new Fold(
                    (double) held.size() / data.size(),
                    Vector.tabulate(lines.size(), k -> lines.get(k).meanSquaredError(held))));
        }
        return new InnerErrors(folds);
    }

    private static Dataset rows(Dataset data, IntPredicate wanted) {
        return data.rows(IntStream.range(0, data.size()).filter(wanted).toArray());
    }

    double mean(int step) {
        return folds.stream()
                .mapToDouble(fold -> fold.share * fold.errors.get(step))
                .sum();
    }

    /** Returns the first step with the least error. */
    int least() {
        return IntStream.range(0, folds.get(0).errors.size())
                .reduce(0, (best, step) -> mean(step) < mean(best) ? step : best);
    }

    int firstWithinOneStandardError() {
        int least = least();
        double mean = mean(least);
        double variance = folds.stream()
                .mapToDouble(fold -> fold.share * Math.pow(fold.errors.get(least) - mean, 2))
                .sum();
        double limit = mean + Math.sqrt(variance / (folds.size() - 1));
        return IntStream.range(0, least)
                .filter(step -> mean(step) <= limit)
                .findFirst()
                .orElse(least);
    }
}
