package occam.report.html;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.stream.IntStream;
import occam.core.probability.Distribution;
import occam.multilevel.BlockCountScore;
import occam.multilevel.BlockFit;
import occam.multilevel.MultilevelFit;
import occam.report.Formulas;
import occam.report.format.Numbers;
import occam.report.plot.Axis;
import occam.report.plot.Figure;
import occam.report.plot.Mark;
import occam.report.plot.Plot;
import occam.report.plot.Style;

/** Draws how many blocks there are and how their regressions differ. */
record PartitionFigures(MultilevelFit fit) {
    private static final int MOST_COLUMNS = 8;
    private static final int MOST_LABELS = 16;

    /** Returns nothing if only one number of blocks was tried. */
    List<Figure> scores() {
        List<BlockCountScore> scores = fit.scores();
        if (scores.size() < 2) {
            return List.of();
        }
        double[] counts = Series.of(scores, BlockCountScore::blockCount);
        List<BlockCountScore> others = scores.stream()
                .filter(score -> score.blockCount() != fit.blockCount())
                .toList();
        double best = fit.chosen().score();
        Plot plot = Plot.of(Axis.whole("Number of blocks, K"), Axis.linear("Log evidence + log prior"))
                .with(Mark.line(Style.MUTED, counts, Series.of(scores, BlockCountScore::score)))
                .with(Mark.point(Style.series(1).named("Chosen"), fit.blockCount(), best))
                .with(Mark.points(
                        Style.PRIMARY.named("Others"),
                        Series.of(others, BlockCountScore::blockCount),
                        Series.of(others, BlockCountScore::score)))
                .with(others.stream()
                        .filter(score -> scores.size() <= MOST_LABELS)
                        .map(score -> Mark.textAbove(signed(score.score() - best), score.blockCount(), score.score()))
                        .toList());
        return List.of(Figure.of(
                "Score by number of blocks",
                "Higher is better, and the numbers are differences from the chosen score. A lead of 3 means odds of 20 to"
                        + " 1, and a lead of 5 odds of 150 to 1.",
                plot));
    }

    private static String signed(double nats) {
        return (nats < 0 ? "−" : "+") + Numbers.fixed(Math.abs(nats), Math.abs(nats) < 100 ? 1 : 0);
    }

    /** Draws the intercept and the first of the columns, or nothing if there is neither. */
    List<Figure> coefficients(boolean intercept, List<Integer> columns, Formulas formulas) {
        List<Plot> plots = new ArrayList<>(
                intercept ? List.of(intervals(BlockFit::intercept).headed("Intercept")) : List.of());
        for (int column : Series.first(MOST_COLUMNS, columns)) {
            plots.add(intervals(block -> block.coefficients().get(column))
                    .with(Mark.vertical(Style.GUIDE, 0))
                    .headed(formulas.shown(fit.layout().columns().get(column))));
        }
        String cutShort =
                columns.size() > MOST_COLUMNS ? " The " + MOST_COLUMNS + " features that differ most are drawn." : "";
        return Series.figure(
                "Coefficients by block", "Posterior means and 95% intervals, in the data's units." + cutShort, plots);
    }

    private Plot intervals(Function<BlockFit, Distribution> posterior) {
        RowChart<Integer> rows =
                RowChart.of(IntStream.range(0, fit.blockCount()).boxed().toList(), k -> "Block " + (k + 1));
        return rows.plot(Axis.linear(""))
                .with(rows.intervals(Style::series, posterior.compose(fit.blocks()::get), (k, value) -> value));
    }
}
