package occam.report.plot;

import java.util.List;
import java.util.stream.IntStream;
import occam.report.plot.Svg.Anchor;
import occam.report.plot.Ticks.Tick;

/** A plot with its scales fitted: measures the room that its labels need, then draws itself. */
final class Panel {
    private static final String GRID = "#e8e8e8";
    private static final String RULE = "#555555";
    private static final String GUIDE = "#b4b4b4";

    /** From so many rows of dots, a dotted line leads the eye from each name to its dot. Bars do that themselves. */
    private static final int GUIDED_ROWS = 8;

    private static final double ROW_HEIGHT = 18;
    private static final double TIGHTEST_ROW = 13;
    private static final double LONGEST_ROW_NAME = 210;
    private static final double LONGEST_COLUMN_NAME = 130;
    private static final double LINE = 18;
    private static final double TICK = 4;

    private final Plot plot;
    private final Scale x;
    private final Scale y;
    private final double height;
    private final List<Tick> yTicks;

    /** Fits the scales. Rows of categories set their own height, and go unnamed if a neighbour names them. */
    Panel(Plot plot, double usualHeight, boolean namesRows) {
        this.plot = plot;
        this.x = plot.x().spanning(plot.marks().stream().flatMapToDouble(Mark::xs));
        this.y = plot.y().spanning(plot.marks().stream().flatMapToDouble(Mark::ys));
        this.height = hasRows() ? rowsHeight(plot.y().names.size()) : usualHeight;
        this.yTicks = hasRows() && !namesRows
                ? List.of()
                : within(Ticks.along(y, Math.max(5, (int) (height / 34))), LONGEST_ROW_NAME);
    }

    /** Many rows stand closer, so that sixty fit on a page. */
    private static double rowsHeight(int rows) {
        return Math.max(36, Math.max(TIGHTEST_ROW * rows, Math.min(ROW_HEIGHT * rows, 450)));
    }

    double height() {
        return height;
    }

    double left() {
        return 10 + widest(yTicks) + (plot.y().label.isEmpty() ? 0 : LINE + 4);
    }

    double below(double width) {
        List<Tick> ticks = xTicks(width);
        double names = isCrowded(ticks, width) ? Math.min(LONGEST_COLUMN_NAME, widest(ticks)) + 10 : LINE + 2;
        return names + (plot.x().label.isEmpty() ? 0 : LINE) + 8;
    }

    /** Draws the panel with its data area at {@code left} and {@code top}. */
    void draw(Svg svg, double left, double top, double width) {
        double bottom = top + height;
        Scale across = x.onto(left, left + width);
        Scale up = hasRows() ? y.onto(top, bottom) : y.onto(bottom, top);
        drawGrid(svg, across, up);
        plot.marks().forEach(mark -> mark.draw(svg, across, up));
        drawAcross(svg, across, bottom);
        drawUp(svg, up, left);
    }

    private void drawGrid(Svg svg, Scale across, Scale up) {
        StringBuilder grid = new StringBuilder();
        if (!hasRows()) {
            yTicks.forEach(
                    t -> grid.append(line(across.start(), up.pixel(t.value()), across.end(), up.pixel(t.value()))));
        } else if (plot.x().kind != Axis.Kind.CATEGORIES) {
            for (Tick tick : xTicks(across.end() - across.start())) {
                grid.append(line(across.pixel(tick.value()), up.start(), across.pixel(tick.value()), up.end()));
            }
        }
        svg.stroke(grid, GRID, 1, "");
        if (plot.y().names.size() >= GUIDED_ROWS
                && hasRows()
                && plot.marks().stream().allMatch(mark -> mark.key != Mark.Key.AREA)) {
            StringBuilder guides = new StringBuilder();
            for (int row = 0; row < plot.y().names.size(); row++) {
                guides.append(line(across.start(), up.pixel(row), across.end(), up.pixel(row)));
            }
            svg.stroke(guides, GUIDE, 1, "1 3");
        }
    }

    private void drawAcross(Svg svg, Scale across, double bottom) {
        double width = across.end() - across.start();
        List<Tick> ticks = xTicks(width);
        boolean turned = isCrowded(ticks, width);
        StringBuilder rule = new StringBuilder(line(across.start(), bottom, across.end(), bottom));
        for (Tick tick : turned ? within(ticks, LONGEST_COLUMN_NAME) : ticks) {
            double at = across.pixel(tick.value());
            rule.append(line(at, bottom, at, bottom + TICK));
            if (turned) {
                svg.turnedText(tick.label(), at, bottom + 7, Anchor.END, 90);
            } else {
                // A label at either end slides inwards, clear of the figure's edge and the next panel.
                double overhang = Math.max(0, tick.label().width() / 2 - 12);
                double centre = Math.max(across.start() + overhang, Math.min(across.end() - overhang, at));
                svg.text(tick.label(), centre, bottom + 13, Anchor.MIDDLE);
            }
        }
        svg.stroke(rule, RULE, 1, "");
        Label label = Label.normal(plot.x().label).within(width + 20);
        svg.text(label, across.start() + width / 2, bottom + below(width) - 14, Anchor.MIDDLE);
    }

    private void drawUp(Svg svg, Scale up, double left) {
        for (Tick tick : yTicks) {
            svg.text(tick.label(), left - 6, up.pixel(tick.value()), Anchor.END);
        }
        Label label = Label.normal(plot.y().label).within(height + 16);
        svg.turnedText(label, left - left() + 11, (up.start() + up.end()) / 2, Anchor.MIDDLE, 90);
    }

    /** Returns as many ticks as have room for their labels, but never fewer than two. */
    private List<Tick> xTicks(double width) {
        int most = Math.max(6, (int) (width / 60));
        List<Tick> ticks = Ticks.along(x, most);
        while (most > 2 && isCrowded(ticks, width) && Ticks.along(x, most - 1).size() >= 2) {
            ticks = Ticks.along(x, --most);
        }
        return ticks;
    }

    private boolean isCrowded(List<Tick> ticks, double width) {
        Scale across = x.onto(0, width);
        for (int i = 1; i < ticks.size(); i++) {
            double apart = across.pixel(ticks.get(i).value())
                    - across.pixel(ticks.get(i - 1).value());
            if (apart < widest(ticks.subList(i - 1, i + 1)) + 9) {
                return true;
            }
        }
        return ticks.size() == 1 && widest(ticks) > width;
    }

    private boolean hasRows() {
        return plot.y().kind == Axis.Kind.CATEGORIES;
    }

    private static List<Tick> within(List<Tick> ticks, double room) {
        List<Label> labels = Label.allWithin(ticks.stream().map(Tick::label).toList(), room);
        return IntStream.range(0, ticks.size())
                .mapToObj(i -> new Tick(ticks.get(i).value(), labels.get(i)))
                .toList();
    }

    private static double widest(List<Tick> ticks) {
        return ticks.stream().mapToDouble(tick -> tick.label().width()).max().orElse(0);
    }

    private static String line(double x1, double y1, double x2, double y2) {
        return "M" + Svg.point(x1, y1) + "L" + Svg.point(x2, y2);
    }
}
