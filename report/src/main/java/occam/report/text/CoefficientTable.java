package occam.report.text;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.function.IntFunction;
import occam.core.data.Layout;
import occam.core.probability.Distribution;
import occam.core.probability.Interval;
import occam.report.Numbers;
import occam.report.ResultTable;

/** The columns that a table of fitted or pooled coefficients starts with. */
final class CoefficientTable {
    /** Past this many columns, only those furthest from zero in standard deviations are listed. */
    private static final int MOST_LISTED = 50;

    /** A coefficient; the intercept's column is −1. */
    record Row(String name, int column, Distribution posterior) {}

    private CoefficientTable() {}

    /** Lists the columns, with the intercept, which is column −1, if that is among them. */
    static ResultTable.Builder<Row> of(
            String title, Layout layout, List<Integer> columns, IntFunction<Distribution> posterior) {
        List<Row> rows = new ArrayList<>();
        for (int column : columns) {
            rows.add(new Row(
                    column < 0 ? "(intercept)" : layout.columns().get(column), column, posterior.apply(column)));
        }
        int hidden = rows.size() - MOST_LISTED;
        if (hidden > 0) {
            rows.sort(Comparator.comparingDouble(row -> -strength(row)));
        }
        ResultTable.Builder<Row> table = ResultTable.of(title, hidden > 0 ? rows.subList(0, MOST_LISTED) : rows)
                .text("Column", Row::name)
                .number("Mean", row -> row.posterior().mean())
                .number("sd", row -> row.posterior().sd())
                .formatted("95% interval", row -> interval(row.posterior()));
        return hidden > 0
                ? table.note(Numbers.count(hidden, "weaker column") + " left out here; --json has them all.")
                : table;
    }

    private static double strength(Row row) {
        double sd = row.posterior().sd();
        return row.column() < 0
                ? Double.MAX_VALUE
                : sd > 0 ? Math.abs(row.posterior().mean()) / sd : 0;
    }

    private static String interval(Distribution posterior) {
        Interval interval = posterior.interval(SelectionDetails.LEVEL);
        return posterior.sd() > 0 ? Numbers.interval(interval.lower(), interval.upper()) : "";
    }
}
