package occam.experiments;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;
import occam.pipeline.model.Provenance;
import occam.report.Page;
import occam.report.ResultTable;
import occam.report.format.Numbers;
import occam.report.plot.Figure;

/** Lays an experiment's tables and figures out on one page, and names their files. */
final class ResultsPage {
    static final String FILE = "report.html";

    /** The text of every table, every figure and the page, by the names of their files. */
    final Map<String, Supplier<String>> files = new LinkedHashMap<>();

    /** One for each metric, then those of the findings, then the winners. */
    final List<ResultTable> mainTables = new ArrayList<>();

    Page page;

    ResultsPage(Results results) {
        page = Page.titled(results.experiment().title());
        ResultTable winners = Winners.table(results);
        List<ResultTable> verdict = winners.rowCount() == 0 ? List.of() : List.of(table("winners", winners));
        page = page.warnings(results.warnings());
        for (Metric metric : results.experiment().metrics()) {
            addMetric(results, metric);
        }
        List<Found> found = results.findings();
        for (Finding finding : results.experiment().findings()) {
            addFinding(results, finding, found);
        }
        mainTables.addAll(verdict);
        page = page.heading("Data")
                .paragraph(Numbers.count(results.cells(), "fit") + " with seed "
                        + results.experiment().seed() + ", by Occam " + Provenance.currentVersion()
                        + ". manifest.json has every option and hash.");
        table("data", dataTable(results));
        files.put(FILE, page::toHtml);
    }

    private void addMetric(Results results, Metric metric) {
        List<Score> scores = results.scores().stream()
                .filter(score -> score.metric() == metric)
                .toList();
        if (scores.isEmpty()) {
            return;
        }
        page = page.heading(metric.title());
        MetricTables own = new MetricTables(results, metric, scores);
        mainTables.add(table(metric.toString(), own.means()));
        MetricFigures drawn = new MetricFigures(results, metric, scores);
        drawn.means().ifPresent(figure -> figure(metric.toString(), figure));
        drawn.along(false).ifPresent(figure -> figure(metric + "-grid", figure));
        drawn.along(true).ifPresent(figure -> figure(metric + "-options", figure));
        own.differences().ifPresent(table -> table(metric + "-differences", table));
        drawn.differences().ifPresent(figure -> figure(metric + "-differences", figure));
    }

    private void addFinding(Results results, Finding finding, List<Found> all) {
        List<Found> found = all.stream().filter(f -> f.finding() == finding).toList();
        if (found.isEmpty()) {
            return;
        }
        List<View> views =
                finding == Finding.MODELS ? ModelViews.of(results, found) : FeatureViews.of(results, finding, found);
        page = page.heading(
                switch (finding) {
                    case INCLUSION -> "Inclusion probabilities";
                    case COEFFICIENTS -> "Coefficients";
                    case MODELS -> "Models";
                });
        for (int i = 0; i < views.size(); i++) {
            String name = views.size() == 1 ? finding.toString() : finding + "-" + (i + 1);
            views.get(i).figure().ifPresent(figure -> figure(name, figure));
            mainTables.add(table(name, views.get(i).table()));
        }
    }

    /** A table of findings, and its picture if it has one. */
    record View(ResultTable table, Optional<Figure> figure) {}

    private ResultTable table(String name, ResultTable table) {
        files.put("tables/" + name + ".md", table::toMarkdown);
        files.put("tables/" + name + ".tex", table::toLatex);
        page = page.withTables(List.of(table));
        return table;
    }

    private void figure(String name, Figure figure) {
        files.put("figures/" + name + ".svg", figure::toSvg);
        page = page.withFigures(List.of(figure));
    }

    private static ResultTable dataTable(Results results) {
        return ResultTable.of("Data", results.data())
                .text("Data", DataSummary::name)
                .count("Rows", DataSummary::rows)
                .count("Features", DataSummary::features)
                .count("Samples", DataSummary::samples)
                .text("Splits", data -> data.splits().toString())
                .build();
    }
}
