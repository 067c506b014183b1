package occam.datasets.grid;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.stream.Collectors;
import occam.core.cells.Spelling;

/** A column's cells of one kind: how many there are, where they start, and the first few ways they are spelled. */
final class CellCount {
    /** So few words are a form's stock answers, such as "refused" or "below limit", however often they come. */
    private static final int FEW = 3;

    private final List<String> first = new ArrayList<>();
    private long count;
    private long firstRow = Long.MAX_VALUE;

    static CellCount of(CellCount... kinds) {
        CellCount all = new CellCount();
        for (CellCount kind : kinds) {
            all.merge(kind);
        }
        return all;
    }

    void add(String word, long row) {
        count++;
        firstRow = Math.min(firstRow, row);
        note(word);
    }

    void merge(CellCount other) {
        count += other.count;
        firstRow = Math.min(firstRow, other.firstRow);
        other.first.forEach(this::note);
    }

    private void note(String word) {
        if (hasFewSpellings() && !first.contains(word)) {
            first.add(word);
        }
    }

    long count() {
        return count;
    }

    boolean hasFewSpellings() {
        return first.size() <= FEW;
    }

    /** Says what they are and where they start. */
    String describe(String column) {
        String examples = first.stream().limit(FEW).map(Spelling::shown).collect(Collectors.joining(", "));
        String rows = count == 1 ? "data row " : String.format(Locale.ROOT, "%,d rows, from data row ", count);
        return '"' + column + "\" has " + examples + (hasFewSpellings() ? "" : " and others") + " in " + rows
                + (firstRow + 1);
    }
}
