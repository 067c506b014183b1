package occam.report;

import com.samskivert.mustache.Mustache;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.Reader;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Base64;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;
import occam.report.plot.Figure;

/**
 * An immutable report that becomes one HTML file. The file needs no network and runs no script, and each figure and
 * table in it has links that save it.
 */
public final class Page {
    private static final int MOST_ROWS_SHOWN = 200;
    private static final int LONGEST_FILE_NAME = 60;

    private record Heading(String text) {}

    private record Paragraph(String text) {}

    private record Warning(String text) {}

    private final String title;
    private final List<Object> parts;

    private Page(String title, List<Object> parts) {
        this.title = title;
        this.parts = parts;
    }

    /** Returns an empty page. */
    public static Page titled(String title) {
        return new Page(title, List.of());
    }

    /** Returns this page with a section's heading added. */
    public Page heading(String text) {
        return with(Stream.of(new Heading(text)));
    }

    /** Returns this page with a paragraph of plain text added. */
    public Page paragraph(String text) {
        return with(Stream.of(new Paragraph(text)));
    }

    /** Returns this page with the warnings added, if there are any. */
    public Page warnings(List<String> warnings) {
        return with(warnings.stream().map(Warning::new));
    }

    /** Returns this page with the figures added. */
    public Page withFigures(List<Figure> figures) {
        return with(figures.stream());
    }

    /** Returns this page with the tables added. */
    public Page withTables(List<ResultTable> tables) {
        return with(tables.stream());
    }

    /** Returns the page's figures, in order. */
    public List<Figure> figures() {
        return all(Figure.class);
    }

    /** Returns the page's tables, in order. */
    public List<ResultTable> tables() {
        return all(ResultTable.class);
    }

    /** Returns the HTML document, to be saved as UTF-8. */
    public String toHtml() {
        List<Map<String, Object>> blocks = new ArrayList<>();
        int figures = 0;
        for (Object part : parts) {
            blocks.add(part instanceof Figure figure ? figureBlock(figure, ++figures) : block(part));
        }
        try (Reader template = new InputStreamReader(
                Objects.requireNonNull(Page.class.getResourceAsStream("page.mustache")), StandardCharsets.UTF_8)) {
            return Mustache.compiler()
                    .withEscaper(Escape::markup)
                    .compile(template)
                    .execute(Map.of("title", title, "blocks", blocks));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private Page with(Stream<?> more) {
        return new Page(title, Stream.concat(parts.stream(), more).toList());
    }

    private <T> List<T> all(Class<T> type) {
        return parts.stream().filter(type::isInstance).map(type::cast).toList();
    }

    private static Map<String, Object> block(Object part) {
        if (part instanceof Heading heading) {
            return Map.of("heading", heading.text());
        }
        if (part instanceof Paragraph paragraph) {
            return Map.of("paragraph", paragraph.text());
        }
        return part instanceof Warning warning ? Map.of("warning", warning.text()) : tableBlock((ResultTable) part);
    }

    private static Map<String, Object> figureBlock(Figure figure, int number) {
        String svg = figure.toSvg();
        return Map.of(
                "figure", Map.of("svg", svg, "number", number, "name", figure.title(), "caption", figure.caption()),
                "exports", List.of(export("SVG", figure.title(), "svg", "image/svg+xml", svg)));
    }

    private static Map<String, Object> tableBlock(ResultTable table) {
        String csv = table.toCsv();
        // Excel reads a file as UTF-8 only if it starts with a byte order mark.
        String mark = csv.chars().allMatch(c -> c < 128) ? "" : Character.toString(0xFEFF);
        return Map.of(
                "table", table.head(MOST_ROWS_SHOWN).toHtml(),
                "exports",
                        List.of(
                                export("CSV", table.title(), "csv", "text/csv", mark + csv),
                                export("Markdown", table.title(), "md", "text/markdown", table.toMarkdown()),
                                export("LaTeX", table.title(), "tex", "application/x-tex", table.toLatex())));
    }

    private static Map<String, String> export(String format, String title, String ending, String type, String text) {
        String name = title.toLowerCase(Locale.ROOT).replaceAll("[^a-z0-9]+", " ");
        name = name.substring(0, Math.min(name.length(), LONGEST_FILE_NAME)).strip();
        return Map.of(
                "format",
                format,
                "file",
                (name.isEmpty() ? "result" : name.replace(' ', '-')) + "." + ending,
                "type",
                type,
                "data",
                Base64.getEncoder().encodeToString(text.getBytes(StandardCharsets.UTF_8)));
    }
}
