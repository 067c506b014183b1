package occam.report.text;

import java.util.Collection;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import occam.report.ResultTable;
import occam.report.format.Numbers;
import occam.report.format.Terminal;

/** Lays a result out for a terminal. */
final class Layouts {
    private Layouts() {}

    /** Returns the tables, each followed by an empty line, and then the sentences. */
    static String of(List<ResultTable> tables, List<String> sentences) {
        StringBuilder text = new StringBuilder();
        tables.forEach(table -> text.append(table.toText()).append('\n'));
        sentences.forEach(sentence -> text.append(Terminal.paragraph(sentence)));
        return text.toString();
    }

    /** Writes a number, or leaves the cell of a row that has none empty. */
    static String ifKnown(double value) {
        return Double.isNaN(value) ? "" : Numbers.significant(value);
    }

    /** Joins the first so many items, and counts the rest. */
    static String shortened(Collection<?> items, int most) {
        String shown = items.stream().limit(most).map(String::valueOf).collect(Collectors.joining(", "));
        return items.size() <= most ? shown : shown + " and " + Numbers.count(items.size() - most) + " more";
    }

    static String list(List<String> features) {
        return features.isEmpty() ? "(none)" : String.join(", ", features);
    }

    /** Returns the names that are not among some others, in order. */
    static List<String> without(List<String> names, List<String> others) {
        Set<String> known = Set.copyOf(others);
        return names.stream().filter(name -> !known.contains(name)).toList();
    }
}
