package occam.report.text;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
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

    /** Lists the columns, after the intercept if there is one. */
    static ResultTable.Builder<Row> of(
            String title,
            Encoding encoding,
            Optional<Distribution> intercept,
            List<Integer> columns,
            IntFunction<Distribution> posterior) {
        List<Row> rows = new ArrayList<>();
        intercept.ifPresent(value -> rows.add(new Row("(intercept)", -1, value)));
        columns.forEach(j -> rows.add(new Row(encoding.layout().columns().get(j), j, posterior.apply(j))));
        return moments(title, encoding, rows)
                .interval("95% interval", row -> row.posterior().interval(SelectionDetails.LEVEL));
    }

    static ResultTable.Builder<Row> moments(String title, Encoding encoding, List<Row> rows) {
        List<Row> shown = rows.size() <= MOST_LISTED
                ? rows
                : rows.stream()
                        .sorted(Comparator.comparingDouble(
                                row -> row.column() < 0 ? -Double.MAX_VALUE : -strength(row.posterior())))
                        .limit(MOST_LISTED)
                        .toList();
        return ResultTable.of(title, rows)
                .formula("Column", Row::name, new Formulas(encoding))
                .number("Mean", row -> row.posterior().mean())
                .number("sd", row -> row.posterior().sd())
                .inTerminal(shown, "weaker column");
    }

    /** Returns how many standard deviations a coefficient lies from zero. */
    static double strength(Distribution coefficient) {
        return coefficient.sd() > 0 ? Math.abs(coefficient.mean()) / coefficient.sd() : 0;
    }
}
