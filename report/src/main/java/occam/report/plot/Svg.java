package occam.report.plot;

import java.util.Locale;
import occam.report.format.Escape;

/** Collects SVG elements. It uses no identifiers, styles or scripts, so figures can share a page and open anywhere. */
final class Svg {
    static final String INK = "#222222";

    /** Which part of a label lies at its position. */
    enum Anchor {
        START,
        MIDDLE,
        END
    }

    private final StringBuilder body = new StringBuilder();

    /** Writes a coordinate to a tenth of a pixel. */
    static String number(double pixels) {
        long tenths = Math.round(pixels * 10);
        return tenths % 10 == 0 ? Long.toString(tenths / 10) : Double.toString(tenths / 10.0);
    }

    static String point(double x, double y) {
        return number(x) + " " + number(y);
    }

    static String rectangle(double left, double top, double right, double bottom) {
        return "M" + point(left, top) + "H" + number(right) + "V" + number(bottom) + "H" + number(left) + "z";
    }

    void fill(CharSequence path, String colour, double opacity) {
        path(path, "fill=\"" + colour + (opacity < 1 ? "\" fill-opacity=\"" + opacity : "") + "\"");
    }

    /** Draws a path; {@code dashes} is empty for a solid line. */
    void stroke(CharSequence path, String colour, double width, String dashes) {
        String dashing = dashes.isEmpty() ? "" : " stroke-dasharray=\"" + dashes + "\"";
        path(path, "fill=\"none\" stroke=\"" + colour + "\" stroke-width=\"" + number(width) + "\"" + dashing);
    }

    /** Writes a label whose vertical centre is at y. */
    void text(Label label, double x, double y, Anchor anchor) {
        turnedText(label, x, y, anchor, 0);
    }

    /** Writes a label turned anticlockwise about its position. A shortened one shows its whole text on hovering. */
    void turnedText(Label label, double x, double y, Anchor anchor, int degrees) {
        if (label.shown().isEmpty()) {
            return;
        }
        body.append("<text x=\"" + number(x) + "\" y=\"" + number(y + 0.35 * label.size()) + "\"")
                .append(" font-size=\"" + label.size() + "\"")
                .append(" text-anchor=\"" + anchor.name().toLowerCase(Locale.ROOT) + "\"")
                .append(label.bold() ? " font-weight=\"bold\"" : "")
                .append(degrees == 0 ? "" : " transform=\"rotate(" + -degrees + " " + point(x, y) + ")\"")
                .append('>')
                .append(Escape.markup(label.shown()))
                .append(label.shown().equals(label.whole()) ? "" : title(label.whole()))
                .append("</text>\n");
    }

    String document(String title, double width, double height) {
        return "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"" + number(width) + "\" height=\"" + number(height)
                + "\" viewBox=\"0 0 " + point(width, height) + "\" role=\"img\" stroke-linejoin=\"round\""
                + " font-family=\"Helvetica, Arial, sans-serif\" fill=\"" + INK + "\">\n"
                + title(title) + "\n<rect width=\"100%\" height=\"100%\" fill=\"#ffffff\"/>\n" + body + "</svg>\n";
    }

    private void path(CharSequence path, String attributes) {
        if (!path.isEmpty()) {
            body.append("<path d=\"").append(path).append("\" " + attributes + "/>\n");
        }
    }

    private static String title(String text) {
        return "<title>" + Escape.markup(text) + "</title>";
    }
}
