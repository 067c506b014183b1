package occam.report;

import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import occam.report.plot.Figure;

/** Turns the figures and tables of one page into files, no two of which have the same name. */
final class Exports {
    private static final int LONGEST_NAME = 60;

    record File(String format, String name, String type, String text) {}

    private final Set<String> taken = new HashSet<>();

    /** Returns the files of a figure or a table, and none for anything else. */
    List<File> of(Object part) {
        if (part instanceof Figure figure) {
            return List.of(new File("SVG", name(figure.title(), ".svg"), "image/svg+xml", figure.toSvg()));
        }
        if (part instanceof ResultTable table) {
            return List.of(
                    new File("CSV", name(table.title(), ".csv"), "text/csv", table.toSpreadsheet()),
                    new File("Markdown", name(table.title(), ".md"), "text/markdown", table.toMarkdown()),
                    new File("LaTeX", name(table.title(), ".tex"), "application/x-tex", table.toLatex()));
        }
        return List.of();
    }

    /** Keeps only Latin letters and digits, which every file system and LaTeX's {@code \input} accept. */
    static String stem(String title) {
        String words = title.toLowerCase(Locale.ROOT).replaceAll("[^a-z0-9]+", " ");
        words = words.substring(0, Math.min(words.length(), LONGEST_NAME)).strip();
        return words.isEmpty() ? "result" : words.replace(' ', '-');
    }

    private String name(String title, String ending) {
        String stem = stem(title);
        String name = stem + ending;
        for (int copy = 2; !taken.add(name); copy++) {
            name = stem + "-" + copy + ending;
        }
        return name;
    }
}
