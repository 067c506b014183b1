package occam.experiments;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Collectors;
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
        ResultTable winners = table("winners", Winners.table(results));
        page = page.warnings(results.warnings());
        for (Metric metric : results.experiment().metrics()) {
            addMetric(results, metric);
        }
        List<Found> found = results.findings();
        for (Finding finding : results.experiment().findings()) {
            addFinding(results, finding, found);
        }
        if (winners.rowCount() > 0) {
            mainTables.add(winners);
        }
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
        MetricViews views = new MetricViews(results, metric, scores);
        mainTables.add(table(metric.toString(), views.meansTable()));
        views.means().ifPresent(figure -> figure(metric.toString(), figure));
        views.along(false).ifPresent(figure -> figure(metric + "-grid", figure));
        views.along(true).ifPresent(figure -> figure(metric + "-options", figure));
        table(metric + "-differences", views.differencesTable());
        views.differences().ifPresent(figure -> figure(metric + "-differences", figure));
    }

    private void addFinding(Results results, Finding finding, List<Found> all) {
        // Models are shown for each method, and features for each data set.
        Function<Found, String> owner = finding == Finding.MODELS ? Found::method : Found::data;
        Map<String, List<Found>> groups = all.stream()
                .filter(f -> f.finding() == finding)
                .collect(Collectors.groupingBy(owner, LinkedHashMap::new, Collectors.toList()));
        List<View> views = groups.values().stream()
                .map(found ->
                        finding == Finding.MODELS ? ModelViews.of(results, found) : FeatureViews.of(results, found))
                .toList();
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
        if (table.rowCount() > 0) {
            files.put("tables/" + name + ".md", table::toMarkdown);
            files.put("tables/" + name + ".tex", table::toLatex);
            page = page.withTables(List.of(table));
        }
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
