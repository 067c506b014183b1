package occam.pipeline.model;

import com.fasterxml.jackson.core.io.NumberOutput;

/** Builds lines of CSV text, cell by cell. */
final class CsvLines {
    /** Whole numbers below this are exact, and are written without a point. */
    private static final double LARGEST_WHOLE = 0x1p53;

    private final StringBuilder text = new StringBuilder();
    private int lineStart;
    private int cells;

    /** Adds a cell that reads back as exactly this text, whichever separator a reader suspects. */
    void text(String cell) {
        boolean quoted = !cell.strip().equals(cell) || cell.chars().anyMatch(c -> ",\"\n\r;\t|".indexOf(c) >= 0);
        nextCell().append(quoted ? '"' + cell.replace("\"", "\"\"") + '"' : cell);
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
