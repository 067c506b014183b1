package occam.datasets;

import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;

/** The spellings of a missing value. There are fewer among labels, where "None", "-" and "Na" can be real levels. */
final class Missing {
    private static final List<String> ANYWHERE =
            List.of("NA", "na", "N/A", "n/a", "NaN", "nan", "NAN", "NULL", "null", "#N/A", "<NA>", "NaT", "\\N", "?");

    private static final Set<String> AMONG_VALUES = Set.of(
            "na", "n/a", "n.a.", "nan", "-nan", "null", "nat", "missing", "#na", "#n/a", "#null!", "-", "--", "–", "—",
            ".", "..");

    private static final int LONGEST_USUAL = "missing".length();

    private final Set<String> anywhere = new HashSet<>(ANYWHERE);
    private final List<String> exceptions;
    private final double[] codes;

    Missing(ReadOptions options) {
        exceptions = options.notNa();
        anywhere.addAll(options.na());
        anywhere.removeAll(exceptions);
        double[] numbers = new double[options.na().size()];
        int count = 0;
        for (String word : options.na()) {
            numbers[count] = Decimals.parse(word, (byte) '.');
            count += Double.isNaN(numbers[count]) ? 0 : 1;
        }
        codes = Arrays.copyOf(numbers, count);
    }

    boolean isLabel(String word) {
        return word.isEmpty() || anywhere.contains(word);
    }

    /** Returns whether a word stands for a missing number or date. */
    boolean isValue(String word) {
        // Python's None is missing, but a typed "none" may mean zero.
        boolean usual = word.equals("None") || (word.length() <= LONGEST_USUAL && AMONG_VALUES.contains(word.toLowerCase(Locale.ROOT)));
        return isLabel(word) || (usual && !exceptions.contains(word));
    }

    /** Blanks the numbers that the user calls missing, however they were spelled: -999 covers -999.0. */
    void blankCodes(double[] numbers) {
        for (double code : codes) {
            for (int i = 0; i < numbers.length; i++) {
                numbers[i] = numbers[i] == code ? Double.NaN : numbers[i];
            }
        }
    }
}
