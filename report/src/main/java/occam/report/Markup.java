package occam.report;

import java.util.List;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import occam.report.format.Escape;

/** Writes a table as Markdown, HTML or CSV. */
final class Markup {
    private static final Pattern EXPONENT = Pattern.compile("(?<=\\d)e(−?\\d+)");

    private Markup() {}

    static String markdown(String title, List<TableColumn> columns, List<String> notes) {
        Line line = new Line("| ", " | ", " |\n");
        return (title.isEmpty() ? "" : "**" + Escape.markdown(title.strip()) + "**\n\n")
                + line.of(columns, column -> Escape.markdown(column.header()))
                + line.of(columns, column -> column.isNumber() ? "---:" : "---")
                + line.rows(columns, column -> Escape::markdown)
                + each(notes, note -> "\n" + Escape.markdown(note) + "\n");
    }

    static String html(String title, List<TableColumn> columns, List<String> notes) {
        Line line = new Line("<tr>", "", "</tr>\n");
        String cell = "<tr><td colspan=\"" + columns.size() + "\">";
        String footer = each(notes, note -> cell + Escape.markup(note) + "</td></tr>\n");
        return "<table>\n"
                + (title.isEmpty() ? "" : "<caption>" + Escape.markup(title) + "</caption>\n")
                + "<thead>" + line.of(columns, column -> element("th", column, Escape.markup(column.header())))
                + "</thead>\n"
                + "<tbody>\n" + line.rows(columns, column -> text -> element("td", column, htmlCell(column, text)))
                + "</tbody>\n"
                + (notes.isEmpty() ? "" : "<tfoot>\n" + footer + "</tfoot>\n")
                + "</table>\n";
    }

    static String csv(List<TableColumn> columns, List<String> notes) {
        String blanks = ",".repeat(columns.size() - 1);
        Line line = new Line("", ",", "\n");
        return line.of(columns, column -> Escape.csv(column.header()))
                + line.rows(columns, column -> Escape::csv)
                + each(notes, note -> Escape.csv("Note: " + note) + blanks + "\n");
    }

    /** Writes the items one after another. */
    static <T> String each(List<T> items, Function<T, String> text) {
        return items.stream().map(text).collect(Collectors.joining());
    }

    private static String htmlCell(TableColumn column, String text) {
        return column.isNumber()
                ? EXPONENT.matcher(Escape.markup(text.replace('-', '−'))).replaceAll("×10<sup>$1</sup>")
                : Escape.markup(text);
    }

    private static String element(String tag, TableColumn column, String html) {
        return "<" + tag + (column.isNumber() ? " class=\"number\">" : ">") + html + "</" + tag + ">";
    }

    /** What stands before, between and after the cells of a row. */
    record Line(String start, String between, String end) {
        String of(List<TableColumn> columns, Function<TableColumn, String> cell) {
            return columns.stream().map(cell).collect(Collectors.joining(between, start, end));
        }

        /** Writes every row, given what writes each column's cells. */
        String rows(List<TableColumn> columns, Function<TableColumn, UnaryOperator<String>> writer) {
            List<TableColumn> written = columns.stream()
                    .map(column -> column.map(writer.apply(column)))
                    .toList();
            return IntStream.range(0, columns.get(0).cells().size())
                    .mapToObj(row -> of(written, column -> column.cells().get(row)))
                    .collect(Collectors.joining());
        }
    }
}
