package occam.selection;

import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.Set;
import occam.core.InvalidInputException;
import occam.core.Words;
import occam.core.data.Layout;

/** Resolves the names in the options: which terms move together, which are forced, and whom each inherits from. */
final class Grouping {
    private final Layout layout;
    private final Heredity heredity;
    private final boolean textbook;
    private final Set<String> present;

    /** For each term, all the terms of its group in ascending order, or itself alone. */
    private final int[][] groups;

    private final BitSet forced = new BitSet();

    Grouping(Layout layout, SelectOptions options) {
        this.layout = layout;
        this.heredity = options.heredity();
        this.textbook = options.isTextbook();
        this.groups = new int[layout.terms().size()][];
        this.present = Set.copyOf(layout.termNames());
        Arrays.setAll(groups, term -> new int[] {term});
        options.groups().forEach(this::join);
        options.always().forEach(name -> force(layout.term(name)));
        forced.stream().forEach(this::requireForcedParent);
    }

    String name(int term) {
        return layout.terms().get(term).name();
    }

    int[] groupOf(int term) {
        return groups[term];
    }

    boolean isForced(int term) {
        return forced.get(term);
    }

    int[] forcedTerms() {
        return forced.stream().toArray();
    }

    /** Returns sets of terms, of each of which a model with this term needs one. Absent parents are not needed. */
    List<int[]> needs(int term) {
        List<String> names = layout.terms().get(term).parents();
        Heredity rule = layout.terms().get(term).rivals() > 0 && !textbook ? Heredity.STRONG : heredity;
        if (names.isEmpty() || rule == Heredity.NONE) {
            return List.of();
        }
        int[] parents =
                names.stream().filter(present::contains).mapToInt(layout::term).toArray();
        if (rule == Heredity.WEAK) {
            return parents.length == 0 ? List.of() : List.of(parents);
        }
        return Arrays.stream(parents).mapToObj(parent -> new int[] {parent}).toList();
    }

    private void join(List<String> names) {
        int[] members =
                names.stream().mapToInt(layout::term).distinct().sorted().toArray();
        for (int term : members) {
            if (groups[term].length > 1) {
                throw new InvalidInputException(
                        "The feature \"%s\" is in two groups. Join them into one --group.", name(term));
            }
            groups[term] = members;
        }
    }

    /** A forced term brings its group, and the parents that it cannot do without. */
    private void force(int term) {
        for (int member : groups[term]) {
            if (!forced.get(member)) {
                forced.set(member);
                needs(member).stream().filter(any -> any.length == 1).forEach(any -> force(any[0]));
            }
        }
    }

    private void requireForcedParent(int term) {
        for (int[] any : needs(term)) {
            if (Arrays.stream(any).noneMatch(forced::get)) {
                List<String> parents = Arrays.stream(any).mapToObj(this::name).toList();
                throw new InvalidInputException(
                        "Under weak heredity \"%s\" needs one of %s. Add one to --always.",
                        name(term), Words.quoted(parents));
            }
        }
    }
}
