package occam.report.text;

import java.util.ArrayList;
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
            List<String> entries = new ArrayList<>();
            for (ColumnSummary column : summary.columns()) {
                if (column.use() == use) {
                    entries.add(
                            column.detail().isEmpty() ? column.name() : column.name() + " (" + column.detail() + ")");
                }
            }
            if (!entries.isEmpty()) {
                String label = spelling(use);
                text.append(' ').append(Character.toUpperCase(label.charAt(0))).append(label, 1, label.length());
                text.append(": ").append(shortened(entries)).append('.');
            }
        }
        return Terminal.paragraph(text.toString());
    }

    private static String shortened(List<String> entries) {
        if (entries.size() <= MOST_NAMED) {
            return String.join(", ", entries);
        }
        return String.join(", ", entries.subList(0, MOST_NAMED)) + " and " + Numbers.count(entries.size() - MOST_NAMED)
                + " more";
    }

    private static String spelling(Use use) {
        return Words.spelling(use).replace('-', ' ');
    }
}
