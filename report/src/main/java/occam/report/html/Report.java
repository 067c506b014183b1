package occam.report.html;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import occam.core.fit.Fit;
import occam.core.stats.CrossProducts;
import occam.multilevel.ChangePoints;
import occam.pipeline.Analysis;
import occam.pipeline.Comparison;
import occam.pipeline.Partitioning;
import occam.pipeline.Problem;
import occam.pipeline.Regression;
import occam.pipeline.Selection;
import occam.pipeline.Sensitivity;
import occam.pipeline.model.Model;
import occam.pipeline.model.Provenance;
import occam.pipeline.validation.Validation;
import occam.report.Formulas;
import occam.report.Page;
import occam.report.Presentation;
import occam.report.ResultTable;
import occam.report.format.Numbers;
import occam.report.text.ColumnsText;
import occam.report.text.FitText;
import occam.report.text.JournalTable;
import occam.report.text.MethodsText;
import occam.report.text.PartitionText;
import occam.report.text.SelectionDetails;
import occam.report.text.SelectionTables;
import occam.report.text.SelectionText;
import occam.report.text.ValidationText;

/** Puts a selection, regression, comparison or partitioning on one page, as {@code --report} does. */
public final class Report {

    private Report() {}

    /** Returns the whole report. The problem's table may be read once more, to draw its rows. */
    public static Page of(Problem problem, Analysis analysis) {
        return of(problem, analysis, Optional.empty(), Presentation.DEFAULTS);
    }

    /** Returns the whole report, with a section for what the analysis scored in folds. */
    public static Page of(Problem problem, Analysis analysis, Validation validation) {
        return of(problem, analysis, Optional.of(validation), Presentation.DEFAULTS);
    }

    /** Returns the whole report, with these labels, digits and features in its figures. */
    public static Page of(
            Problem problem, Analysis analysis, Optional<Validation> validation, Presentation presentation) {
        Presentation named = presentation.naming(analysis.encoding().layout());
        Page page = findings(analysis, named);
        if (!(analysis instanceof Partitioning)) {
            page = withRows(page, problem, analysis);
        }
        if (validation.isPresent()) {
            page = page.heading("Validation")
                    .paragraphs(ValidationText.summary(validation.get()))
                    .withTables(ValidationText.tables(validation.get()));
        }
        return withProvenance(page.relabelled(named::label), analysis);
    }

    /** Returns the report without the figures that would read the table again: the fit and the residuals. */
    public static Page of(Analysis analysis) {
        return withProvenance(findings(analysis, Presentation.DEFAULTS), analysis);
    }

    private static Page findings(Analysis analysis, Presentation presentation) {
        if (analysis instanceof Selection selection) {
            return selectionPage(selection, presentation);
        }
        if (analysis instanceof Regression regression) {
            return regressionPage(regression);
        }
        if (analysis instanceof Comparison comparison) {
            return new ComparisonPage(comparison).page();
        }
        if (analysis instanceof Partitioning partitioning) {
            return partitionPage(partitioning);
        }
        throw new IllegalArgumentException(
                "There is no report for a " + analysis.getClass().getName() + ".");
    }

