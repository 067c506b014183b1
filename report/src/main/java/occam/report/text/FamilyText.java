package occam.report.text;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import occam.core.data.Layout;
import occam.core.family.Response;
import occam.core.fit.WeightPrior;
import occam.core.glm.FamilyFit;
import occam.core.probability.Distribution;
import occam.core.probability.Interval;
import occam.pipeline.Analysis;
import occam.pipeline.Regression;
import occam.pipeline.Selection;
import occam.report.ResultTable;
import occam.report.format.Numbers;

/** What is said of a yes/no, class or count target: its family, and its coefficients as odds or rate ratios. */
public final class FamilyText {
    private static final double MOST_LOG = Math.log(1e6);

    private FamilyText() {}

    /** Returns what the exponential of a coefficient is called. */
    public static String ratio(Response response) {
        return response.family().hasOdds() ? "Odds ratio" : "Rate ratio";
    }

    /** Returns a sentence that says what was modelled, unless the target is Gaussian. */
    public static Optional<String> sentence(Analysis analysis, double dispersion) {
        Layout layout = analysis.encoding().layout();
        return analysis.response().map(response -> {
            List<String> labels = response.labels();
            String offset = response.offset().stream()
                    .map(role -> ", with the offset " + layout.roles().get(role).column())
                    .collect(Collectors.joining());
            return "Family " + response.family() + ": "
                    + switch (response.family()) {
                        case BINOMIAL ->
                            "the log odds that " + layout.target() + " is " + labels.get(1) + " and not "
                                    + labels.get(0) + offset
                                    + (Set.copyOf(labels).equals(Set.of("0", "1"))
                                            ? ". --family gaussian fits a line instead."
                                            : ".");
                        case MULTINOMIAL ->
                            "the log odds of each of " + String.join(", ", labels.subList(1, labels.size()))
                                    + " against " + labels.get(0) + ".";
                        case ORDINAL ->
                            "the log odds that " + layout.target() + " is higher, in the order "
                                    + String.join(", ", labels) + offset + ".";
                        case SUCCESSES, BETA_BINOMIAL ->
                            "the log odds of a success, which " + layout.target() + " counts out of "
                                    + layout.roles()
                                            .get(response.trials().get(0))
                                            .column() + offset
                                    + (dispersion == 0
                                            ? "."
                                            : ". Two trials of a row have the correlation "
                                                    + Numbers.significant(dispersion / (1 + dispersion)) + ".");
                        case COUNT ->
                            "the log rate of " + layout.target() + offset
                                    + (dispersion == 0
                                            ? ". The counts vary no more than Poisson's."
                                            : ". A count of mean μ has variance μ + " + Numbers.significant(dispersion)
                                                    + " μ².");
                        default -> "the log rate of " + layout.target() + offset + ".";
                    };
        });
    }

    /** Returns the ratios in a selection's best model, unless the target is Gaussian or that model has no feature. */
    public static Optional<ResultTable> ratios(Selection selection) {
        return selection
                .response()
                .map(response -> {
                    Layout layout = selection.average().layout();
                    IntFunction<Distribution> best = selection
                            .average()
                            .coefficientsIn(selection.average().best().features());
                    List<Integer> slots = IntStream.range(0, layout.width())
                            .filter(slot -> best.apply(slot).variance() > 0)
                            .boxed()
                            .toList();
                    return table(ratio(response) + "s in the best model", selection, layout, List.of(), slots, best);
                })
                .filter(table -> table.rowCount() > 0);
    }

    /** Returns a fit's coefficients and ratios. */
    public static ResultTable coefficients(Regression regression) {
        FamilyFit fit = regression.familyFit().orElseThrow();
        return table(
                "Coefficients for " + fit.layout().target(),
                regression,
                fit.layout(),
                fit.intercepts(),
                fit.columns(),
                fit::coefficient);
    }

    static ResultTable table(
            String title,
            Analysis analysis,
            Layout layout,
            List<? extends Distribution> intercepts,
            List<Integer> columns,
            IntFunction<Distribution> posterior) {
        Response response = analysis.response().orElseThrow();
        List<CoefficientTable.Row> rows = new ArrayList<>();
        for (int c = 0; c < intercepts.size(); c++) {
            rows.add(new CoefficientTable.Row(response.coefficient("(intercept)", c), -1, intercepts.get(c)));
        }
        columns.forEach(j -> rows.add(new CoefficientTable.Row(layout.columns().get(j), j, posterior.apply(j))));
        return CoefficientTable.moments(title, analysis.encoding(), rows)
                .number(ratio(response), row -> exp(row.posterior().mean()), Layouts::ifKnown)
                .interval(
                        "95% interval",
                        row -> {
                            Interval log = row.posterior().interval(SelectionDetails.LEVEL);
                            return Math.abs(row.posterior().mean()) > MOST_LOG
                                    ? new Interval(Double.NaN, Double.NaN)
                                    : new Interval(
                                            Math.exp(log.lower()), Math.min(Double.MAX_VALUE, Math.exp(log.upper())));
                        })
                .note("A ratio is for one more unit of a number, or for a level against the first."
                        + (rows.stream()
                                        .anyMatch(
                                                row -> Math.abs(row.posterior().mean()) > MOST_LOG)
                                ? " One beyond a million either way is left out, since one unit is then far more than the rows span."
                                : "")
                        + (intercepts.isEmpty()
                                ? ""
                                : " The intercept's is the "
                                        + (response.family().hasOdds() ? "odds" : "rate")
                                        + " where every column is 0."))
                .build();
    }

    private static double exp(double log) {
        return Math.abs(log) > MOST_LOG ? Double.NaN : Math.exp(log);
    }

    /** Returns the tables of a fit. */
    public static List<ResultTable> tables(Regression regression) {
        FamilyFit fit = regression.familyFit().orElseThrow();
        List<FitText.Line> lines = new ArrayList<>();
        fit.g().ifPresent(g -> lines.add(FitText.line("g", g, "prior over sampling variance of a weight")));
        if (fit.options().weightPrior().equals(WeightPrior.SCALAR)) {
            fit.weightPrecisions().values().stream()
                    .limit(1)
                    .forEach(alpha -> lines.add(FitText.line("alpha", alpha, "weight precision, on scaled features")));
        }
        lines.add(
                FitText.nats("log evidence", fit.logEvidence(), "by Laplace's approximation: the sum of the next two"));
        lines.add(FitText.nats("log likelihood", fit.logLikelihood(), "the fit at the most probable weights"));
        lines.add(FitText.nats(
                "log Occam factor",
                fit.logEvidence() - fit.logLikelihood(),
                "the price of the prior volume ruled out"));
        lines.add(FitText.nats(
                "gamma",
                fit.effectiveParameters(),
                "weights that the data determine, of "
                        + Numbers.count(fit.columns().size())));
        return List.of(
                coefficients(regression), FitText.table("Evidence", lines).build());
    }

    /** Returns the sentences of a fit. */
    public static List<String> summary(Regression regression) {
        FamilyFit fit = regression.familyFit().orElseThrow();
        return List.of(
                sentence(regression, fit.dispersion()).orElseThrow(),
                "Weight prior " + fit.options().weightPrior() + ", " + Numbers.count(fit.rows(), "row") + "; "
                        + (fit.converged() ? "converged." : "not converged.")
                        + fit.noiseParameters().entrySet().stream()
                                .map(each -> " The noise's " + each.getKey() + " is "
                                        + Numbers.significant(each.getValue()) + ".")
                                .collect(Collectors.joining()));
    }
}
