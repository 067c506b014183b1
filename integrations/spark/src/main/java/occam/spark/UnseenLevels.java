package occam.spark;

import java.io.Serializable;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import occam.core.InvalidInputException;
import occam.core.Words;
import occam.core.stats.Statistics;
import org.apache.spark.ml.linalg.Vector;

/**
 * Tells a level that training did not see from the numbers that Spark's encoders make of it. Each sign of one is three
 * integers: the slots from the first up to the second add up to the third.
 */
@SuppressWarnings("ArrayRecordComponent") // never compared
record UnseenLevels(int[] signs, List<String> names) implements Serializable {

    /** A share of the rows below this is rounding. */
    private static final double NONE = 1e-12;

    /** The signs are StringIndexer's spare code, a 1 in a slot that was always 0, and no 1 where there always was one. */
    static int[] signs(Slots slots, Statistics statistics) {
        IntStream.Builder signs = IntStream.builder();
        for (int j = 0; j < statistics.layout().width(); j++) {
            if (slots.unknownCode(j) >= 0) {
                signs.add(j).add(j + 1).add(slots.unknownCode(j));
            } else if (slots.isBinary(j) && statistics.mean(j) < NONE) {
                signs.add(j).add(j + 1).add(1);
            } else {
                int end = endOfAllLevels(j, slots, statistics);
                if (end > j) {
                    signs.add(j).add(end).add(0);
                }
            }
        }
        return signs.build().toArray();
    }

    /** Returns where the slots end of which every row has exactly one, or {@code first} if there are no such. */
    private static int endOfAllLevels(int first, Slots slots, Statistics statistics) {
        double share = 0;
        for (int j = first; j < statistics.layout().width() && slots.isBinary(j); j++) {
            for (int i = first; i < j; i++) {
                if (statistics.uncentred(i, j) > NONE * statistics.totalWeight()) {
                    return first;
                }
            }
            share += statistics.mean(j);
            if (Math.abs(share - 1) < NONE) {
                return j + 1;
            }
        }
        return first;
    }

    /** Returns the features that show an unseen level. */
    List<String> in(Vector row) {
        List<String> found = new ArrayList<>();
        for (int s = 0; s < signs.length; s += 3) {
            if (IntStream.range(signs[s], signs[s + 1]).mapToDouble(row::apply).sum() == signs[s + 2]) {
                found.addAll(names.subList(signs[s], signs[s + 1]));
            }
        }
        return found.stream().distinct().toList();
    }

    void requireNone(Vector row) {
        List<String> found = in(row);
        if (!found.isEmpty()) {
            throw new InvalidInputException(
                    "A row has a level that training did not see, as %s show. Correct it, or turn strict off and flag such rows with unseenCol.",
                    Words.quoted(found));
        }
    }
}
