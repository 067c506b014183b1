package occam.datasets.grid;

import java.util.ArrayList;
import java.util.List;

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

    /** Returns the first data row that has one, counting from 0. */
    long firstRow() {
        return firstRow;
    }

    boolean hasFewSpellings() {
        return first.size() <= FEW;
    }

    List<String> examples() {
        return first.stream().limit(FEW).toList();
    }
}
