package occam.pipeline.validation;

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
 * @param rows how many there are
 * @param trains which of them are trained on
 * @param tests which of them are predicted
 */
public record Fold(int repeat, int number, int rows, IntPredicate trains, IntPredicate tests) {
    private static final int FEWEST_TRAINING_ROWS = 3;

    /** Returns the fold that trains on every row and tests none. */
    public static Fold whole(int rows) {
        return new Fold(0, 0, rows, row -> true, row -> false);
    }

    /** Returns whether this is the {@link #whole} one. */
    public boolean isWhole() {
        return repeat == 0;
    }

    /** Returns the training rows, in order. */
    public int[] training() {
        return IntStream.range(0, rows).filter(trains).toArray();
    }

    /** Returns the test rows, in order. */
    public int[] test() {
        return IntStream.range(0, rows).filter(tests).toArray();
    }

    private Fold checked() {
        if (training().length < FEWEST_TRAINING_ROWS) {
            throw new InvalidInputException(
                    "Fold %d would have fewer than %d training rows. Change the splits or give more rows.",
                    number, FEWEST_TRAINING_ROWS);
        }
        return this;
    }

    /**
     * Deals the shuffled groups out, each to the fold with the fewest rows so far.
     *
     * @param keys for each row, a code of its group
     * @param groupsAre what an error calls the groups
     */
    public static List<Fold> random(int count, double[] keys, String groupsAre, int repeat, long seed) {
        Map<Double, Integer> codes = new HashMap<>();
        int[] groupOfRow = Arrays.stream(keys)
                .mapToInt(key -> codes.computeIfAbsent(key, unused -> codes.size()))
                .toArray();
        requireEnough(count, codes.size(), groupsAre);
        int[] groupSizes = new int[codes.size()];
        Arrays.stream(groupOfRow).forEach(group -> groupSizes[group]++);
        int[] foldSizes = new int[count];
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
        return dealt(count, foldOfRow, repeat);
    }

    /** Deals the shuffled rows out class after class, so that folds differ by at most one row of each class, and in all. */
    public static List<Fold> stratified(int count, double[] classes, int repeat, long seed) {
        requireEnough(count, classes.length, "rows");
        int[] shuffled = ArraySampler.shuffle(
                Seeds.generator(seed, repeat),
                IntStream.range(0, classes.length).toArray());
        List<Integer> order = Arrays.stream(shuffled)
                .boxed()
                .sorted(Comparator.comparingDouble(row -> classes[row]))
                .toList();
        int[] foldOfRow = new int[classes.length];
        for (int place = 0; place < foldOfRow.length; place++) {
            foldOfRow[order.get(place)] = place % count + 1;
        }
        return dealt(count, foldOfRow, repeat);
    }

    private static List<Fold> dealt(int count, int[] foldOfRow, int repeat) {
        return IntStream.rangeClosed(1, count)
                .mapToObj(k -> new Fold(
                                repeat, k, foldOfRow.length, row -> foldOfRow[row] != k, row -> foldOfRow[row] == k)
                        .checked())
                .toList();
    }

    /**
     * Cuts consecutive test periods, each predicted from earlier rows.
     *
     * @param times each row's, in ascending order; rows of one time stay together
     * @param initial the share of the rows that only ever train
     * @param sliding whether only the latest rows train, as many as in the first fold
     */
    public static List<Fold> rolling(int count, double[] times, double initial, boolean sliding) {
        int rows = times.length;
        int least = Math.max(1, (int) Math.round(initial * rows));
        int[] starts = IntStream.rangeClosed(least, rows)
                .filter(row -> row == rows || times[row] != times[row - 1])
                .toArray();
        int periods = starts.length - 1;
        requireEnough(count, periods, "distinct times after the initial rows");
        List<Fold> folds = new ArrayList<>();
        for (int k = 1; k <= count; k++) {
            int from = starts[(int) ((long) (k - 1) * periods / count)];
            int to = starts[(int) ((long) k * periods / count)];
            int first = sliding ? from - starts[0] : 0;
            folds.add(
                    new Fold(1, k, rows, row -> row >= first && row < from, row -> row >= from && row < to).checked());
        }
        return folds;
    }

    private static void requireEnough(int folds, int count, String what) {
        if (count < folds) {
            throw new InvalidInputException(
                    "%d folds need at least as many %s, but there are %d. Ask for fewer folds.", folds, what, count);
        }
    }
}
