package occam.report.html;

import java.util.ArrayList;
import java.util.List;
import java.util.function.IntFunction;
import occam.core.data.Layout;
import occam.core.probability.Distribution;
import occam.report.ResultTable;

/** Lists every coefficient of a fit or a comparison, where a terminal lists only the strongest. */
final class CoefficientList {
    private record Row(String name, Distribution posterior) {}

    private CoefficientList() {}

    static ResultTable of(
            Layout layout,
            List<Integer> columns,
            boolean hasIntercept,
            Distribution intercept,
            IntFunction<Distribution> posterior) {
        List<Row> rows = new ArrayList<>(hasIntercept ? List.of(new Row("(intercept)", intercept)) : List.of());
        columns.forEach(column -> rows.add(new Row(layout.columns().get(column), posterior.apply(column))));
        return ResultTable.of("Coefficients", rows)
                .text("Column", Row::name)
                .number("Mean", row -> row.posterior().mean())
                .number("sd", row -> row.posterior().sd())
                .interval("95% interval", row -> row.posterior().interval(Trace.LEVEL))
                .build();
    }
}
