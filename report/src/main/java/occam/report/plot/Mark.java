package occam.report.plot;

import java.util.Arrays;
import java.util.List;
import java.util.function.Function;
import java.util.stream.DoubleStream;

/** Something drawn on a plot, in the units of its axes. Positions that are NaN are left out. */
public final class Mark {
    private static final double LINE_WIDTH = 1.8;
    private static final double BAND_OPACITY = 0.17;
    private static final int FEW_POINTS = 120;
    private static final int MANY_POINTS = 800;

    /** Draws the positions once they have been turned into pixels. */
    private interface Painter {
        void paint(Svg svg, double[] x, double[] y);
    }

    private final Style style;
    private final double[] x;
    private final double[] y;
    private final Painter painter;
    final Key key;

    /** What stands for the mark in a legend. */
    enum Key {
        POINT,
        LINE,
        AREA
    }

    private Mark(Style style, double[] x, double[] y, Key key, Painter painter) {
        if (x.length != y.length) {
            throw new IllegalArgumentException("A mark has " + x.length + " x values but " + y.length + " y values.");
        }
        this.style = style;
        this.x = x.clone();
        this.y = y.clone();
        this.key = key;
        this.painter = painter;
    }

    /** Returns points, which are smaller and fainter the more there are. */
    public static Mark points(Style style, double[] x, double[] y) {
        return points(style, x, y, x.length);
    }

    /** Returns some of a plot's {@code total} points, so that all its series are drawn at one size. */
    public static Mark points(Style style, double[] x, double[] y, int total) {
        double radius = total <= FEW_POINTS ? 3.2 : total <= MANY_POINTS ? 2.4 : 1.7;
        double opacity = total <= FEW_POINTS ? 0.9 : total <= MANY_POINTS ? 0.65 : 0.45;
        return new Mark(style, x, y, Key.POINT, (svg, px, py) -> {
            for (int i = 0; i < px.length; i++) {
                if (!Double.isNaN(px[i] + py[i])) {
                    style.drawPoint(svg, px[i], py[i], radius, opacity);
                }
            }
        });
    }

    /** Returns points for a small panel. */
    public static Mark smallPoints(Style style, double[] x, double[] y) {
        return points(style, x, y, 4 * x.length + FEW_POINTS);
    }

    /** Returns one point. */
    public static Mark point(Style style, double x, double y) {
        return points(style, new double[] {x}, new double[] {y});
    }

    /** Returns a line through the positions in order, broken wherever one is NaN. */
    public static Mark line(Style style, double[] x, double[] y) {
        return line(style, x, y, LINE_WIDTH);
    }

    /** Returns a straight line between two positions. */
    public static Mark segment(Style style, double x1, double y1, double x2, double y2) {
        return line(style, new double[] {x1, x2}, new double[] {y1, y2});
    }

    /** Returns a thin line across the whole plot at height y. */
    public static Mark horizontal(Style style, double y) {
        return line(style, everywhere(), new double[] {y, y}, 1);
    }

    /** Returns a thin line up the whole plot at x. */
    public static Mark vertical(Style style, double x) {
        return line(style, new double[] {x, x}, everywhere(), 1);
    }

    /** Returns the finest of lines up the whole plot, one at each x. */
    public static Mark hairlines(Style style, double[] x) {
        double[] bottoms = new double[x.length];
        double[] tops = new double[x.length];
        Arrays.fill(bottoms, Double.NEGATIVE_INFINITY);
        Arrays.fill(tops, Double.POSITIVE_INFINITY);
        Mark needles = needles(style, x, bottoms, tops);
        return line(style, needles.x, needles.y, 0.4);
    }

    /** Returns an upright line from {@code lower} to {@code upper} at each x. */
    public static Mark needles(Style style, double[] x, double[] lower, double[] upper) {
        double[] across = new double[3 * x.length];
        double[] up = new double[across.length];
        Arrays.setAll(across, i -> x[i / 3]);
        Arrays.setAll(up, i -> i % 3 == 0 ? lower[i / 3] : i % 3 == 1 ? upper[i / 3] : Double.NaN);
        return line(style, across, up);
    }

    /** Returns the translucent area between two curves. */
    public static Mark band(Style style, double[] x, double[] lower, double[] upper) {
        return new Mark(style, thereAndBack(x, x), thereAndBack(lower, upper), Key.AREA, (svg, px, py) -> {
            String outline = polyline(px, py).replace('M', 'L').replaceFirst("L", "M");
            svg.fill(outline, style.colour, BAND_OPACITY);
        });
    }

