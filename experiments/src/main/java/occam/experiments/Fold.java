package occam.experiments;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import occam.core.InvalidInputException;
import occam.core.Seeds;
import org.apache.commons.rng.sampling.ArraySampler;

/**
 * One division of the usable rows, which are numbered by their place in the order that methods see them in.
 *
 * @param repeat counting from 1, or 0 for the fit to all the rows
 * @param number within the repeat, counting from 1
 */
record Fold(int repeat, int number, int rows, IntPredicate trains, IntPredicate tests) {
    private static final int FEWEST_TRAINING_ROWS = 3;

    static Fold whole(int rows) {
        return new Fold(0, 0, rows, row -> true, row -> false);
    }

    boolean isWhole() {
        return repeat == 0;
    }

    int[] training() {
        return IntStream.range(0, rows).filter(trains).toArray();
    }

    int[] test() {
        return IntStream.range(0, rows).filter(tests).toArray();
    }

    /**
     * Returns the folds, repeat after repeat.
     *
     * @param keys for each row, a code of its group or its time in ascending order; rows with one key stay together
     */
    static List<Fold> of(Splits splits, double[] keys, long seed) {
        List<Fold> folds = new ArrayList<>();
        if (splits.kind() == Splits.Kind.ROLLING) {
            folds.addAll(rolling(splits, keys));
        } else if (splits.kind() != Splits.Kind.NONE) {
            for (int repeat = 1; repeat <= splits.repeats(); repeat++) {
                folds.addAll(random(splits, keys, repeat, seed));
            }
        }
        for (Fold fold : folds) {
            if (fold.training().length < FEWEST_TRAINING_ROWS) {
                throw new InvalidInputException(
                        "Fold %d would have fewer than %d training rows. Change the splits or give more rows.",
                        fold.number(), FEWEST_TRAINING_ROWS);
            }
        }
        return folds;
    }

    /** Deals the shuffled groups out, each to the fold with the fewest rows so far. */
    private static List<Fold> random(Splits splits, double[] keys, int repeat, long seed) {
        Map<Double, Integer> codes = new HashMap<>();
        int[] groupOfRow = Arrays.stream(keys)
                .mapToInt(key -> codes.computeIfAbsent(key, unused -> codes.size()))
                .toArray();
        requireEnough(splits, codes.size(), splits.kind() == Splits.Kind.GROUPED ? "groups" : "rows");
        int[] groupSizes = new int[codes.size()];
        Arrays.stream(groupOfRow).forEach(group -> groupSizes[group]++);
        int[] foldSizes = new int[splits.folds()];
        int[] foldOfGroup = new int[codes.size()];
        int[] groups = IntStream.range(0, codes.size()).toArray();
        for (int group : ArraySampler.shuffle(Seeds.generator(seed, repeat), groups)) {
            foldOfGroup[group] = IntStream.range(0, foldSizes.length)
                    .boxed()
                    .min(Comparator.comparingInt(fold -> foldSizes[fold]))
                    .orElseThrow();
            foldSizes[foldOfGroup[group]] += groupSizes[group];
        }
        int[] foldOfRow =
                Arrays.stream(groupOfRow).map(group -> foldOfGroup[group] + 1).toArray();
        return IntStream.rangeClosed(1, splits.folds())
                .mapToObj(k -> new Fold(repeat, k, keys.length, row -> foldOfRow[row] != k, row -> foldOfRow[row] == k))
                .toList();
    }

    private static List<Fold> rolling(Splits splits, double[] times) {
        int rows = times.length;
        int least = Math.max(1, (int) Math.round(splits.initial() * rows));
        int[] starts = IntStream.rangeClosed(least, rows)
                .filter(row -> row == rows || times[row] != times[row - 1])
                .toArray();
        int periods = starts.length - 1;
        requireEnough(splits, periods, "distinct times after the initial rows");
        List<Fold> folds = new ArrayList<>();
        for (int k = 1; k <= splits.folds(); k++) {
            int from = starts[(int) ((long) (k - 1) * periods / splits.folds())];
            int to = starts[(int) ((long) k * periods / splits.folds())];
            int first = splits.window() == Splits.Window.SLIDING ? from - starts[0] : 0;
            folds.add(new Fold(1, k, rows, row -> row >= first && row < from, row -> row >= from && row < to));
        }
        return folds;
    }

    private static void requireEnough(Splits splits, int count, String what) {
        if (count < splits.folds()) {
            throw new InvalidInputException(
                    "%d folds need at least as many %s, but there are %d. Ask for fewer folds.",
                    splits.folds(), what, count);
        }
    }
}
