package occam.datasets;

import java.util.Arrays;
import java.util.Locale;
import java.util.Set;

/** The data rows of one chunk, with their numbers in the whole table. */
final class RowBlock {
    private static final Set<String> TOTALS =
            Set.of("total", "totals", "grand total", "sum", "summe", "gesamt", "totale", "totaal", "итого", "合计", "合計");

    /** Totals may be followed by a row of averages or a note. */
    private static final int FOOTER_ROWS = 3;

    private final Body body;
    private final Records records;
    private final int[] rows;
    private final long firstRow;
    private final long firstLine;
    private final boolean last;
    private final int leastWidth;
    private final int totalsRow;

    RowBlock(Body body, Records records, int[] rows, long firstRow, long firstLine, boolean last) {
        this.body = body;
        this.records = records;
        this.rows = rows;
        this.firstRow = firstRow;
        this.firstLine = firstLine;
        this.last = last;
        boolean padded = body.text().isSheet() || body.options().shortRows() == ShortRows.PAD;
        this.leastWidth = padded ? 0 : body.shape().namedWidth();
        this.totalsRow = last ? findTotals() : -1;
    }

    /** Returns the records that are rows. A blank line is one only in a table of one column. */
    static int[] rowsAmong(Records records, Body body) {
        int narrowestEmptyRow =
                body.text().isSheet() ? 1 : Math.min(2, body.shape().names().size());
        int[] rows = new int[records.size()];
        int count = 0;
        for (int record = 0; record < records.size(); record++) {
            if (!records.isEmptyFrom(record, 0)
                    || (body.keepsEmptyRows() && records.width(record) >= narrowestEmptyRow)) {
                rows[count++] = record;
            }
        }
        return Arrays.copyOf(rows, count);
    }

    int size() {
        return rows.length;
    }

    long firstRow() {
        return firstRow;
    }

    boolean isLast() {
        return last;
    }

    String text(int row, int cell) {
        return records.text(rows[row], cell);
    }

    String word(int row, int cell) {
        return records.word(rows[row], cell);
    }

    double plainNumber(int row, int cell, byte mark) {
        return records.plainNumber(rows[row], cell, mark);
    }

    /** Names a row for a message, as in "row 3 (line 5)". */
    String place(int row) {
        return "row " + (firstRow + row + 1) + " (" + body.text().place(firstLine + records.line(rows[row])) + ")";
    }

    /** Returns whether a row's cells can be matched with the columns and hold data. */
    boolean isSound(int row) {
        return row != totalsRow && !isShort(row) && !isLong(row);
    }

    /** Says why a row is not sound and what to do. */
    String problem(int row) {
        String start = "Data " + place(row);
        if (row == totalsRow) {
            return start + " looks like a row of totals. Remove it or, if it is data, move it up.";
        }
        int width = records.width(rows[row]);
        String counts = start + ", which starts with " + Spelling.shown(word(row, 0)) + ", has " + width
                + (width == 1 ? " cell" : " cells") + " but the header has "
                + body.shape().names().size() + ". ";
        return counts
                + (isShort(row)
                        ? "Remove it if it is a note, fill it in, or use --short-rows pad if its last cells are missing."
                        : "Put quotes around a cell that holds the separator, or give every column a name.");
    }

    private boolean isShort(int row) {
        return records.width(rows[row]) < leastWidth && !records.isEmptyFrom(rows[row], 0);
    }

    /** Even an empty cell too many may mean that a separator inside a cell has shifted the rest, unless all rows have it. */
    private boolean isLong(int row) {
        Shape shape = body.shape();
        int record = rows[row];
        int width = records.width(record);
        if (width <= shape.names().size()) {
            return false;
        }
        boolean harmless = width <= shape.usualWidth() || shape.separator() == Separator.SPACE;
        return !records.isEmptyFrom(record, harmless ? shape.names().size() : 0);
    }

    /** Finds a row near the end that starts with a word like "Total", unless rows above it do too; or gives -1. */
    private int findTotals() {
        int row = rows.length - 1;
        for (int looked = 0; looked < FOOTER_ROWS && row >= 0 && firstRow + row >= 2; row--) {
            int cell = firstFilled(row);
            if (cell >= 0) {
                looked++;
                String word = word(row, cell);
                if (TOTALS.contains(word.toLowerCase(Locale.ROOT).replace(":", "")) && !occursAbove(row, cell, word)) {
                    return row;
                }
            }
        }
        return -1;
    }

    private int firstFilled(int row) {
        for (int cell = 0; cell < records.width(rows[row]); cell++) {
            if (!word(row, cell).isEmpty()) {
                return cell;
            }
        }
        return -1;
    }

    private boolean occursAbove(int row, int cell, String word) {
        for (int above = 0; above < row; above++) {
            if (word(above, cell).equals(word)) {
                return true;
            }
        }
        return false;
    }
}
