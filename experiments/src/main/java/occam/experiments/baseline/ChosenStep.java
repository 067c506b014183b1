package occam.experiments.baseline;

import java.util.Arrays;
import java.util.List;
import java.util.function.Function;
import java.util.function.ToDoubleBiFunction;
import java.util.stream.IntStream;
import occam.core.data.Dataset;
import occam.core.linalg.Dense;
import occam.core.linalg.Vector;

/** The step along a path of fits that cross-validation chooses, and its mean loss. Folds count in proportion to their rows. */
record ChosenStep(int step, double error) {
    static <F> ChosenStep of(
            Dataset data,
            int[] foldOfRow,
            ElasticNet.Rule rule,
            Function<Dataset, List<F>> path,
            ToDoubleBiFunction<F, Dataset> loss) {
        int[] folds = Arrays.stream(foldOfRow).distinct().sorted().toArray();
        double[] shares = new double[folds.length];
        double[][] errors = new double[folds.length][];
        for (int f = 0; f < folds.length; f++) {
            int fold = folds[f];
            Dataset held = data.where(row -> foldOfRow[row] == fold);
            List<F> fits = path.apply(data.where(row -> foldOfRow[row] != fold));
            shares[f] = (double) held.size() / data.size();
            errors[f] = Dense.tabulate(fits.size(), step -> loss.applyAsDouble(fits.get(step), held));
        }
        double[] means = Dense.addCombination(new double[errors[0].length], shares, errors);
        int least = IntStream.range(0, means.length).reduce(0, (best, step) -> means[step] < means[best] ? step : best);
        double[] squares = Dense.tabulate(folds.length, f -> Math.pow(errors[f][least] - means[least], 2));
        double standardError = Math.sqrt(Vector.dot(shares, squares, folds.length) / (folds.length - 1));
        double limit = means[least] + (rule == ElasticNet.Rule.ONE_SE ? standardError : 0);
        int chosen = IntStream.range(0, least)
                .filter(step -> means[step] <= limit)
                .findFirst()
                .orElse(least);
        return new ChosenStep(chosen, means[chosen]);
    }
}
