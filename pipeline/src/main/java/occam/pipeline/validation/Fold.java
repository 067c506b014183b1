package occam.pipeline.validation;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import occam.core.InvalidInputException;
import occam.core.Seeds;
import occam.core.fit.noise.Groups;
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
        return dealt(count, keys, new double[keys.length], groupsAre, repeat, seed);
    }

    /** Deals the groups out by the rarest class that each holds, to the fold with the fewest rows of that class so far, and then with the fewest in all. */
    static List<Fold> dealt(int count, double[] keys, double[] classes, String groupsAre, int repeat, long seed) {
        Groups groups = new Groups(keys);
        requireEnough(count, groups.count(), groupsAre);
        Groups labels = Groups.sorted(classes);
        int[] rarest = new int[groups.count()];
        Arrays.fill(rarest, -1);
        int[] held = new int[groups.count()];
        for (int row = 0; row < keys.length; row++) {
            int group = groups.ofRow[row];
            int label = labels.ofRow[row];
            if (rarest[group] < 0 || labels.sizes[label] < labels.sizes[rarest[group]]) {
                rarest[group] = label;
                held[group] = 0;
            }
            held[group] += label == rarest[group] ? 1 : 0;
        }
        int[][] ofClass = new int[labels.count()][count];
        int[] sizes = new int[count];
        int[] foldOfGroup = new int[groups.count()];
        Arrays.stream(ArraySampler.shuffle(
                        Seeds.generator(seed, repeat),
                        IntStream.range(0, groups.count()).toArray()))
                .boxed()
                .sorted(Comparator.comparingInt(group -> rarest[group]))
                .forEach(group -> {
                    int[] own = ofClass[rarest[group]];
                    int fold = IntStream.range(0, count)
                            .boxed()
                            .min(Comparator.<Integer>comparingInt(each -> own[each])
                                    .thenComparingInt(each -> sizes[each]))
                            .orElseThrow();
                    foldOfGroup[group] = fold + 1;
                    own[fold] += held[group];
                    sizes[fold] += groups.sizes[group];
                });
        int[] foldOfRow =
                Arrays.stream(groups.ofRow).map(group -> foldOfGroup[group]).toArray();
        return IntStream.rangeClosed(1, count)
                .mapToObj(k -> new Fold(
                                repeat, k, foldOfRow.length, row -> foldOfRow[row] != k, row -> foldOfRow[row] == k)
                        .checked())
                .toList();
    }

    /** Deals the shuffled rows out class after class, so that folds differ by at most one row of each class, and in all. */
    public static List<Fold> stratified(int count, double[] classes, int repeat, long seed) {
        return dealt(
                count, IntStream.range(0, classes.length).asDoubleStream().toArray(), classes, "rows", repeat, seed);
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
