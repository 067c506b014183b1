package occam.report.text;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.IntFunction;
import java.util.function.ToDoubleFunction;
import java.util.stream.IntStream;
import occam.core.data.Layout;
import occam.core.family.Family;
import occam.core.fit.Solution;
import occam.core.predict.LinearPredictor;
import occam.core.probability.Distribution;
import occam.core.probability.Interval;
import occam.pipeline.Analysis;
import occam.pipeline.Comparison;
import occam.pipeline.Regression;
import occam.report.Formulas;
import occam.report.ResultTable;

/**
 * The posteriors of a fit's or a comparison's coefficients, under any family.
 *
 * @param analysis where they come from
 * @param layout names the coefficients
 * @param intercepts one, or a multinomial's one for each class after the first
 * @param listsIntercepts whether a table has rows for them
 * @param columns those of the layout that a table lists
 * @param posterior gives any of the layout's
 */
public record Coefficients(
        Analysis analysis,
        Layout layout,
        List<? extends Distribution> intercepts,
        boolean listsIntercepts,
        List<Integer> columns,
        IntFunction<Distribution> posterior) {
    /** Past this many columns, only those furthest from zero in standard deviations are shown in a terminal. */
    private static final int MOST_LISTED = 50;

    private static final double MOST_LOG = Math.log(1e6);

    /** A coefficient; an intercept's column is −1. */
    record Row(String name, int column, Distribution posterior) {
        /** Returns how many standard deviations it lies from zero. */
        double strength() {
            return posterior.sd() > 0 ? Math.abs(posterior.mean()) / posterior.sd() : 0;
        }

        boolean hasRatio() {
            return !(Math.abs(posterior.mean()) > MOST_LOG);
        }

        Interval interval() {
            return posterior.interval(SelectionDetails.LEVEL);
        }

        Interval ratioInterval() {
            Interval log = hasRatio() ? interval() : new Interval(Double.NaN, Double.NaN);
            return new Interval(Math.exp(log.lower()), Math.min(Double.MAX_VALUE, Math.exp(log.upper())));
        }
    }

    /** Returns those of a fit. */
    public static Coefficients of(Regression regression) {
        if (regression.mixed().isPresent()) {
            Layout layout = regression.encoding().layout();
            LinearPredictor weights = regression.weights();
            boolean intercept = regression.mixed().get().options().intercept();
            List<Integer> all = IntStream.range(0, layout.width()).boxed().toList();
            return new Coefficients(
                    regression, layout, List.of(weights.intercept()), intercept, all, weights::coefficient);
        }
        Solution fit =
                regression.familyFit().isPresent() ? regression.familyFit().get() : regression.fit();
        return new Coefficients(
                regression, fit.layout(), fit.intercepts(), fit.options().intercept(), fit.columns(), fit::coefficient);
    }

    /** Returns those pooled over the hypotheses. */
    public static Coefficients of(Comparison pooled) {
        Set<Integer> used = new TreeSet<>();
        pooled.models().forEach(model -> used.addAll(model.model().solution().columns()));
        boolean intercept = pooled.options().shared().intercept();
        return new Coefficients(
                pooled, pooled.layout(), pooled.intercepts(), intercept, List.copyOf(used), pooled::coefficient);
    }

    static String interceptName(Analysis analysis, int output) {
        return analysis.response()
                .map(own -> own.coefficient("(intercept)", output))
                .orElse("(intercept)");
    }

    List<Row> rows() {
        List<Row> rows = new ArrayList<>();
        for (int c = 0; listsIntercepts && c < intercepts.size(); c++) {
            rows.add(new Row(interceptName(analysis, c), -1, intercepts.get(c)));
        }
        columns.forEach(j -> rows.add(new Row(layout.columns().get(j), j, posterior.apply(j))));
        return rows;
    }

    /** Starts their table, whose intervals under a family are those of the odds or rate ratios. */
    ResultTable.Builder<Row> table(String title) {
        List<Row> rows = rows();
        ResultTable.Builder<Row> table = ResultTable.of(title, rows)
                .formula("Column", Row::name, new Formulas(analysis.encoding()))
                .number("Mean", row -> row.posterior.mean())
                .number("sd", row -> row.posterior.sd());
        if (rows.size() > MOST_LISTED) {
            Comparator<Row> strongestFirst =
                    Comparator.comparingDouble(row -> row.column < 0 ? -Double.MAX_VALUE : -row.strength());
            table.inTerminal(
                    rows.stream().sorted(strongestFirst).limit(MOST_LISTED).toList(), "weaker column");
        }
        if (analysis.response().isEmpty()) {
            return table.interval("95% interval", Row::interval);
        }
        Family family = analysis.family();
        String note = "A ratio is for one more unit of a number, or for a level against the first.";
        if (!rows.stream().allMatch(Row::hasRatio)) {
            note += " One beyond a million either way is left out, since one unit is then far more than the rows span.";
        }
        if (listsIntercepts) {
            note += " The intercept's is the " + FamilyText.measure(family) + " where every column is 0.";
        }
        ToDoubleFunction<Row> ratio = row -> row.hasRatio() ? Math.exp(row.posterior.mean()) : Double.NaN;
        return table.number(FamilyText.ratio(family), ratio, Layouts::ifKnown)
                .interval("95% interval", Row::ratioInterval)
                .note(note);
    }
}
