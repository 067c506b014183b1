package occam.datasets.cells;

import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;

/** The spellings of a missing value. There are fewer among labels, where "None", "-" and "Na" can be real levels. */
public final class MissingWords {
    private static final List<String> ANYWHERE =
            List.of("NA", "na", "N/A", "n/a", "NaN", "nan", "NAN", "NULL", "null", "#N/A", "<NA>", "NaT", "\\N", "?");

    private static final Set<String> AMONG_VALUES = Set.of(
            "na", "n/a", "n.a.", "nan", "-nan", "null", "nat", "missing", "#na", "#n/a", "#null!", "-", "--", "–", "—",
            ".", "..");

    private static final int LONGEST_USUAL = "missing".length();

    private final Set<String> anywhere = new HashSet<>(ANYWHERE);
    private final List<String> exceptions;
    private final double[] codes;

    /** Takes further spellings, and usual ones that are data here. */
    public MissingWords(List<String> added, List<String> removed) {
        exceptions = removed;
        anywhere.addAll(added);
        anywhere.removeAll(exceptions);
        codes = added.stream()
                .mapToDouble(word -> Decimals.parse(word, (byte) '.'))
                .filter(Double::isFinite)
                .toArray();
    }

    public boolean isLabel(String word) {
        return word.isEmpty() || anywhere.contains(word);
    }

    /** Returns whether a word stands for a missing number or date. */
    public boolean isValue(String word) {
        // Python's None is missing, but a typed "none" may mean zero.
        boolean usual = word.equals("None")
                || (word.length() <= LONGEST_USUAL && AMONG_VALUES.contains(word.toLowerCase(Locale.ROOT)));
        return isLabel(word) || (usual && !exceptions.contains(word));
    }

    /** Blanks the numbers that the user calls missing, however they were spelled: -999 covers -999.0. */
    public void blankCodes(double[] numbers) {
        for (double code : codes) {
            for (int i = 0; i < numbers.length; i++) {
                numbers[i] = numbers[i] == code ? Double.NaN : numbers[i];
            }
        }
    }
}
