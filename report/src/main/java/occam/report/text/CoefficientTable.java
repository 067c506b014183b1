package occam.report.text;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.function.IntFunction;
import occam.core.encoding.Encoding;
import occam.core.probability.Distribution;
import occam.report.Formulas;
import occam.report.ResultTable;

/** The columns that a table of fitted or pooled coefficients starts with. */
final class CoefficientTable {
    /** Past this many columns, only those furthest from zero in standard deviations are shown in a terminal. */
    private static final int MOST_LISTED = 50;

    /** A coefficient; the intercept's column is −1. */
    record Row(String name, int column, Distribution posterior) {}

    private CoefficientTable() {}

    /** Lists the columns, with the intercept, which is column −1, if that is among them. */
    static ResultTable.Builder<Row> of(
            String title, Encoding encoding, List<Integer> columns, IntFunction<Distribution> posterior) {
        List<Row> rows = new ArrayList<>();
        for (int column : columns) {
            rows.add(new Row(
                    column < 0 ? "(intercept)" : encoding.layout().columns().get(column),
                    column,
                    posterior.apply(column)));
        }
        List<Row> shown = rows.size() <= MOST_LISTED
                ? rows
                : rows.stream()
                        .sorted(Comparator.comparingDouble(row -> -strength(row)))
                        .limit(MOST_LISTED)
                        .toList();
        return ResultTable.of(title, rows)
                .formula("Column", Row::name, new Formulas(encoding))
                .number("Mean", row -> row.posterior().mean())
                .number("sd", row -> row.posterior().sd())
                .interval("95% interval", row -> row.posterior().interval(SelectionDetails.LEVEL))
                .inTerminal(shown, "weaker column");
    }

    private static double strength(Row row) {
        double sd = row.posterior().sd();
        return row.column() < 0
                ? Double.MAX_VALUE
                : sd > 0 ? Math.abs(row.posterior().mean()) / sd : 0;
    }
}
