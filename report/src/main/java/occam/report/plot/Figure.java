package occam.report.plot;

import java.util.List;
import java.util.function.UnaryOperator;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;

/**
 * One or more plots under one legend, 18 cm wide. The title and caption are left out of the picture, as journals ask.
 *
 * @param title a few words that name the figure
 * @param caption sentences that say how to read it
 * @param plots set out row by row, up to three in a row
 */
public record Figure(String title, String caption, List<Plot> plots) {
    private static final double WIDTH = 680;
    private static final double GUTTER = 18;
    private static final double LINE = 16;
    private static final double SHORT_NAME = 100;

    /** A plot is lower the more stand beside it, and lower again if there are several rows. */
    private static final double[] HEIGHTS = {240, 200, 160, 105};

    /** Copies the plots, of which there must be at least one. */
    public Figure {
        plots = List.copyOf(plots);
        if (plots.isEmpty()) {
            throw new IllegalArgumentException("The figure \"" + title + "\" has no plots.");
        }
    }

    /** Returns a figure of the plots. */
    public static Figure of(String title, String caption, Plot... plots) {
        return new Figure(title, caption, List.of(plots));
    }

    /** Returns this figure with labels in place of the names on its axes and in its headings. */
    public Figure relabelled(UnaryOperator<String> label) {
        return new Figure(
                title,
                caption,
                plots.stream()
                        .map(plot -> new Plot(
                                label.apply(plot.heading()),
                                plot.x().relabelled(label),
                                plot.y().relabelled(label),
                                plot.marks(),
                                plot.span()))
                        .toList());
    }

    /** Returns a complete SVG document, which can also stand inside an HTML page. */
    public String toSvg() {
        return toSvg(WIDTH);
    }

    /** Returns the document laid out for another width in pixels, with text of the same size. */
    public String toSvg(double width) {
        int columns = columns(width < WIDTH);
        List<Panel> panels = panels(columns);
        double[] margins = new double[columns];
        for (int i = 0; i < panels.size(); i++) {
            margins[i % columns] = Math.max(margins[i % columns], panels.get(i).left());
        }
        double[] widths = widths(margins, width);
        List<Label> whole =
                plots.stream().map(plot -> Label.heading(plot.heading())).toList();
        List<List<Label>> headings = IntStream.range(0, plots.size())
                .mapToObj(i ->
                        Label.allWithin(whole, 5 * widths[i % columns]).get(i).wrapped(widths[i % columns] + GUTTER))
                .toList();
        Svg svg = new Svg();
        double top = Legend.draw(svg, plots, Math.min(margins[0], 80), width - 4);
        for (int first = 0; first < panels.size(); first += columns) {
            int end = Math.min(panels.size(), first + columns);
            top = drawRow(svg, panels.subList(first, end), headings.subList(first, end), margins, widths, top);
        }
        return svg.document(title, width, Math.ceil(top));
    }

    /** Plots with different row names need the whole width; those with the same ones can stand side by side. */
    private int columns(boolean narrow) {
        if (plots.stream().map(plot -> plot.y().names).distinct().count() > 1) {
            return 1;
        }
        boolean cramped = plots.get(0).y().names.stream()
                .anyMatch(name -> Label.small(name).width() > SHORT_NAME);
        return Math.min(plots.size(), cramped && narrow ? 1 : cramped || narrow || plots.size() == 4 ? 2 : 3);
    }

    private List<Panel> panels(int columns) {
        double height = HEIGHTS[Math.min(HEIGHTS.length - 1, columns - (plots.size() > columns ? 0 : 1))];
        return IntStream.range(0, plots.size())
                .mapToObj(i -> new Panel(plots.get(i), height, i % columns == 0))
                .toList();
    }

    /** Shares what the margins leave among the columns. */
    private double[] widths(double[] margins, double width) {
        double room = width - GUTTER * margins.length - DoubleStream.of(margins).sum();
        double[] spans =
                plots.stream().limit(margins.length).mapToDouble(Plot::span).toArray();
        double total = DoubleStream.of(spans).sum();
        return DoubleStream.of(spans).map(span -> room * span / total).toArray();
    }

    /** Returns where the next row starts. */
    private static double drawRow(
            Svg svg, List<Panel> row, List<List<Label>> headings, double[] margins, double[] widths, double top) {
        int lines = headings.stream().mapToInt(List::size).max().orElse(0);
        double dataTop = top + 8 + LINE * lines;
        double left = 0;
        double bottom = dataTop;
        for (int i = 0; i < row.size(); i++) {
            Panel panel = row.get(i);
            left += margins[i];
            panel.draw(svg, left, dataTop, widths[i]);
            for (int line = 0; line < headings.get(i).size(); line++) {
                svg.text(headings.get(i).get(line), left, top + 12 + LINE * line, Svg.Anchor.START);
            }
            left += widths[i] + GUTTER;
            bottom = Math.max(bottom, dataTop + panel.height() + panel.below(widths[i]));
        }
        return bottom;
    }
}
