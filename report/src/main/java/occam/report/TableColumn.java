package occam.report;

import java.util.List;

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
        /** Single numbers, which line up on their decimal points. */
        DECIMAL,
        /** Intervals and other numbers in words, which line up on the right. */
        FORMATTED,
        /** A picture of another column, shown only in a terminal. */
        BAR
    }

    TableColumn head(int rows) {
        return new TableColumn(
                header,
                kind,
                shown.subList(0, rows),
                exact.stream()
                        .map(part -> new Exact(part.header(), part.cells().subList(0, rows)))
                        .toList());
    }

    boolean isNumber() {
        return kind == Kind.DECIMAL || kind == Kind.FORMATTED;
    }
}
