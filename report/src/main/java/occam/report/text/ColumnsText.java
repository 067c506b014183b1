package occam.report.text;

import java.util.List;
import occam.core.Words;
import occam.core.encoding.ColumnSummary;
import occam.core.encoding.ColumnSummary.Use;
import occam.pipeline.Summary;
import occam.report.ResultTable;
import occam.report.format.Numbers;
import occam.report.format.Terminal;

/** Says how each column of a table was read. */
public final class ColumnsText {
    private static final int MOST_NAMED = 20;

    private static final int LINE = 100;

    private ColumnsText() {}

    /** Returns a row for every column. */
    public static ResultTable table(Summary summary) {
        return ResultTable.of("Columns, for " + Numbers.count(summary.rows(), "row"), summary.columns())
                .text("column", ColumnSummary::name)
                .text("read as", column -> spelling(column.use()))
                .count("missing", ColumnSummary::missing)
                .text("detail", ColumnSummary::detail)
                .build();
    }

    /** Returns a short paragraph that groups the columns by their use. */
    public static String brief(Summary summary) {
        StringBuilder text = new StringBuilder("Using " + Numbers.count(summary.rows(), "row") + ".");
        for (Use use : Use.values()) {
            List<String> entries = summary.columns().stream()
                    .filter(column -> column.use() == use)
                    .map(column -> column.name() + (column.detail().isEmpty() ? "" : " (" + column.detail() + ")"))
                    .toList();
            if (!entries.isEmpty()) {
                String label = spelling(use);
                String heading = Character.toUpperCase(label.charAt(0)) + label.substring(1);
                text.append(" " + heading + ": " + Layouts.shortened(entries, shown(use, entries)) + ".");
            }
        }
        return Terminal.paragraph(text.toString());
    }

    private static String spelling(Use use) {
        return Words.spelling(use).replace('-', ' ');
    }

    /** Features take about a line. Every other use may surprise, and is told more fully. */
    private static int shown(Use use, List<String> entries) {
        int[] length = {0};
        return use != Use.NUMERIC && use != Use.CATEGORICAL
                ? MOST_NAMED
                : (int) entries.stream()
                        .takeWhile(entry -> (length[0] += entry.length() + 2) - entry.length() < LINE)
                        .count();
    }
}
