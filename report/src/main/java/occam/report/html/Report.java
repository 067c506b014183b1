package occam.report.html;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import occam.pipeline.Analysis;
import occam.pipeline.Comparison;
import occam.pipeline.Partitioning;
import occam.pipeline.Problem;
import occam.pipeline.Regression;
import occam.pipeline.Selection;
import occam.pipeline.model.Provenance;
import occam.report.Page;
import occam.report.ResultTable;
import occam.report.format.Numbers;
import occam.report.text.ColumnsText;

/** Puts a selection, regression, comparison or partitioning on one page, as {@code --report} does. */
public final class Report {
    private Report() {}

    /** Returns the whole report. The problem's table may be read once more, to draw its rows. */
    public static Page of(Problem problem, Analysis analysis) {
        return withProvenance(findings(Optional.of(problem), analysis), analysis);
    }

    /** Returns the report without the figures that would read the table again: the fit and the residuals. */
    public static Page of(Analysis analysis) {
        return withProvenance(findings(Optional.empty(), analysis), analysis);
    }

    private static Page findings(Optional<Problem> problem, Analysis analysis) {
        if (analysis instanceof Selection selection) {
            return withRows(SelectionPage.of(selection), problem, analysis, "the best model");
        }
        if (analysis instanceof Regression regression) {
            return withRows(FitPage.of(regression), problem, analysis, "the model");
        }
        if (analysis instanceof Comparison comparison) {
            return withRows(new ComparisonPage(comparison).page(), problem, analysis, "the best hypothesis");
        }
        if (analysis instanceof Partitioning partitioning) {
            return PartitionPage.of(partitioning);
        }
        throw new IllegalArgumentException(
                "There is no report for a " + analysis.getClass().getName() + ".");
    }

    private static Page withRows(Page page, Optional<Problem> problem, Analysis analysis, String whose) {
        return problem.map(known -> new RowFigures(known, analysis.model().best(), whose))
                .map(rows -> page.heading("Fit and residuals").withFigures(List.of(rows.fit(), rows.residuals())))
                .orElse(page);
    }

    private static Page withProvenance(Page page, Analysis analysis) {
        Provenance provenance = analysis.model().provenance();
        long dropped = analysis.summary().droppedRows();
        List<Map.Entry<String, String>> given = provenance.options().entrySet().stream()
                .filter(option -> !option.getValue().isEmpty())
                .toList();
        ResultTable options = ResultTable.of("Options", given)
                .text("Option", Map.Entry::getKey)
                .text("Value", Map.Entry::getValue)
                .build();
        return page.heading("Data and options")
                .paragraph("Occam " + provenance.version() + " ran " + provenance.command() + " on "
                        + Numbers.count(analysis.rows(), "row")
                        + (provenance.dataHash().isEmpty() ? "" : " with the fingerprint " + provenance.dataHash())
                        + (dropped == 0 ? "." : ", after dropping " + Numbers.count(dropped) + " with missing cells."))
                .withTables(List.of(ColumnsText.table(analysis.summary()).titled("Columns"), options));
    }
}
