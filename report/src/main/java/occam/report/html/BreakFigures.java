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
        List<Figure> figures = new ArrayList<>();
        int count = found.positions().size();
        if (count > 0) {
            figures.add(Figure.of(
                    "Probability of a break",
                    "The posterior probability of a break just after each value, averaged over the number of blocks.",
                    plot(
                            Mark.segment(Style.PRIMARY, at(0), 0, at(count - 1), 0),
                            needles(found.probabilities(), 0, count))));
        }
        List<Plot> plots = new ArrayList<>();
        Series.first(MOST_BREAKS, found.breaks())
                .forEach(cut -> plots.add(closeUp(cut).headed("Break " + (plots.size() + 1))));
        String cutShort = found.breaks().size() > MOST_BREAKS ? " The first " + MOST_BREAKS + " breaks are drawn." : "";
        figures.addAll(Series.figure(
                "Break posteriors", "The last value before each break, given the number of blocks." + cutShort, plots));
        return figures;
    }

    private Plot closeUp(Break cut) {
        Vector posterior = cut.posterior();
        int[] visible = IntStream.range(0, posterior.size())
                .filter(i -> posterior.get(i) >= VISIBLE * cut.probability())
                .toArray();
        int from = Math.max(0, visible[0] - 3);
        int to = Math.min(posterior.size(), visible[visible.length - 1] + 4);
        double span = at(to - 1) - at(from);
        double gap = IntStream.range(from + 1, to)
                .mapToDouble(i -> at(i) - at(i - 1))
                .min()
                .orElse(1);
        double margin = Math.max(gap / 2, span / FINEST_BARS);
        List<Box> bars = IntStream.range(from, to)
                .mapToObj(i -> new Box(at(i) - 0.4 * gap, at(i) + 0.4 * gap, 0, posterior.get(i)))
                .toList();
        Box interval =
                new Box(cut.interval().lower() - margin, cut.interval().upper() + margin, 0, Double.POSITIVE_INFINITY);
        return plot(
                Mark.boxes(Style.PRIMARY.tint(0.15).named("95% interval"), List.of(interval)),
                span <= FINEST_BARS * gap ? Mark.boxes(Style.PRIMARY, bars) : needles(posterior, from, to));
    }

    /** Where positions outnumber pixels, the tallest needle of each run stands for it. */
    private Mark needles(Vector probabilities, int from, int to) {
        int run = (to - from + MOST_NEEDLES - 1) / MOST_NEEDLES;
        List<Integer> tallest = new ArrayList<>();
        for (int start = from; start < to; start += run) {
            IntStream.range(start, Math.min(to, start + run))
                    .boxed()
                    .max(Comparator.comparingDouble(probabilities::get))
                    .ifPresent(tallest::add);
        }
        double[] x = Series.of(tallest, this::at);
        return Mark.needles(Style.PRIMARY, x, new double[x.length], Series.of(tallest, probabilities::get));
    }

    private Plot plot(Mark... marks) {
        return Plot.of(
                        RowMeasure.of(found.column()).axis(),
                        Axis.linear("Probability").from(0))
                .with(marks);
    }

    private double at(int position) {
        return found.positions().get(position);
    }
}
