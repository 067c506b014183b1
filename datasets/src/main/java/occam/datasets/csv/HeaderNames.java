package occam.datasets.csv;

import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Gives every column a name of its own. */
final class HeaderNames {
    private final Set<String> written;
    private final Set<String> given = new HashSet<>();
    private final Map<String, Integer> lastNumbers = new HashMap<>();

    HeaderNames(List<String> header) {
        written = new HashSet<>(header);
    }

    static String byPosition(int cell) {
        return "column_" + (cell + 1);
    }

    /** Returns a header cell on one line, or "" if it only stands in for a name, as pandas' "Unnamed: 0" does. */
    static String clean(String word, int cell) {
        if ((word.startsWith("Unnamed: ") || word.startsWith("...")) && word.matches("(Unnamed: |\\.{3})[\\d.]+")) {
            return "";
        }
        if (cell == 0 && word.startsWith("# ") && word.indexOf(' ', 2) < 0) {
            return word.substring(2); // numpy writes its header as a comment
        }
        return word.indexOf('\n') < 0 && word.indexOf('\r') < 0 ? word : word.replaceAll("\\s+", " ");
    }

    /** Returns the name itself the first time, and then name_2, name_3 and so on, avoiding other columns' names. */
    String distinct(String name) {
        String candidate = name;
        while (given.contains(candidate) || (!candidate.equals(name) && written.contains(candidate))) {
            int number = lastNumbers.getOrDefault(name, 1) + 1;
            lastNumbers.put(name, number);
            candidate = name + "_" + number;
        }
        given.add(candidate);
        return candidate;
    }
}
