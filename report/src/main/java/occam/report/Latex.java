package occam.report;

import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** Writes text and booktabs tables for LaTeX. */
final class Latex {
    private static final String SYMBOLS = "αβγδεζηθικλμνξπρστυφχψωΓΔΘΛΞΠΣΦΨΩ−±×≤≥≈∞→√∝…†²³⁻¹ᵀ<>|";
    private static final List<String> COMMANDS = List.of(("\\alpha \\beta \\gamma \\delta \\varepsilon \\zeta \\eta"
                    + " \\theta \\iota \\kappa \\lambda \\mu \\nu \\xi \\pi \\rho \\sigma \\tau \\upsilon \\varphi \\chi"
                    + " \\psi \\omega \\Gamma \\Delta \\Theta \\Lambda \\Xi \\Pi \\Sigma \\Phi \\Psi \\Omega - \\pm"
                    + " \\times \\le \\ge \\approx \\infty \\to \\surd \\propto \\ldots \\dagger ^2 ^3 ^- ^1 ^\\top < > |")
            .split(" "));
    private static final Pattern EXPONENT = Pattern.compile("(?<=\\d)e(\\$-\\$)?(\\d+)");
    private static final int WIDEST_UNWRAPPED = 40;

    private Latex() {}

    static String escape(String line) {
        StringBuilder safe = new StringBuilder();
        for (int i = 0; i < line.length(); i++) {
            char c = line.charAt(i);
            // Two hyphens would be joined into a dash.
            safe.append(c == '-' && line.startsWith("--", i) ? "-{}" : escape(c));
        }
        return safe.toString();
    }

    private static String escape(char c) {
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

    static String table(String title, List<TableColumn> columns, List<String> notes) {
        StringBuilder out = new StringBuilder("\\begin{table}\n\\centering\n");
        if (!title.isEmpty()) {
            out.append("\\caption{").append(Escape.latex(title)).append("}\n");
        }
        out.append("\\begin{tabular}{").append(alignments(columns)).append("}\n\\toprule\n");
        out.append(row(columns.stream().map(c -> Escape.latex(c.header())).toList()));
        out.append("\\midrule\n");
        for (int i = 0; i < columns.get(0).shown().size(); i++) {
            int row = i;
            out.append(row(columns.stream().map(c -> cell(c, row)).toList()));
        }
        out.append("\\bottomrule\n\\end{tabular}\n");
        for (String note : notes) {
            out.append("\\par\\smallskip{\\footnotesize ").append(Escape.latex(note));
            out.append("\\par}\n");
        }
        return out.append("\\end{table}\n").toString();
    }

    /** Columns of long text share half the line, and wrap. */
    private static String alignments(List<TableColumn> columns) {
        long wide = columns.stream().filter(Latex::isWide).count();
        String wrapped = "p{" + Numbers.fixed(0.5 / Math.max(1, wide), 2) + "\\linewidth}";
        return columns.stream()
                .map(column -> isWide(column) ? wrapped : column.isNumber() ? "r" : "l")
                .collect(Collectors.joining());
    }

    private static boolean isWide(TableColumn column) {
        return !column.isNumber() && column.shown().stream().anyMatch(cell -> cell.length() > WIDEST_UNWRAPPED);
    }

    private static String cell(TableColumn column, int row) {
        String text = column.shown().get(row);
        if (!column.isNumber()) {
            return Escape.latex(text);
        }
        return EXPONENT.matcher(Escape.latex(text.replace('-', '−')))
                .replaceAll(power -> "\\${}\\\\times10^{" + (power.group(1) == null ? "" : "-") + "$2}\\$");
    }

    private static String row(List<String> cells) {
        return String.join(" & ", cells) + " \\\\\n";
    }
}
