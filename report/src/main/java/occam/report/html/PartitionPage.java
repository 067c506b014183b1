package occam.report.html;

import java.util.List;
import occam.multilevel.MultilevelFit;
import occam.pipeline.Partitioning;
import occam.report.Formulas;
import occam.report.Page;
import occam.report.format.Numbers;
import occam.report.text.PartitionText;

/** Sets out a multilevel model's figures and tables. */
final class PartitionPage {
    private PartitionPage() {}

    static Page of(Partitioning result) {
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
                .withTables(List.of(PartitionText.scores(result), PartitionText.ranked(result)))
                .heading("Residuals")
                .withFigures(List.of(rows.residuals()));
    }
}
