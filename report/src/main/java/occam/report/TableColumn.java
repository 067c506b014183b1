package occam.report;

import java.util.List;
import java.util.function.UnaryOperator;

/**
 * One column of a table, not yet escaped.
 *
 * @param shown the cells as people read them
 * @param exact what CSV holds in its place: one column at full precision, or two for an interval
 */
record TableColumn(String header, Kind kind, List<String> shown, List<Exact> exact) {
    record Exact(String header, List<String> cells) {}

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

    /** Returns some of the rows, to be shown and not saved. */
    TableColumn pick(List<Integer> rows) {
        return new TableColumn(header, kind, rows.stream().map(shown::get).toList(), List.of());
    }

    TableColumn relabelled(UnaryOperator<String> label) {
        return isNumber() || kind == Kind.BAR
                ? this
                : new TableColumn(
                        header,
                        kind,
                        shown.stream().map(label).toList(),
                        exact.stream()
                                .map(part -> new Exact(
                                        part.header,
                                        part.cells.stream().map(label).toList()))
                                .toList());
    }

    boolean isNumber() {
        return kind == Kind.DECIMAL || kind == Kind.FORMATTED;
    }
}
