package occam.report;

import java.util.ArrayList;
import java.util.List;

/** Lays text out for a terminal. */
public final class Terminal {
    private static final int LINE = 100;
    private static final int WIDEST_CELL = 64;
    private static final int LONGEST_TEXT = 160;
    private static final String GAP = "  ";

    private Terminal() {}

    /** Returns the text, made safe and wrapped at 100 columns, with a line break at its end. */
    public static String paragraph(String text) {
        return String.join("\n", wrap(Escape.terminal(text), LINE)) + "\n";
    }

    /** Returns how many columns the text fills: none for a combining mark, two for an ideograph or an emoji. */
    public static int width(String text) {
        int width = 0;
        for (int i = 0; i < text.length(); i += Character.charCount(text.codePointAt(i))) {
            width += width(text.codePointAt(i));
        }
        return width;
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
    static List<String> wrap(String text, int limit) {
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

    static String table(String title, List<TableColumn> columns, List<String> notes) {
        List<Laid> laid = new ArrayList<>();
        for (TableColumn column : columns) {
            laid.add(Laid.of(column));
        }
        StringBuilder out = new StringBuilder(title.isEmpty() ? "" : paragraph(title));
        for (int row = 0; row < laid.get(0).cells().size(); row++) {
            appendRow(out, laid, row);
        }
        for (String note : notes) {
            out.append(paragraph(note));
        }
        return out.toString();
    }

    private static void appendRow(StringBuilder out, List<Laid> columns, int row) {
        int height = 1;
        for (Laid column : columns) {
            height = Math.max(height, column.cells().get(row).size());
        }
        for (int i = 0; i < height; i++) {
            StringBuilder line = new StringBuilder();
            for (Laid column : columns) {
                line.append(GAP).append(column.padded(row, i));
            }
            out.append(line.toString().stripTrailing()).append('\n');
        }
    }

    /** A column's header, rule and cells, each as one or more lines. */
    private record Laid(List<List<String>> cells, int width, boolean right) {
        static Laid of(TableColumn column) {
            List<List<String>> cells = new ArrayList<>();
            cells.add(List.of(Escape.terminal(column.header())));
            for (String cell : column.kind() == TableColumn.Kind.DECIMAL ? aligned(column.shown()) : column.shown()) {
                String text = column.kind() == TableColumn.Kind.LONG_TEXT ? shortened(cell) : cell;
                cells.add(wrap(Escape.terminal(text), WIDEST_CELL));
            }
            int width = 0;
            for (List<String> cell : cells) {
                for (String line : cell) {
                    width = Math.max(width, Math.min(WIDEST_CELL, Terminal.width(line)));
                }
            }
            cells.add(1, List.of(column.header().isEmpty() ? "" : "─".repeat(width)));
            return new Laid(cells, width, column.isNumber());
        }

        private static String shortened(String text) {
            int cut = text.lastIndexOf(' ', LONGEST_TEXT);
            return text.length() <= LONGEST_TEXT || cut < 0 ? text : text.substring(0, cut) + " …";
        }

        private static List<String> aligned(List<String> numbers) {
            int longest = 0;
            for (String number : numbers) {
                longest = Math.max(longest, fractionLength(number));
            }
            List<String> padded = new ArrayList<>();
            for (String number : numbers) {
                padded.add(number + " ".repeat(longest - fractionLength(number)));
            }
            return padded;
        }

        private static int fractionLength(String number) {
            int point = number.indexOf('.');
            return point < 0 ? 0 : number.length() - point;
        }

        String padded(int row, int line) {
            String text = line < cells.get(row).size() ? cells.get(row).get(line) : "";
            String padding = " ".repeat(Math.max(0, width - Terminal.width(text)));
            return right ? padding + text : text + padding;
        }
    }
}
