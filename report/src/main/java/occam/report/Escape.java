package occam.report;

import occam.core.cells.Csv;

/** Makes any text safe to show in each output format. */
public final class Escape {
    private static final String MARKDOWN_MARKS = "\\`*_[]<>|&~$#!";

    private Escape() {}

    /**
     * Returns text that fits on one line and cannot command a terminal. Tabs and line breaks become spaces; other
     * control characters, and those that reverse the direction of writing, are spelled out as in {@code <U+001B>}.
     */
    public static String terminal(String text) {
        StringBuilder safe = new StringBuilder(text.length());
        for (int i = 0; i < text.length(); ) {
            int c = text.codePointAt(i);
            i += Character.charCount(c);
            if (c == '\t' || c == '\n' || c == '\r' || c == 0x2028 || c == 0x2029) {
                safe.append(' ');
            } else if (isUnprintable(c)) {
                safe.append("<U+");
                for (int shift = 12; shift >= 0; shift -= 4) {
                    safe.append("0123456789ABCDEF".charAt((c >> shift) & 15));
                }
                safe.append('>');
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
        String line = terminal(text);
        StringBuilder safe = new StringBuilder();
        for (int i = 0; i < line.length(); i++) {
            char c = line.charAt(i);
            safe.append(MARKDOWN_MARKS.indexOf(c) < 0 ? "" : "\\").append(c);
        }
        return safe.toString();
    }

    /** Returns text for LaTeX, with Greek letters and mathematical signs as commands that need no package. */
    public static String latex(String text) {
        return Latex.escape(terminal(text));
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
