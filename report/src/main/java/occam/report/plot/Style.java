package occam.report.plot;

import java.util.List;

/** How a mark looks and what the legend calls it. Series differ in shape and dashes too, so they survive printing. */
public final class Style {
    /** Okabe and Ito's palette, which people with any kind of colour blindness can tell apart. */
    private static final List<String> PALETTE =
            List.of("#0072b2", "#d55e00", "#009e73", "#cc79a7", "#e69f00", "#56b4e9", "#000000");

    private static final List<String> DASHES = List.of("", "7 3", "2 2", "8 2 2 2", "4 4");

    /** Dark blue, for what matters most. */
    public static final Style PRIMARY = series(0);

    /** Light blue, for what matters less. */
    public static final Style PALE = filled("#9cc9e6");

    /** Orange, which prints much lighter than {@link #PRIMARY}. */
    public static final Style CONTRAST = new Style("", "#eda93b", "", Symbol.TRIANGLE, false);

    /** Grey, for context. */
    public static final Style MUTED = filled("#b4b4b4");

    /** The colour of the paper. */
    public static final Style WHITE = filled("#ffffff");

    /** Nearly black. */
    public static final Style INK = filled(Svg.INK);

    /** Dashed grey, for a line of reference. */
    public static final Style GUIDE = new Style("", "#666666", "4 3", Symbol.DIAMOND, false);

    final String name;
    final String colour;
    final String dashes;
    private final Symbol symbol;
    private final boolean hollow;

    private Style(String name, String colour, String dashes, Symbol symbol, boolean hollow) {
        this.name = name;
        this.colour = colour;
        this.dashes = dashes;
        this.symbol = symbol;
        this.hollow = hollow;
    }

    /** Returns the style of a series, counting from 0. The first 35 all differ. */
    public static Style series(int index) {
        Symbol[] symbols = Symbol.values();
        return new Style(
                "",
                PALETTE.get(index % PALETTE.size()),
                DASHES.get(index % DASHES.size()),
                symbols[index % symbols.length],
                false);
    }

    /** Returns this style with an entry in the legend. */
    public Style named(String legendName) {
        return new Style(legendName, colour, dashes, symbol, hollow);
    }

    /** Returns this style with unbroken lines. */
    public Style solid() {
        return new Style(name, colour, "", symbol, hollow);
    }

    /** Returns this style with round points. */
    public Style round() {
        return new Style(name, colour, dashes, Symbol.CIRCLE, hollow);
    }

    /** Returns this style with its points in outline. */
    public Style hollow() {
        return new Style(name, colour, dashes, symbol, true);
    }

    /** Returns this style mixed with white: a strength of 1 is the full colour and 0 is white. */
    public Style tint(double strength) {
        int rgb = Integer.parseInt(colour.substring(1), 16);
        int mixed = 1; // the leading digit keeps the zeros that follow it
        for (int shift = 16; shift >= 0; shift -= 8) {
            mixed = (mixed << 8) | (int) Math.round(255 - strength * (255 - ((rgb >> shift) & 255)));
        }
        return new Style(name, "#" + Integer.toHexString(mixed).substring(1), dashes, symbol, hollow);
    }

    private static Style filled(String colour) {
        return new Style("", colour, "", Symbol.CIRCLE, false);
    }

    void drawPoint(Svg svg, double x, double y, double radius, double opacity) {
        if (hollow) {
            svg.stroke(symbol.at(x, y, radius), colour, 1.1, "");
        } else {
            svg.fill(symbol.at(x, y, radius), colour, opacity);
        }
    }
}
