package occam.report.html;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;
import occam.core.linalg.Vector;
import occam.multilevel.Break;
import occam.multilevel.ChangePoints;
import occam.report.plot.Axis;
import occam.report.plot.Box;
import occam.report.plot.Figure;
import occam.report.plot.Mark;
import occam.report.plot.Plot;
import occam.report.plot.Style;

/** Draws where the rows break along an ordered column, and how surely. */
record BreakFigures(ChangePoints found) {
    private static final int MOST_BREAKS = 9;
    private static final int MOST_NEEDLES = 600;

    /** Bars give way to needles where they would be narrower than this fraction of a panel. */
    private static final int FINEST_BARS = 80;

    /** A break's panel shows the positions that are at least this probable, relative to its likeliest. */
    private static final double VISIBLE = 0.002;

    /** Returns the probability of a break along the whole column, and a close look at each break that was found. */
    List<Figure> figures() {
        Axis axis = PredictionCurve.axis(found.column());
        List<Figure> figures = new ArrayList<>();
        Vector positions = found.positions();
        if (positions.size() > 0) {
            List<Integer> all = IntStream.range(0, positions.size()).boxed().toList();
            figures.add(Figure.of(
                    "Probability of a break",
                    "The posterior probability of a break just after each value, averaged over the number of blocks.",
                    Plot.of(axis, Axis.linear("Probability").from(0))
                            .with(Mark.segment(Style.PRIMARY, positions.get(0), 0, positions.get(all.size() - 1), 0))
                            .with(needles(positions, found.probabilities(), all))));
        }
        List<Break> breaks = Series.first(MOST_BREAKS, found.breaks());
        if (!breaks.isEmpty()) {
            figures.add(new Figure(
                    "Break posteriors",
                    "The last value before each break, given the number of blocks."
                            + (breaks.size() < found.breaks().size()
                                    ? " The first " + breaks.size() + " breaks are drawn."
                                    : ""),
                    IntStream.range(0, breaks.size())
                            .mapToObj(
                                    i -> closeUp(positions, breaks.get(i), axis).headed("Break " + (i + 1)))
                            .toList()));
        }
        return figures;
    }

    private static Plot closeUp(Vector positions, Break cut, Axis axis) {
        int[] visible = IntStream.range(0, positions.size())
                .filter(i -> cut.posterior().get(i) >= VISIBLE * cut.probability())
                .toArray();
        List<Integer> shown = IntStream.range(
                        Math.max(0, visible[0] - 3), Math.min(positions.size(), visible[visible.length - 1] + 4))
                .boxed()
                .toList();
        double first = positions.get(shown.get(0));
        double last = positions.get(shown.get(shown.size() - 1));
        double gap = IntStream.range(1, shown.size())
                .mapToDouble(i -> positions.get(shown.get(i)) - positions.get(shown.get(i - 1)))
                .min()
                .orElse(1);
        double margin = Math.max(gap / 2, (last - first) / FINEST_BARS);
        List<Box> bars = shown.stream()
                .map(i -> new Box(
                        positions.get(i) - 0.4 * gap,
                        positions.get(i) + 0.4 * gap,
                        0,
                        cut.posterior().get(i)))
                .toList();
        Box interval =
                new Box(cut.interval().lower() - margin, cut.interval().upper() + margin, 0, Double.POSITIVE_INFINITY);
        return Plot.of(axis, Axis.linear("Probability").from(0))
                .with(
                        Mark.boxes(Style.PRIMARY.tint(0.15).named("95% interval"), List.of(interval)),
                        last - first <= FINEST_BARS * gap
                                ? Mark.boxes(Style.PRIMARY, bars)
                                : needles(positions, cut.posterior(), shown));
    }

    /** Where positions outnumber pixels, the tallest needle of each run stands for it. */
    private static Mark needles(Vector positions, Vector probabilities, List<Integer> indices) {
        int run = (indices.size() + MOST_NEEDLES - 1) / MOST_NEEDLES;
        List<Integer> tallest = new ArrayList<>();
        for (int start = 0; start < indices.size(); start += run) {
            indices.subList(start, Math.min(indices.size(), start + run)).stream()
                    .max(Comparator.comparingDouble(probabilities::get))
                    .ifPresent(tallest::add);
        }
        return Mark.needles(
                Style.PRIMARY,
                Series.of(tallest, positions::get),
                new double[tallest.size()],
                Series.of(tallest, probabilities::get));
    }
}