    private static Page withRows(Page page, Problem problem, Analysis analysis) {
        String whose = analysis instanceof Regression
                ? "the model"
                : "the best " + (analysis instanceof Selection ? "model" : "hypothesis");
        if (analysis.response().isEmpty()) {
            return page.heading("Fit and residuals").withFigures(new RowFigures(problem, analysis, whose).figures());
        }
        Model best = analysis instanceof Selection selection
                ? selection.bestModel()
                : analysis.model().best();
        return page.heading("Calibration").withFigures(new Calibration(problem, best, whose).figures());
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

    private static Page regressionPage(Regression regression) {
        String family = regression.response().isPresent() ? regression.family() + " " : "";
        Page page = Page.titled("A " + family + "regression for "
                + regression.encoding().layout().target());
        boolean gaussian =
                regression.mixed().isEmpty() && regression.familyFit().isEmpty();
        page = (gaussian ? page.paragraph(headline(regression.fit())) : page)
                .paragraphs(FitText.summary(regression))
                .warnings(regression.summary().warnings())
                .heading("Coefficients");
        ResultTable coefficients = FitText.coefficients(regression);
        if (regression.familyFit().isPresent()) {
            CrossProducts products = regression.familyFit().get().products();
            return page.withFigures(RatioFigure.of(regression.model(), products, "the model"))
                    .withTables(List.of(coefficients))
                    .withTables(FitText.evidence(regression));
        }
        List<ResultTable> plainlyTitled = List.of(coefficients.titled("Coefficients"));
        if (!gaussian) {
            return page.withTables(plainlyTitled);
        }
        WeightFigures weights = new WeightFigures(regression.fit());
        page = page.withFigures(weights.intervals())
                .withTables(plainlyTitled)
                .heading("Evidence")
                .withFigures(weights.evidence())
                .withTables(FitText.evidence(regression));
        return weights.canTrace()
                ? page.withFigures(weights.paths())
                : page.paragraph(
                        "The weights are not traced over α, which takes minutes with this many rows and columns.");
    }

    private static String headline(Fit fit) {
        return "The log evidence is " + Numbers.fixed(fit.logEvidence(), 2).replace('-', '−') + ". The data determine "
                + Numbers.fixed(fit.effectiveParameters(), 1) + " of "
                + Numbers.count(fit.columns().size(), "weight") + ".";
    }

    private static Page selectionPage(Selection selection, Presentation presentation) {
        SelectionTables tables = new SelectionTables(selection);
        SelectionDetails details = new SelectionDetails(selection);
        SelectionFigures figures = new SelectionFigures(selection, presentation.shown());
        StabilityFigures stability = new StabilityFigures(selection.average(), figures.features);
        Optional<Sensitivity> grid = selection.sensitivity();
        return Page.titled(tables.title())
                .paragraph(SelectionText.answer(selection))
                .paragraphs(SelectionText.summary(selection))
                .warnings(selection.summary().warnings())
                .heading("Effects")
                .withTables(List.of(tables.effects()))
                .withTables(grid.stream().map(SelectionDetails::effects).toList())
                .heading("Features")
                .withFigures(figures.inclusion())
                .withTables(List.of(tables.features().titled("Features")))
                .withTables(tables.curves())
                .withFigures(EffectFigures.of(selection, presentation.shown()))
                .heading("Methods")
                .paragraph(MethodsText.of(selection))
                .heading("Models")
                .withFigures(figures.map())
                .withTables(List.of(tables.topModels()))
                .paragraph(String.join(" ", details.summary()))
                .withFigures(List.of(figures.sizes()))
                .withTables(List.of(details.sizes()))
                .heading("Coefficients")
                .withFigures(figures.ratios())
                .withTables(tables.ratios())
                .withFigures(figures.densities())
                .withTables(List.of(JournalTable.unlabelled(selection, presentation), details.coefficients()))
                .heading("Stability")
                .withTables(
                        selection.influence().stream().map(details::influence).toList())
                .withFigures(stability.jointness())
                .withTables(List.of(details.jointness()))
                .withFigures(stability.chains())
                .withFigures(grid.map(stability::sensitivity).orElse(List.of()))
                .withTables(grid.stream().map(details::sensitivity).toList());
    }

    private static Page partitionPage(Partitioning result) {
        BlockRows rows = new BlockRows(result);
        PartitionFigures figures = new PartitionFigures(result.fit());
        Optional<ChangePoints> breaks = result.fit().changePoints();
        return Page.titled(PartitionText.title(result))
                .paragraphs(PartitionText.summary(result))
                .warnings(result.summary().warnings())
                .heading("Blocks")
                .withFigures(List.of(rows.figure()))
                .withTables(List.of(PartitionText.blocks(result).titled("Blocks")))
                .withFigures(figures.coefficients(
                        result.options().intercept(), rows.mostTelling(), new Formulas(result.encoding())))
                .withTables(List.of(PartitionText.coefficients(result)))
                .heading("Breaks")
                .withFigures(
                        breaks.map(points -> new BreakFigures(points).figures()).orElse(List.of()))
                .withTables(breaks.stream()
                        .map(points -> PartitionText.breaks(points).titled("Breaks"))
                        .toList())
                .heading("Other partitions")
                .withFigures(figures.scores())
                .withTables(List.of(
                        PartitionText.scores(result), PartitionText.explanations(result), PartitionText.ranked(result)))
                .heading("Residuals")
                .withFigures(List.of(rows.residuals()));
    }
}
