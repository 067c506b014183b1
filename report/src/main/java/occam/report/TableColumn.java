package occam.report;

import java.util.List;
import java.util.function.UnaryOperator;

/** One column of a table, not yet escaped. */
record TableColumn(String header, Kind kind, List<String> cells) {
    enum Kind {
        TEXT,
        /** Text that a terminal cuts short. */
        LONG_TEXT,
        /** Single numbers, which line up on their decimal points. */
        DECIMAL,
        /** Intervals and other numbers in words, which line up on the right. */
        FORMATTED,
        /** A picture of another column, shown only in a terminal. */
        BAR
    }

    TableColumn pick(List<Integer> rows) {
        return new TableColumn(header, kind, rows.stream().map(cells::get).toList());
    }

    TableColumn map(UnaryOperator<String> change) {
        return new TableColumn(header, kind, cells.stream().map(change).toList());
    }

    boolean isNumber() {
        return kind == Kind.DECIMAL || kind == Kind.FORMATTED;
    }
}
