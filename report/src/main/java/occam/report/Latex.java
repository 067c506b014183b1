package occam.report;

import java.util.List;
import java.util.function.UnaryOperator;
import java.util.regex.Pattern;
import occam.report.format.Escape;
import occam.report.format.Numbers;

/** Writes text and booktabs tables for LaTeX. */
final class Latex {
    private static final Pattern EXPONENT = Pattern.compile("(?<=\\d)e(\\$-\\$)?(\\d+)");
    private static final int WIDEST_UNWRAPPED = 30;
    private static final int LEAST_WRAPPED = 15;
    private static final int LETTERS_IN_A_LINE = 68;
    private static final int MOST_ROWS_ON_A_PAGE = 45;

    private Latex() {}

    static String table(String title, List<TableColumn> columns, List<String> notes) {
        int rows = columns.get(0).cells().size();
        String caption =
                title.isEmpty() ? "" : "\\caption{" + Escape.latex(title) + "}\\label{tab:" + Exports.stem(title) + "}";
        String alignments = "{" + alignments(columns) + "}\n";
        Markup.Line line = new Markup.Line("", " & ", " \\\\\n");
        String head = "\\toprule\n" + line.of(columns, column -> Escape.latex(column.header())) + "\\midrule\n";
        String body = line.rows(columns, Latex::writer) + "\\bottomrule\n";
        String footer =
                Markup.each(notes, note -> "\\par\\smallskip{\\footnotesize " + Escape.latex(note) + "\\par}\n");
        if (rows > MOST_ROWS_ON_A_PAGE) {
            return "\\begingroup\n" + size(columns) + "\\begin{longtable}" + alignments
                    + (title.isEmpty() ? "" : caption + "\\\\\n") + head + "\\endfirsthead\n" + head + "\\endhead\n"
                    + body + "\\end{longtable}\n" + footer + "\\endgroup\n";
        }
        return "\\begin{table}\n\\centering\n" + (title.isEmpty() ? "" : caption + "\n") + size(columns)
                + "\\begin{tabular}" + alignments + head + body + "\\end{tabular}\n" + footer + "\\end{table}\n";
    }

    /** Returns the commands that shrink a table which would otherwise run into the margin. */
    private static String size(List<TableColumn> columns) {
        int letters = fixedWidth(columns)
                + LEAST_WRAPPED * (int) columns.stream().filter(Latex::isWide).count();
        if (letters + 2 * columns.size() <= LETTERS_IN_A_LINE) {
            return "";
        }
        return (letters + columns.size() <= 1.2 * LETTERS_IN_A_LINE ? "\\footnotesize" : "\\scriptsize")
                + "\\setlength{\\tabcolsep}{3pt}\n";
    }

    /** Columns of long text share what the others leave of the line, and wrap. */
    private static String alignments(List<TableColumn> columns) {
        long wide = Math.max(1, columns.stream().filter(Latex::isWide).count());
        double letters =
                Math.max(LEAST_WRAPPED, (LETTERS_IN_A_LINE - fixedWidth(columns) - 2.5 * columns.size()) / wide);
        String wrapped = "p{" + Numbers.fixed(letters / LETTERS_IN_A_LINE, 2) + "\\linewidth}";
        return Markup.each(columns, column -> isWide(column) ? wrapped : column.isNumber() ? "r" : "l");
    }

    private static int fixedWidth(List<TableColumn> columns) {
        return columns.stream()
                .filter(column -> !isWide(column))
                .mapToInt(Latex::width)
                .sum();
    }

    private static int width(TableColumn column) {
        return column.cells().stream()
                .mapToInt(String::length)
                .reduce(column.header().length(), Math::max);
    }

    private static boolean isWide(TableColumn column) {
        return !column.isNumber() && width(column) > WIDEST_UNWRAPPED;
    }

    private static UnaryOperator<String> writer(TableColumn column) {
        return column.isNumber() ? Latex::number : isWide(column) ? Latex::wrapped : Escape::latex;
    }

    /** A name_like_this has no spaces to break at. */
    private static String wrapped(String text) {
        return "\\parbox[t]{\\linewidth}{\\raggedright " + Escape.latex(text).replace("\\_", "\\_\\allowbreak{}")
                + "\\strut}";
    }

    private static String number(String text) {
        return EXPONENT.matcher(Escape.latex(text.replace('-', '−')))
                .replaceAll(power -> "\\${}\\\\times10^{" + (power.group(1) == null ? "" : "-") + "$2}\\$");
    }
}
