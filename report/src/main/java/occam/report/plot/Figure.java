package occam.report.plot;

import java.util.List;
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
    private static final double[] HEIGHTS = {250, 190, 110};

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

    /** Returns a complete SVG document, which can also stand inside an HTML page. */
    public String toSvg() {
        int columns = columns();
        List<Panel> panels = panels(columns);
        double[] margins = new double[columns];
        for (int i = 0; i < panels.size(); i++) {
            margins[i % columns] = Math.max(margins[i % columns], panels.get(i).left());
        }
        double width = WIDTH / columns - GUTTER;
        for (double margin : margins) {
            width -= margin / columns;
        }
        Svg svg = new Svg();
        double top = Legend.draw(svg, plots, Math.min(margins[0], 80), WIDTH - 4);
        for (int first = 0; first < panels.size(); first += columns) {
            top = drawRow(svg, panels.subList(first, Math.min(panels.size(), first + columns)), margins, width, top);
        }
        return svg.document(title, WIDTH, Math.ceil(top));
    }

    /** Plots with different row names need the whole width; those with the same ones can stand side by side. */
    private int columns() {
        if (plots.stream().map(plot -> plot.y().names()).distinct().count() > 1) {
            return 1;
        }
        boolean named = !plots.get(0).y().names().isEmpty();
        return named || plots.size() == 4 ? Math.min(2, plots.size()) : Math.min(3, plots.size());
    }

    private List<Panel> panels(int columns) {
        return IntStream.range(0, plots.size())
                .mapToObj(i -> new Panel(plots.get(i), HEIGHTS[columns - 1], i % columns == 0))
                .toList();
    }

    /** Returns where the next row starts. */
    private static double drawRow(Svg svg, List<Panel> row, double[] margins, double width, double top) {
        double dataTop = top + row.stream().mapToDouble(Panel::above).max().orElse(0);
        double left = 0;
        double bottom = dataTop;
        for (int i = 0; i < row.size(); i++) {
            Panel panel = row.get(i);
            panel.draw(svg, left + margins[i], dataTop, width);
            left += margins[i] + width + GUTTER;
            bottom = Math.max(bottom, dataTop + panel.height() + panel.below(width));
        }
        return bottom;
    }
}
