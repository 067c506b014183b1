package occam.datasets.csv;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import occam.core.cells.DateText;
import occam.datasets.cells.Decimals;
import occam.datasets.cells.MissingWords;
import occam.datasets.records.Records;

/**
 * What one of the first records of a file looks like.
 *
 * @param record its number among the records
 * @param width how many cells it has
 * @param kinds what its first cells hold
 * @param comment whether it starts with a hash sign
 */
record LineSketch(int record, int width, List<Kind> kinds, boolean comment) {
    static final int MOST_CELLS = 300;

    enum Kind {
        BLANK,
        MISSING,
        /** A number or a date. */
        VALUE,
        WORD
    }

    static LineSketch of(Records records, int record, MissingWords missing) {
        List<Kind> kinds = new ArrayList<>();
        for (int cell = 0; cell < Math.min(records.width(record), MOST_CELLS); cell++) {
            boolean plain = !Double.isNaN(records.plainNumber(record, cell, (byte) '.'));
            kinds.add(plain ? Kind.VALUE : kindOf(records.word(record, cell), missing));
        }
        return new LineSketch(
                record, records.width(record), kinds, records.word(record, 0).startsWith("#"));
    }

    Kind kind(int cell) {
        return cell < kinds.size() ? kinds.get(cell) : Kind.BLANK;
    }

    int count(Kind kind) {
        return Collections.frequency(kinds, kind);
    }

    int filled() {
        return kinds.size() - count(Kind.BLANK);
    }

    private static Kind kindOf(String word, MissingWords missing) {
        if (missing.isValue(word) || missing.isError(word)) {
            return word.isEmpty() ? Kind.BLANK : Kind.MISSING;
        }
        return Decimals.numeral(word) != null || DateText.parse(word) != null ? Kind.VALUE : Kind.WORD;
    }
}
