package occam.spark;

import java.io.Serializable;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import occam.core.InvalidInputException;
import occam.core.family.Family;
import occam.core.family.Response;

/**
 * What the rows that count show of their labels and weights.
 *
 * @param codes bit c is set if a label is c, and the last bit if one is no whole number below 63
 * @param squares the sum of the squared weights
 */
record Labels(long codes, double squares) implements Serializable {
    static final Labels NONE = new Labels(0, 0);
    private static final int OTHER = 63;
    private static final int MOST_CLASSES = 20;

    Labels with(double label, double weight) {
        return weight == 0 ? this : new Labels(codes | bit(label), squares + weight * weight);
    }

    boolean has(double label) {
        return (codes & bit(label)) != 0;
    }

    private static long bit(double label) {
        return 1L << (label >= 0 && label < OTHER && label == Math.rint(label) ? (int) label : OTHER);
    }

    Labels merge(Labels other) {
        return new Labels(codes | other.codes, squares + other.squares);
    }

    boolean areZeroAndOne() {
        return codes == 0b11;
    }

    /** Returns a code's position among those that occur. */
    int position(double label) {
        return Long.bitCount(codes & ((1L << (int) label) - 1));
    }

    /** Returns the classes that occur, each named by its code. */
    Response response(String column, Optional<Family> named) {
        int count = Long.bitCount(codes);
        if (codes < 0 || count < 2 || count > MOST_CLASSES) {
            throw new InvalidInputException(
                    "Column \"%s\" must hold from 2 to %d classes, as whole numbers from 0 to %d. Pass it through StringIndexer, or use OccamRegressor.",
                    column, MOST_CLASSES, OTHER - 1);
        }
        if (count > 2 && named.equals(Optional.of(Family.BINOMIAL))) {
            throw new InvalidInputException(
                    "family=binomial needs two classes, but \"%s\" has %d. Leave the option out.", column, count);
        }
        return new Response(
                named.orElse(count == 2 ? Family.BINOMIAL : Family.MULTINOMIAL),
                IntStream.range(0, OTHER)
                        .filter(code -> (codes >> code & 1) == 1)
                        .mapToObj(Integer::toString)
                        .toList(),
                List.of());
    }
}
