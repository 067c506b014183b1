package occam.report.html;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import occam.core.fit.Fit;
import occam.core.glm.FamilyFit;
import occam.multilevel.MultilevelFit;
import occam.pipeline.Analysis;
import occam.pipeline.Comparison;
import occam.pipeline.MixedRegression;
import occam.pipeline.Partitioning;
import occam.pipeline.Problem;
import occam.pipeline.Regression;
import occam.pipeline.Selection;
import occam.pipeline.model.Model;
import occam.pipeline.model.Provenance;
import occam.pipeline.validation.Validation;
import occam.report.Formulas;
import occam.report.Page;
import occam.report.Presentation;
import occam.report.ResultTable;
import occam.report.format.Numbers;
import occam.report.text.ColumnsText;
import occam.report.text.CurvesText;
import occam.report.text.EffectsText;
import occam.report.text.FamilyText;
import occam.report.text.FitText;
import occam.report.text.InfluenceText;
import occam.report.text.JournalTable;
import occam.report.text.MethodsText;
import occam.report.text.MixedText;
import occam.report.text.PartitionText;
import occam.report.text.SelectionDetails;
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
        Page findings = findings(Optional.of(problem), analysis, named);
        return withProvenance(
                validation
                        .map(scores -> findings.heading("Validation")
                                .paragraphs(ValidationText.summary(scores))
                                .withTables(ValidationText.tables(scores)))
                        .orElse(findings)
                        .relabelled(named::label),
                analysis);
    }

    /** Returns the report without the figures that would read the table again: the fit and the residuals. */
    public static Page of(Analysis analysis) {
        return withProvenance(findings(Optional.empty(), analysis, Presentation.DEFAULTS), analysis);
    }

    private static Page familyFitPage(Regression regression) {
        FamilyFit fit = regression.familyFit().orElseThrow();
        return Page.titled("A " + regression.family() + " regression for "
                        + fit.layout().target())
                .paragraphs(FamilyText.summary(regression))
                .warnings(regression.summary().warnings())
                .heading("Coefficients")
                .withFigures(RatioFigure.of(regression.model(), fit.products(), "the model"))
                .withTables(FamilyText.tables(regression));
    }

    private static Page findings(Optional<Problem> problem, Analysis analysis, Presentation presentation) {

        if (analysis instanceof Selection selection) {
            return withRows(selectionPage(selection, presentation), problem, analysis, "the best model");
        }
        if (analysis instanceof Regression regression) {
            return withRows(
                    regression
                            .mixed()
                            .map(mixed -> mixedPage(regression, mixed))
                            .orElseGet(() -> regression.response().isPresent()
                                    ? familyFitPage(regression)
                                    : regressionPage(regression)),
                    problem,
                    analysis,
                    "the model");
        }
        if (analysis instanceof Comparison comparison) {
            return withRows(new ComparisonPage(comparison).page(), problem, analysis, "the best hypothesis");
        }
        if (analysis instanceof Partitioning partitioning) {
            return partitionPage(partitioning);
        }
        throw new IllegalArgumentException(
                "There is no report for a " + analysis.getClass().getName() + ".");
    }

    private static Page withRows(Page page, Optional<Problem> problem, Analysis analysis, String whose) {
        if (problem.isPresent() && analysis.response().isPresent()) {
            Model best = analysis instanceof Selection selection
                    ? selection.bestModel()
                    : analysis.model().best();
            return page.heading("Calibration").withFigures(new Calibration(problem.get(), best, whose).figures());
        }
        return problem.map(known -> new RowFigures(known, analysis, whose))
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

    private static Page mixedPage(Regression regression, MixedRegression mixed) {
        return Page.titled("A regression for " + regression.encoding().layout().target())
                .paragraphs(MixedText.summary(regression, mixed))
                .warnings(regression.summary().warnings())
                .heading("Coefficients")
                .withTables(List.of(MixedText.coefficients(regression, mixed).titled("Coefficients")));
    }

    private static Page regressionPage(Regression regression) {
        Fit fit = regression.fit();
        WeightFigures weights = new WeightFigures(fit);
        Page page = Page.titled("A regression for " + fit.layout().target())
                .paragraph("The log evidence is "
                        + Numbers.fixed(fit.logEvidence(), 2).replace('-', '−') + ". The data determine "
                        + Numbers.fixed(fit.effectiveParameters(), 1) + " of "
                        + Numbers.count(fit.columns().size(), "weight") + ".")
                .paragraphs(FitText.summary(regression))
                .warnings(regression.summary().warnings())
                .heading("Coefficients")
                .withFigures(weights.any() ? List.of(weights.intervals()) : List.of())
                .withTables(List.of(FitText.coefficients(regression).titled("Coefficients")))
                .heading("Evidence")
                .withFigures(weights.any() ? List.of(new EvidenceFigure(fit).figure()) : List.of())
                .withTables(List.of(FitText.hyperparameters(fit), FitText.evidence(fit)));
        return weights.canTrace()
                ? page.withFigures(weights.paths())
                : page.paragraph(
                        "The weights are not traced over α, which takes minutes with this many rows and columns.");
    }

    private static Page selectionPage(Selection selection, Presentation presentation) {
        SelectionFigures figures = new SelectionFigures(selection, presentation.shown());
        StabilityFigures stability = new StabilityFigures(selection.average(), figures.features);
        boolean any = !figures.features.isEmpty();
        Page page = Page.titled("Which features matter for "
                        + selection.average().layout().target())
                .paragraph(SelectionText.answer(selection))
                .paragraphs(SelectionText.summary(selection))
                .warnings(selection.summary().warnings())
                .heading("Effects")
                .withTables(EffectsText.table(selection).stream().toList())
                .withTables(selection.sensitivity().flatMap(EffectsText::sensitivity).stream()
                        .toList())
                .heading("Features")
                .withFigures(any ? List.of(figures.inclusion()) : List.of())
                .withTables(List.of(SelectionText.features(selection).titled("Features")))
                .withTables(CurvesText.tables(selection))
                .withFigures(EffectFigures.of(selection, presentation.shown()))
                .heading("Methods")
                .paragraph(MethodsText.of(selection))
                .heading("Models")
                .withFigures(any ? List.of(new ModelMap(selection.average()).figure(figures.features)) : List.of())
                .withTables(List.of(SelectionText.topModels(selection)))
                .paragraph(String.join(" ", SelectionDetails.summary(selection)))
                .withFigures(List.of(figures.sizes()))
                .withTables(List.of(SelectionDetails.sizes(selection)))
                .heading("Coefficients")
                .withFigures(
                        selection.response().isPresent()
                                ? RatioFigure.of(
                                        selection.bestModel(),
                                        selection.average().products(),
                                        "the best model")
                                : List.of())
                .withTables(FamilyText.ratios(selection).stream().toList())
                .withFigures(figures.densities(new Formulas(selection.encoding())))
                .withTables(List.of(
                        JournalTable.unlabelled(selection, presentation), SelectionDetails.coefficients(selection)))
                .heading("Stability")
                .withTables(selection.influence().map(rows -> InfluenceText.table(selection, rows)).stream()
                        .toList())
                .withFigures(stability.jointness())
                .withTables(List.of(SelectionDetails.jointness(selection)))
                .withFigures(stability.chains());
        return selection
                .sensitivity()
                .map(grid -> page.withFigures(stability.sensitivity(grid))
                        .withTables(List.of(SelectionDetails.sensitivity(selection, grid))))
                .orElse(page);
    }

    private static Page partitionPage(Partitioning result) {
        MultilevelFit fit = result.fit();
        BlockRows rows = new BlockRows(result);
        PartitionFigures figures = new PartitionFigures(fit);
        Page page = Page.titled(Numbers.count(fit.blockCount(), "block") + " for "
                        + fit.layout().target() + ", by " + result.options().by())
                .paragraphs(PartitionText.summary(result))
                .warnings(result.summary().warnings())
                .heading("Blocks")
                .withFigures(List.of(rows.figure()))
                .withTables(List.of(PartitionText.blocks(result).titled("Blocks")))
                .withFigures(figures.coefficients(
                        result.options().intercept(), rows.mostTelling(), new Formulas(result.encoding())))
                .withTables(List.of(PartitionText.coefficients(result)))
                .heading("Breaks");
        return fit.changePoints()
                .map(points -> page.withFigures(new BreakFigures(points).figures())
                        .withTables(List.of(PartitionText.breaks(points).titled("Breaks"))))
                .orElse(page)
                .heading("Other partitions")
                .withFigures(figures.scores())
                .withTables(List.of(
                        PartitionText.scores(result), PartitionText.explanations(result), PartitionText.ranked(result)))
                .heading("Residuals")
                .withFigures(List.of(rows.residuals()));
    }
}
