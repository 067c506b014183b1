package occam.report.format;

import java.util.HexFormat;
import java.util.List;
import java.util.regex.Pattern;
import occam.core.cells.Csv;

/** Makes any text safe to show in each output format. */
public final class Escape {
    private static final Pattern MARKDOWN_MARK = Pattern.compile("[\\\\`*_\\[\\]<>|&~$#!]");

    private static final String SYMBOLS = "αβγδεζηθικλμνξπρστυφχψωΓΔΘΛΞΠΣΦΨΩ−±×≤≥≈∞→√∝…†²³⁻¹ᵀ<>|";
    private static final List<String> COMMANDS = List.of(("\\alpha \\beta \\gamma \\delta \\varepsilon \\zeta \\eta"
                    + " \\theta \\iota \\kappa \\lambda \\mu \\nu \\xi \\pi \\rho \\sigma \\tau \\upsilon \\varphi \\chi"
                    + " \\psi \\omega \\Gamma \\Delta \\Theta \\Lambda \\Xi \\Pi \\Sigma \\Phi \\Psi \\Omega - \\pm"
                    + " \\times \\le \\ge \\approx \\infty \\to \\surd \\propto \\ldots \\dagger ^2 ^3 ^- ^1 ^\\top < > |")
            .split(" "));

    private Escape() {}

    /**
     * Returns text that fits on one line and cannot command a terminal. Tabs and line breaks become spaces; other
     * control characters, and those that reverse the direction of writing, are spelled out as in {@code <U+001B>}.
     */
    public static String terminal(String text) {
        StringBuilder safe = new StringBuilder(text.length());
        for (int c : text.codePoints().toArray()) {
            if (c == '\t' || c == '\n' || c == '\r' || c == 0x2028 || c == 0x2029) {
                safe.append(' ');
            } else if (isUnprintable(c)) {
                safe.append("<U+")
                        .append(HexFormat.of().withUpperCase().toHexDigits((char) c))
                        .append('>');
            } else {
                safe.appendCodePoint(c);
            }
        }
        return safe.toString();
    }

    /** Returns text for the content of an HTML or SVG element, or for a quoted attribute. */
    public static String markup(String text) {
        return terminal(text)
                .replace("&", "&amp;")
                .replace("<", "&lt;")
                .replace(">", "&gt;")
                .replace("\"", "&quot;")
                .replace("'", "&#39;");
    }

    /** Returns text for a Markdown paragraph or table cell. */
    public static String markdown(String text) {
        return MARKDOWN_MARK.matcher(terminal(text)).replaceAll("\\\\$0");
    }

    /** Returns text for LaTeX, with Greek letters and mathematical signs as commands that need no package. */
    public static String latex(String text) {
        String line = terminal(text);
        StringBuilder safe = new StringBuilder();
        for (int i = 0; i < line.length(); i++) {
            char c = line.charAt(i);
            // Two hyphens would be joined into a dash.
            safe.append(c == '-' && line.startsWith("--", i) ? "-{}" : latex(c));
        }
        return safe.toString();
    }

    private static String latex(char c) {
        int symbol = SYMBOLS.indexOf(c);
        if (symbol >= 0) {
            return "$" + COMMANDS.get(symbol) + "$";
        }
        if (c >= '₀' && c <= '₉') {
            return "$_" + (c - '₀') + "$";
        }
        return switch (c) {
            case '&', '%', '$', '#', '_', '{', '}' -> "\\" + c;
            case '\\' -> "\\textbackslash{}";
            case '~' -> "\\textasciitilde{}";
            case '^' -> "\\textasciicircum{}";
            case '`' -> "\\textasciigrave{}";
            // At the start of a row these would be read as arguments of the line break or rule before it.
            case '[', '*', '(' -> "{" + c + "}";
            default -> String.valueOf(c);
        };
    }

    /** Returns a CSV field, with an apostrophe before anything that a spreadsheet would run as a formula. */
    public static String csv(String text) {
        return Csv.field(terminal(text));
    }

    private static boolean isUnprintable(int c) {
        return Character.isISOControl(c)
                || (c >= 0x202A && c <= 0x202E)
                || (c >= 0x2066 && c <= 0x2069)
                || (c >= Character.MIN_SURROGATE && c <= Character.MAX_SURROGATE)
                || c == 0xFFFE
                || c == 0xFFFF;
    }
}
