package occam.report.html;

import java.util.List;
import occam.pipeline.Selection;
import occam.report.Formulas;
import occam.report.Page;
import occam.report.format.Numbers;
import occam.report.text.SelectionDetails;
import occam.report.text.SelectionText;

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
                .warnings(selection.summary().warnings())
                .heading("Features")
                .withFigures(figures.inclusion())
                .withTables(List.of(SelectionText.features(selection).titled("Features")))
                .heading("Models")
                .withFigures(figures.models())
                .withTables(List.of(SelectionText.topModels(selection)))
                .paragraph(String.join(" ", SelectionDetails.summary(selection)))
                .withFigures(List.of(figures.sizes()))
                .withTables(List.of(SelectionDetails.sizes(selection)))
                .heading("Coefficients")
                .withFigures(figures.densities(new Formulas(selection.encoding())))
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
}
