package occam.core.encoding.labels;

import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import occam.core.Words;

/** A column's labels with the spellings of each merged under the commonest, in an order that no row order changes. */
public final class MergedLabels {
    private final SortedMap<String, Long> rows = new TreeMap<>(Spellings.ORDER);
    private final List<List<String>> merged;
    private final List<List<String>> keptApart;

    /** Takes the number of rows for each label as it was spelled. */
    MergedLabels(Map<String, Long> counts) {
        List<List<String>> alike = groups(counts, Spellings::folded);
        List<List<String>> byCase = several(alike).stream()
                .filter(group -> group.stream().map(Spellings::plain).distinct().count() > 1)
                .toList();
        // One pair such as Aa and AA shows that case matters throughout the column.
        boolean caseMatters = !byCase.stream().flatMap(List::stream).allMatch(Spellings::isCasedLikeWords);
        List<List<String>> groups = caseMatters ? groups(counts, Spellings::plain) : alike;
        Comparator<String> commonest = Comparator.<String>comparingLong(label -> -counts.getOrDefault(label, 0L))
                .thenComparing(Spellings.ORDER);
        for (List<String> group : groups) {
            rows.put(
                    Collections.min(group, commonest),
                    group.stream().mapToLong(counts::get).sum());
        }
        this.merged = several(groups);
        this.keptApart = caseMatters ? byCase : List.of();
    }

    /** Returns the number of rows at each level. */
    public SortedMap<String, Long> rows() {
        return rows;
    }

    /** Says what was made of labels that look alike, if there are any. */
    public Optional<String> warning(String column) {
        if (!keptApart.isEmpty()) {
            return Optional.of("Column \"" + column + "\" has labels that differ only in letter case, such as "
                    + Words.quoted(keptApart.get(0))
                    + ". They are kept apart; if they mean the same, spell them alike.");
        }
        return merged.stream()
                .findFirst()
                .map(group -> "Column \"" + column + "\" spells some labels in several ways, such as "
                        + Words.quoted(group) + ". They count as one level.");
    }

    private static List<List<String>> groups(Map<String, Long> counts, UnaryOperator<String> key) {
        return List.copyOf(
                counts.keySet().stream().collect(Collectors.groupingBy(key)).values());
    }

    private static List<List<String>> several(List<List<String>> groups) {
        return groups.stream()
                .filter(group -> group.size() > 1)
                .map(group -> group.stream().sorted(Spellings.ORDER).toList())
                .sorted(Comparator.comparing(group -> group.get(0), Spellings.ORDER))
                .toList();
    }
}
