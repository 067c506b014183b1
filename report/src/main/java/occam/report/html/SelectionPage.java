package occam.report.html;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.ToDoubleFunction;
import occam.pipeline.Selection;
import occam.report.Numbers;
import occam.report.Page;
import occam.report.ResultTable;
import occam.report.text.SelectionDetails;
import occam.report.text.SelectionText;
import occam.selection.Coefficient;

/** Sets out a selection's figures and tables. */
final class SelectionPage {
    private static final int MOST_NAMED = 15;

    private SelectionPage() {}

    static Page of(Selection selection) {
        SelectionFigures figures = new SelectionFigures(selection);
        StabilityFigures stability = new StabilityFigures(selection.average(), figures.features());
        Page page = Page.titled("Which features matter for "
                        + selection.average().layout().target())
                .paragraph(verdict(selection))
                .paragraphs(SelectionText.summary(selection))
                .warnings(selection.warnings())
                .heading("Features")
                .withFigures(figures.inclusion())
                .withTables(List.of(features(selection)))
                .heading("Models")
                .withFigures(figures.models())
                .withTables(List.of(SelectionText.topModels(selection)))
                .paragraph(String.join(" ", SelectionDetails.summary(selection)))
                .withFigures(List.of(figures.sizes()))
                .withTables(List.of(SelectionDetails.sizes(selection)))
                .heading("Coefficients")
                .withFigures(figures.densities())
                .withTables(List.of(SelectionDetails.coefficients(selection)))
                .heading("Stability")
                .withFigures(stability.jointness())
                .withTables(List.of(SelectionDetails.jointness(selection)))
                .withFigures(stability.chains());
        return selection
                .sensitivity()
                .map(grid -> page.withFigures(stability.sensitivity(grid))
                        .withTables(List.of(SelectionDetails.sensitivity(selection, grid))))
                .orElse(page);
    }

    private static String verdict(Selection selection) {
        List<String> best = selection.selected();
        boolean named = !best.isEmpty() && best.size() <= MOST_NAMED;
        return "The best model holds " + (best.isEmpty() ? "none" : Numbers.count(best.size())) + " of "
                + Numbers.count(selection.inclusion().size(), "feature")
                + (named ? ": " + String.join(", ", best) : "") + ". Its probability is "
                + Numbers.probability(selection.average().best().probability()) + ".";
    }

    /** Unlike the terminal's table, this one has every feature. */
    private static ResultTable features(Selection selection) {
        Map<String, Coefficient> coefficients = selection.average().coefficients();
        Set<String> best = Set.copyOf(selection.selected());
        Set<String> forced = Set.copyOf(selection.average().forced());
        ResultTable.Builder<String> table = ResultTable.of("Features", SelectionText.rankedFeatures(selection))
                .text("Feature", name -> name)
                .probability("Inclusion", name -> selection.inclusion().getOrDefault(name, 0.0))
                .text("Best model", name -> forced.contains(name) ? "always" : best.contains(name) ? "yes" : "")
                .number("Coefficient", moment(coefficients, Coefficient::mean), SelectionPage::ifKnown)
                .number("sd", moment(coefficients, Coefficient::sd), SelectionPage::ifKnown);
        if (!coefficients.keySet().containsAll(selection.inclusion().keySet())) {
            table.note("A categorical feature has a coefficient for each level; the table Coefficients lists them.");
        }
        return table.build();
    }

    private static ToDoubleFunction<String> moment(Map<String, Coefficient> all, ToDoubleFunction<Coefficient> part) {
        return name ->
                Optional.ofNullable(all.get(name)).map(part::applyAsDouble).orElse(Double.NaN);
    }

    private static String ifKnown(double value) {
        return Double.isNaN(value) ? "" : Numbers.significant(value);
    }
}
