package occam.report;

import java.util.ArrayList;
import java.util.List;
import occam.report.format.Escape;
import occam.report.format.Terminal;

/** Writes a table as aligned lines for a terminal. */
final class TerminalTable {
    private static final int WIDEST_CELL = 64;
    private static final int LONGEST_TEXT = 160;
    private static final String GAP = "  ";

    private TerminalTable() {}

    static String table(String title, List<TableColumn> columns, List<String> notes) {
        List<Laid> laid = columns.stream().map(Laid::of).toList();
        StringBuilder out = new StringBuilder(title.isEmpty() ? "" : Terminal.paragraph(title));
        for (int row = 0; row < laid.get(0).cells().size(); row++) {
            appendRow(out, laid, row);
        }
        notes.forEach(note -> out.append(Terminal.paragraph(note)));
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
            for (String cell : column.kind() == TableColumn.Kind.DECIMAL ? aligned(column.cells()) : column.cells()) {
                String text = column.kind() == TableColumn.Kind.LONG_TEXT ? shortened(cell) : cell;
                cells.add(Terminal.wrap(Escape.terminal(text), WIDEST_CELL));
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
            int longest = numbers.stream().mapToInt(Laid::fractionLength).max().orElse(0);
            return numbers.stream()
                    .map(number -> number + " ".repeat(longest - fractionLength(number)))
                    .toList();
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
