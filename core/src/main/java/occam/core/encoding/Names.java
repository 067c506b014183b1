package occam.core.encoding;

import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import occam.core.InvalidInputException;
import occam.core.Words;
import occam.core.table.Column;

/** Matches typed names as {@link Words#resolve} does, but in constant time, for lists of thousands. */
public final class Names {
    private static final int MOST_COMMAS_IN_A_NAME = 4;

    private final String what;
    private final Set<String> known;
    private final Map<String, List<String>> byLowerCase = new HashMap<>();

    /** Indexes names of the kind {@code what}, such as "column". */
    public Names(String what, List<String> known) {
        this(what, known, Set.of());
    }

    /** The {@code taken} names match only as they are spelled. */
    Names(String what, Collection<String> known, Set<String> taken) {
        this.what = what;
        this.known = new LinkedHashSet<>(known);
        for (String name : this.known) {
            if (!taken.contains(name)) {
                byLowerCase
                        .computeIfAbsent(fold(name), key -> new ArrayList<>(1))
                        .add(name);
            }
        }
    }

    /** Returns the same name, or the only one that differs in letter case alone. */
    public Optional<String> find(String typed) {
        if (known.contains(typed)) {
            return Optional.of(typed);
        }
        List<String> alike = byLowerCase.getOrDefault(fold(typed), List.of());
        return alike.size() == 1 ? Optional.of(alike.get(0)) : Optional.empty();
    }

    /** Returns the name that is meant, or fails with the nearest one. */
    public String resolve(String typed) {
        return find(typed).orElseGet(() -> Words.resolve(what, typed, known));
    }

    /** Returns requests for columns, under the names that are meant. */
    public List<Column> renamed(List<Column> wanted) {
        return wanted.stream()
                .map(column -> new Column(resolve(column.name()), column.type()))
                .toList();
    }

    /** Returns those of the names that match none here. */
    public List<String> absent(List<String> wanted) {
        return wanted.stream().filter(name -> find(name).isEmpty()).distinct().toList();
    }

    /** Fails unless new data has all the columns that a model needs. */
    public void requireAll(List<String> needed) {
        List<String> absent = absent(needed);
        if (!absent.isEmpty()) {
            throw new InvalidInputException(
                    "The model needs %s, but the data has only %s. Add or rename %s.",
                    Words.quoted(absent), Words.quoted(known), absent.size() == 1 ? "that column" : "those columns");
        }
    }

    /** Resolves a list that was split at commas, joining again the parts of a name such as "Weight, kg". */
    public Set<String> resolveAll(List<String> typed) {
        Set<String> names = new LinkedHashSet<>();
        int from = 0;
        while (from < typed.size()) {
            int to = endOfName(typed, from);
            names.add(resolve(String.join(",", typed.subList(from, to))));
            from = to;
        }
        return names;
    }

    private int endOfName(List<String> typed, int from) {
        for (int to = from + 1; to <= Math.min(typed.size(), from + 1 + MOST_COMMAS_IN_A_NAME); to++) {
            if (find(String.join(",", typed.subList(from, to))).isPresent()) {
                return to;
            }
        }
        return from + 1;
    }

    private static String fold(String name) {
        return name.strip().toLowerCase(Locale.ROOT).replace(", ", ",");
    }
}
