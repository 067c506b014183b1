package occam.experiments;

import java.util.function.IntPredicate;
import java.util.stream.IntStream;

/**
 * One division of the usable rows, which are numbered by their place in the order that methods see them in.
 *
 * @param repeat counting from 1, or 0 for the fit to all the rows
 * @param number within the repeat, counting from 1
 */
record Fold(int repeat, int number, int rows, IntPredicate trains, IntPredicate tests) {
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
}