    /** Returns the area inside closed outlines, which NaN separates, with a fine white edge. */
    static Mark region(Style fill, double[] x, double[] y) {
        return new Mark(fill, x, y, Key.AREA, (svg, px, py) -> {
            String outlines = polyline(px, py).replaceAll("(?<=.)M", "zM") + "z";
            svg.fill(outlines, fill.colour, 1);
            svg.stroke(outlines, Style.WHITE.colour, 0.6, "");
        });
    }

    /** Returns solid rectangles, such as bars or the cells of a heat map. */
    public static Mark boxes(Style style, List<Box> boxes) {
        double[] x = corners(boxes, b -> DoubleStream.of(b.left(), b.right(), b.right(), b.left()));
        double[] y = corners(boxes, b -> DoubleStream.of(b.bottom(), b.bottom(), b.top(), b.top()));
        return new Mark(style, x, y, Key.AREA, (svg, px, py) -> {
            StringBuilder path = new StringBuilder();
            for (int i = 0; i < px.length; i += 4) {
                if (!Double.isNaN(px[i] + py[i] + px[i + 2] + py[i + 2])) {
                    path.append(Svg.rectangle(px[i], py[i], px[i + 2], py[i + 2]));
                }
            }
            svg.fill(path, style.colour, 1);
        });
    }

    /** Returns a word or number, centred on a position. */
    static Mark text(String words, double x, double y) {
        return text(words, x, y, 0);
    }

    /** Returns a word or number that stands just above a point. */
    public static Mark textAbove(String words, double x, double y) {
        return text(words, x, y, 12);
    }

    private static Mark text(String words, double x, double y, double lift) {
        return new Mark(Style.INK, new double[] {x}, new double[] {y}, Key.POINT, (svg, px, py) -> {
            if (!Double.isNaN(px[0] + py[0])) {
                svg.text(Label.small(words), px[0], py[0] - lift, Svg.Anchor.MIDDLE);
            }
        });
    }

    private static Mark line(Style style, double[] x, double[] y, double width) {
        Painter painter = (svg, px, py) -> svg.stroke(polyline(px, py), style.colour, width, style.dashes);
        return new Mark(style, x, y, Key.LINE, painter);
    }

    private static String polyline(double[] x, double[] y) {
        StringBuilder path = new StringBuilder();
        boolean joined = false;
        for (int i = 0; i < x.length; i++) {
            boolean known = !Double.isNaN(x[i] + y[i]);
            if (known) {
                path.append(joined ? 'L' : 'M').append(Svg.point(x[i], y[i]));
            }
            joined = known;
        }
        return path.toString();
    }

    private static double[] everywhere() {
        return new double[] {Double.NEGATIVE_INFINITY, Double.POSITIVE_INFINITY};
    }

    private static double[] corners(List<Box> boxes, Function<Box, DoubleStream> coordinates) {
        return boxes.stream().flatMapToDouble(coordinates).toArray();
    }

    private static double[] thereAndBack(double[] there, double[] back) {
        double[] joined = new double[there.length + back.length];
        Arrays.setAll(joined, i -> i < there.length ? there[i] : back[joined.length - 1 - i]);
        return joined;
    }

    /** Returns the mark's name in the legend, which is empty if it has none or there is nothing to draw. */
    String name() {
        return x.length == 0 ? "" : style.name;
    }

    DoubleStream xs() {
        return DoubleStream.of(x);
    }

    DoubleStream ys() {
        return DoubleStream.of(y);
    }

    void draw(Svg svg, Scale across, Scale up) {
        painter.paint(
                svg, xs().map(across::pixel).toArray(), ys().map(up::pixel).toArray());
    }

    /** Draws a sample of the mark for a legend. */
    void drawKey(Svg svg, double left, double right, double middle) {
        switch (key) {
            case POINT -> style.drawPoint(svg, (left + right) / 2, middle, 3.5, 1);
            case LINE -> painter.paint(svg, new double[] {left, right}, new double[] {middle, middle});
            case AREA ->
                painter.paint(svg, new double[] {left + 4, right - 4, right - 4, left + 4}, new double[] {
                    middle - 5, middle - 5, middle + 5, middle + 5
                });
        }
    }
}
