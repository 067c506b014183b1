package occam.datasets.csv;

import java.util.List;
import java.util.stream.IntStream;
import occam.core.cells.Notation;
import occam.core.cells.Spelling;
import occam.datasets.cells.Decimals;
import occam.datasets.grid.CellBlock;
import occam.datasets.records.Records;
import org.jspecify.annotations.Nullable;

/** The data rows of one chunk, with their numbers in the whole table. */
final class ChunkRows implements CellBlock {
    /** Notes above a table that were taken for its first rows are no longer than this. */
    private static final int EARLY_ROWS = 10;

    private final Body body;
    private final Records records;
    private final int[] rows;
    final long firstRow;
    private final long firstLine;
    private final boolean last;
    private final boolean sheet;
    private final int leastWidth;
    private int totalsRow = TotalsRow.NONE;

    ChunkRows(Body body, Records records, int[] rows, long firstRow, long firstLine, boolean last) {
        this.body = body;
        this.records = records;
        this.rows = rows;
        this.firstRow = firstRow;
        this.firstLine = firstLine;
        this.last = last;
        this.sheet = body.text().isSheet();
        this.leastWidth = sheet || body.dialect().padded() ? 0 : body.shape().namedWidth();
        if (last) {
            totalsRow = TotalsRow.find(this);
        }
    }

    /** Returns the records that are rows. A blank line is one only in a table of one column. */
    static int[] rowsAmong(Records records, Body body) {
        int narrowestEmptyRow =
                body.text().isSheet() ? 1 : Math.min(2, body.shape().names().size());
        return IntStream.range(0, records.size())
                .filter(record -> !records.isEmptyFrom(record, 0)
                        || (body.keepsEmptyRows() && records.width(record) >= narrowestEmptyRow))
                .toArray();
    }

    @Override
    public int size() {
        return rows.length;
    }

    @Override
    public boolean isLast() {
        return last;
    }

    int width(int row) {
        return records.width(rows[row]);
    }

    @Override
    public String text(int row, int cell) {
        return records.text(rows[row], cell);
    }

    @Override
    public String word(int row, int cell) {
        return records.word(rows[row], cell);
    }

    @Override
    public double plainNumber(int row, int cell, byte mark) {
        return records.plainNumber(rows[row], cell, mark);
    }

    @Override
    public String place(int row) {
        return "row " + (firstRow + row + 1) + " (" + body.text().place(firstLine + records.line(rows[row])) + ")";
    }

    @Override
    public double storedNumber(int row, int cell) {
        return sheet && !records.startsWithQuote(rows[row], cell)
                ? plainNumber(row, cell, (byte) (body.dialect().decimal() == Notation.Mark.COMMA ? ',' : '.'))
                : Double.NaN;
    }

    @Override
    public long firstRow() {
        return firstRow;
    }

    @Override
    public @Nullable String problem(int row) {
        Shape shape = body.shape();
        boolean label = firstRow + row < shape.strayLabels().size();
        if (!label && row != totalsRow && !isShort(row) && !isLong(row)) {
            return null;
        }
        String start = "Data " + place(row);
        if (label) {
            int cell = shape.strayLabels().get((int) firstRow + row);
            return start + ": " + Spelling.shown(word(row, cell))
                    + " is not a number or a date, as the cells below it are."
                    + skipHint(shape.strayLabels().size()) + " If it is data, correct the cell or give --label-rows "
                    + shape.labelRows() + ".";
        }
        if (row == totalsRow) {
            return start + " looks like a row of totals. Remove it or, if it is data, move it up.";
        }
        int width = width(row);
        String counts = start + ", which starts with " + Spelling.shown(word(row, 0)) + ", has " + width
                + (width == 1 ? " cell" : " cells") + " but the header has "
                + shape.names().size() + ". ";
        return counts
                + (isShort(row)
                        ? "Remove it if it is a note, fill it in, or use --short-rows pad if its last cells are missing."
                        : "Put quotes around a cell that holds the separator, or give every column a name.");
    }

    @Override
    public boolean isRemark(String word, int row, int cell) {
        List<String> names = body.shape().names();
        boolean standsAlone = cell == 0 && names.size() > 1 && records.isEmptyFrom(rows[row], 1);
        return word.equals(names.get(cell))
                || standsAlone
                || (firstRow + row == 0 && !Spelling.hasDigit(word) && !hasNumber(row));
    }

    @Override
    public String headerHint(int row, int cell) {
        String word = word(row, cell);
        if (word.equals(body.shape().names().get(cell))) {
            return " The row repeats the header, as where files were joined: remove it.";
        }
        if (firstRow + row == 0 && (!Spelling.hasDigit(word) || !hasNumber(row))) {
            int labels = 1;
            while (labels < Math.min(size(), EARLY_ROWS) && !hasNumber(labels)) {
                labels++;
            }
            return skipHint(labels);
        }
        if (firstRow + row >= EARLY_ROWS || Spelling.hasDigit(word) || hasNumber(row)) {
            return "";
        }
        return " If the row is the header, use --skip " + (firstLine + records.line(rows[row])) + ".";
    }

    private String skipHint(int labels) {
        return " If the row holds units, questions or more names, use --label-rows "
                + (body.shape().labelRows() + labels) + " or keep just one header row.";
    }

    private boolean hasNumber(int row) {
        return IntStream.range(0, width(row)).anyMatch(cell -> Decimals.numeral(word(row, cell)) != null);
    }

    private boolean isShort(int row) {
        return width(row) < leastWidth && !records.isEmptyFrom(rows[row], 0);
    }

    /** Even an empty cell too many may mean that a separator inside a cell has shifted the rest, unless all rows have it. */
    private boolean isLong(int row) {
        Shape shape = body.shape();
        int record = rows[row];
        int width = records.width(record);
        if (width <= shape.names().size()) {
            return false;
        }
        boolean harmless = width <= shape.usualWidth() || shape.separator() == ' ';
        return !records.isEmptyFrom(record, harmless ? shape.names().size() : 0);
    }
}
