package occam.experiments;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import occam.pipeline.model.Provenance;
import occam.report.Numbers;
import occam.report.Page;
import occam.report.ResultTable;
import occam.report.plot.Figure;

/** Lays an experiment's tables and figures out on one page, and names their files. */
final class Report {
    private final Map<String, ResultTable> tables = new LinkedHashMap<>();
    private final Map<String, Figure> figures = new LinkedHashMap<>();
    private final List<ResultTable> mainTables = new ArrayList<>();
    private Page page;

    Report(Results results) {
        Plan plan = results.plan();
        page = Page.titled(plan.experiment().title())
                .paragraph(Numbers.count(results.cells(), "fit") + " with seed "
                        + plan.experiment().seed() + ", by Occam " + Provenance.currentVersion()
                        + ". manifest.json has every option.")
                .warnings(results.warnings());
        table("data", dataTable(plan));
        for (Metric metric : plan.experiment().metrics()) {
            addMetric(results, metric);
        }
        List<Found> found = results.findings();
        for (Finding finding : plan.experiment().findings()) {
            addFinding(
                    plan,
                    finding,
                    found.stream().filter(f -> f.finding() == finding).toList());
        }
    }

    Page page() {
        return page;
    }

    Map<String, ResultTable> tables() {
        return tables;
    }

    Map<String, Figure> figures() {
        return figures;
    }

    List<ResultTable> mainTables() {
        return List.copyOf(mainTables);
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
        MetricFigures drawn = new MetricFigures(results.plan(), metric, scores);
        drawn.means().ifPresent(figure -> figure(metric.toString(), figure));
        drawn.alongGrids().ifPresent(figure -> figure(metric + "-grid", figure));
        own.differences().ifPresent(table -> table(metric + "-differences", table));
        drawn.differences().ifPresent(figure -> figure(metric + "-differences", figure));
    }

    private void addFinding(Plan plan, Finding finding, List<Found> found) {
        if (found.isEmpty()) {
            return;
        }
        List<View> views =
                finding == Finding.MODELS ? ModelViews.of(plan, found) : FeatureViews.of(plan, finding, found);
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
        tables.put(name, table);
        page = page.withTables(List.of(table));
        return table;
    }

    private void figure(String name, Figure figure) {
        figures.put(name, figure);
        page = page.withFigures(List.of(figure));
    }

    private static ResultTable dataTable(Plan plan) {
        return ResultTable.of("Data", plan.data())
                .text("Data", Prepared::name)
                .count("Rows", data -> data.rows(1).size())
                .count("Features", data -> data.rows(1).features().size())
                .count("Samples", data -> data.data().samples())
                .text("Splits", data -> data.splits().toString())
                .text("SHA-256", data -> data.hash().substring(0, 12))
                .build();
    }
}
