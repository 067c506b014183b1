package occam.experiments.baseline;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Function;
import java.util.function.IntPredicate;
import java.util.function.ToDoubleBiFunction;
import java.util.stream.IntStream;
import occam.core.data.Dataset;
import occam.core.linalg.Vector;

/** The cross-validated losses of a path of fits. Folds count in proportion to their rows. */
record InnerErrors(List<Fold> folds) {
    record Fold(double share, Vector errors) {}

    static <F> InnerErrors of(
            Dataset data, int[] foldOfRow, Function<Dataset, List<F>> path, ToDoubleBiFunction<F, Dataset> loss) {
        List<Fold> folds = new ArrayList<>();
        for (int fold : Arrays.stream(foldOfRow).distinct().sorted().toArray()) {
            Dataset held = rows(data, i -> foldOfRow[i] == fold);
            List<F> fits = path.apply(rows(data, i -> foldOfRow[i] != fold));
            folds.add(new Fold(
                    (double) held.size() / data.size(),
                    Vector.tabulate(fits.size(), k -> loss.applyAsDouble(fits.get(k), held))));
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

    int chosen(ElasticNet.Rule rule) {
        return rule == ElasticNet.Rule.MIN ? least() : firstWithinOneStandardError();
    }

    /** Returns the first step with the least error. */
    private int least() {
        return IntStream.range(0, folds.get(0).errors.size())
                .reduce(0, (best, step) -> mean(step) < mean(best) ? step : best);
    }

    private int firstWithinOneStandardError() {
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
