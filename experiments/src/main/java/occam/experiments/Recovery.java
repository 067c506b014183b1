package occam.experiments;

import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.function.ToDoubleBiFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import occam.experiments.method.Fitted;

/**
 * Measures how much of the truth one fit recovered, which takes no test rows. NaN stands for what is undefined.
 *
 * @param truth the features that matter, each with its coefficient or NaN
 * @param regimes each training row's, or empty
 * @param columns the encoded columns that the method was offered
 */
record Recovery(Fitted fitted, Map<String, Double> truth, List<Integer> regimes, List<String> columns) {
    double measure(Metric metric) {
        List<String> selected = fitted.selected().stream().distinct().toList();
        double hits = (double) selected.stream().filter(truth::containsKey).count();
        return switch (metric) {
            case PRECISION -> selected.isEmpty() ? 1 : hits / selected.size();
            case RECALL -> hits / truth.size();
            case FDR -> 1 - measure(Metric.PRECISION);
            // Counted away from zero, so that opposite signs cannot cancel shrinkage.
            case BIAS -> mean(List.of(), (name, error) -> Math.signum(weight(name)) * error);
            case COEFFICIENT_RMSE -> Math.sqrt(mean(columns, (name, error) -> error * error));
            case COEFFICIENT_COVERAGE -> mean(List.of(), (name, error) -> error.isNaN() ? error : covered(name));
            case ADJUSTED_RAND -> adjustedRand(fitted.blocks());
            default -> Double.NaN;
        };
    }

    /** Averages a function of the coefficient's error over the true features and these columns. */
    private double mean(List<String> more, ToDoubleBiFunction<String, Double> score) {
        Map<String, Double> estimates = fitted.coefficients();
        return Stream.concat(truth.keySet().stream(), more.stream())
                .distinct()
                .filter(name -> !estimates.isEmpty())
                .mapToDouble(name -> score.applyAsDouble(name, estimates.getOrDefault(name, 0.0) - weight(name)))
                .average()
                .orElse(Double.NaN);
    }

    private double weight(String column) {
        return truth.getOrDefault(column, 0.0);
    }

    private double covered(String column) {
        return fitted.interval(column)
                .map(ends -> ends.contains(weight(column)) ? 1.0 : 0)
                .orElse(Double.NaN);
    }

    /** Hubert and Arabie's (1985) index: the pairs of rows that both partitions join, corrected for chance. */
    private double adjustedRand(List<Integer> blocks) {
        if (regimes.isEmpty() || blocks.size() != regimes.size()) {
            return Double.NaN;
        }
        double found = pairs(blocks::get);
        double real = pairs(regimes::get);
        double both = pairs(row -> List.of(blocks.get(row), regimes.get(row)));
        double chance = found * real / pairs(row -> 0);
        return both == found && both == real ? 1 : (both - chance) / ((found + real) / 2 - chance);
    }

    private double pairs(Function<Integer, ?> block) {
        Stream<Integer> rows = IntStream.range(0, regimes.size()).boxed();
        Map<?, Long> sizes = rows.collect(Collectors.groupingBy(block, Collectors.counting()));
        return sizes.values().stream().mapToDouble(n -> n * (n - 1) / 2.0).sum();
    }
}
