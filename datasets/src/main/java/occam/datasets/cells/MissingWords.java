package occam.datasets.cells;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import occam.core.InvalidInputException;
import occam.core.cells.Spelling;

/** The spellings of a missing value. There are fewer among labels, where "None", "-" and "Na" can be real levels. */
public final class MissingWords {
    private static final List<String> ANYWHERE = List.of(
            "NA", "na", "N/A", "n/a", "NaN", "nan", "NAN", "NULL", "null", "#N/A", "#NULL!", "<NA>", "NaT", "\\N", "?");

    private static final Set<String> AMONG_VALUES = Set.of(
            "na", "n/a", "n.a.", "nan", "-nan", "null", "nat", "missing", "#na", "#n/a", "#null!", "-", "--", "–", "—",
            ".", "..");

    /** Such as #REF!, #DIV/0! and #NAME?, in any language, and LibreOffice's Err:502. */
    private static final Pattern SPREADSHEET_ERROR =
            Pattern.compile("#[¡¿]?\\p{Lu}[\\p{Lu}/0]+[!?]|#GETTING_DATA|Err:5\\d\\d");

    private static final int LONGEST_USUAL = "missing".length();

    private final Set<String> anywhere = new HashSet<>(ANYWHERE);
    private final Map<String, List<String>> byColumn = new LinkedHashMap<>();
    private final List<String> added;
    private final List<String> exceptions;
    private final double[] codes;

    /** Takes further spellings, usual ones that are data here, and those of single columns, as in age=98 and then 99. */
    public MissingWords(List<String> added, List<String> removed, List<String> ofColumns) {
        this.added = added;
        exceptions = removed;
        anywhere.addAll(added);
        anywhere.removeAll(exceptions);
        codes = added.stream()
                .mapToDouble(word -> Decimals.parse(word, (byte) '.'))
                .filter(Double::isFinite)
                .toArray();
        String column = "";
        for (String word : ofColumns) {
            int sign = word.lastIndexOf('=');
            column = sign < 0 ? column : Spelling.clean(word.substring(0, sign));
            if (column.isEmpty()) {
                throw new InvalidInputException(
                        "--na-in needs a column and its missing values, as in age=98,99, not \"%s\".", word);
            }
            byColumn.computeIfAbsent(column, name -> new ArrayList<>())
                    .add(word.substring(sign + 1).strip());
        }
    }

    /** Returns the columns that have spellings of their own, as the user named them. */
    public Set<String> columns() {
        return byColumn.keySet();
    }

    /** Returns the spellings for each column of a header. A name matches in any letter case, unless one matches exactly. */
    public MissingWords[] forHeader(List<String> names) {
        MissingWords[] all = new MissingWords[names.size()];
        Arrays.fill(all, this);
        byColumn.forEach((column, words) -> {
            boolean exact = names.contains(column);
            for (int cell = 0; cell < all.length; cell++) {
                if (exact ? names.get(cell).equals(column) : names.get(cell).equalsIgnoreCase(column)) {
                    all[cell] = all[cell].with(words);
                }
            }
        });
        return all;
    }

    private MissingWords with(List<String> words) {
        return new MissingWords(
                Stream.concat(added.stream(), words.stream()).toList(),
                exceptions.stream().filter(word -> !words.contains(word)).toList(),
                List.of());
    }

    public boolean isLabel(String word) {
        return word.isEmpty() || anywhere.contains(word);
    }

    /** Returns whether a word is what a failed formula shows, and the user has called it neither missing nor data. */
    public boolean isError(String word) {
        return (word.startsWith("#") || word.startsWith("Err:"))
                && SPREADSHEET_ERROR.matcher(word).matches()
                && !anywhere.contains(word)
                && !exceptions.contains(word);
    }

    /** Returns whether a word stands for a missing number or date. */
    public boolean isValue(String word) {
        // Python's None is missing, but a typed "none" may mean zero.
        boolean usual = word.equals("None")
                || (word.length() <= LONGEST_USUAL
                        && !Spelling.hasDigit(word)
                        && AMONG_VALUES.contains(word.toLowerCase(Locale.ROOT)));
        return isLabel(word) || (usual && !exceptions.contains(word));
    }

    /** Blanks the numbers that the user calls missing, however they were spelled: -999 covers -999.0. */
    public void blankCodes(double[] numbers) {
        for (double code : codes) {
            double asFloat = code == Math.rint(code) ? code : (float) code; // as -999.9 is stored in four bytes
            for (int i = 0; i < numbers.length; i++) {
                numbers[i] = numbers[i] == code || numbers[i] == asFloat ? Double.NaN : numbers[i];
            }
        }
    }
}
