package occam.pipeline.model;

import com.fasterxml.jackson.core.io.NumberOutput;
import occam.core.cells.Csv;

/** Builds lines of CSV text, cell by cell. */
final class CsvLines {
    /** Whole numbers below this are exact, and are written without a point. */
    private static final double LARGEST_WHOLE = 0x1p53;

    private final StringBuilder text = new StringBuilder();
    private final boolean raw;
    private int lineStart;
    private int cells;

    /** Text that a spreadsheet would run is written as it came only if {@code raw}. */
    CsvLines(boolean raw) {
        this.raw = raw;
    }

    void text(String cell) {
        nextCell().append(raw ? Csv.rawField(cell) : Csv.field(cell));
    }

    /** Adds the shortest digits that read back exactly, or an empty cell if the value is not finite. */
    void number(double value) {
        if (value == Math.rint(value) && Math.abs(value) < LARGEST_WHOLE) {
            nextCell().append((long) value);
        } else {
            nextCell().append(Double.isFinite(value) ? NumberOutput.toString(value, true) : "");
        }
    }

    /** A lone empty cell is quoted, since readers skip blank lines and later rows would slip. */
    void endLine() {
        text.append(cells == 1 && text.length() == lineStart ? "\"\"\n" : "\n");
        lineStart = text.length();
        cells = 0;
    }

    private StringBuilder nextCell() {
        return cells++ == 0 ? text : text.append(',');
    }

    @Override
    public String toString() {
        return text.toString();
    }
}
