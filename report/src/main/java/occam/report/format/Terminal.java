package occam.report.format;

import java.util.ArrayList;
import java.util.List;

/** Lays text out for a terminal. */
public final class Terminal {
    private static final int LINE = 100;

    private Terminal() {}

    /** Returns the text, made safe and wrapped at 100 columns, with a line break at its end. */
    public static String paragraph(String text) {
        return String.join("\n", wrap(Escape.terminal(text), LINE)) + "\n";
    }

    /** Returns how many columns the text fills: none for a combining mark, two for an ideograph or an emoji. */
    public static int width(String text) {
        return text.codePoints().map(Terminal::width).sum();
    }

    private static int width(int c) {
        if (c < 0x300) {
            return 1;
        }
        int type = Character.getType(c);
        if (type == Character.NON_SPACING_MARK || type == Character.ENCLOSING_MARK || type == Character.FORMAT) {
            return 0;
        }
        boolean wide = (c >= 0x1100 && c <= 0x115F)
                || (c >= 0x2E80 && c <= 0xA4CF)
                || (c >= 0xAC00 && c <= 0xD7A3)
                || (c >= 0xF900 && c <= 0xFAFF)
                || (c >= 0xFF00 && c <= 0xFF60)
                || (c >= 0x1F300 && c <= 0x3FFFD);
        return wide ? 2 : 1;
    }

    /** Breaks at spaces. A word longer than the limit stays whole, so that a name can still be copied. */
    public static List<String> wrap(String text, int limit) {
        List<String> lines = new ArrayList<>();
        int start = 0;
        int space = -1;
        int filled = 0;
        for (int i = 0; i < text.length(); i += Character.charCount(text.codePointAt(i))) {
            space = text.charAt(i) == ' ' ? i : space;
            filled += width(text.codePointAt(i));
            if (filled > limit && space > start) {
                lines.add(text.substring(start, space));
                start = space + 1;
                filled = width(text.substring(start, i + 1));
            }
        }
        lines.add(text.substring(start));
        return lines;
    }
}
