package occam.report;

import com.samskivert.mustache.Mustache;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.Reader;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Base64;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import occam.report.format.Escape;
import occam.report.plot.Figure;

/**
 * An immutable report that becomes one HTML file. The file needs no network and runs no script, and each figure and
 * table in it has links that save it.
 */
public final class Page {
    private static final int MOST_ROWS_SHOWN = 200;
    private static final int FEWEST_LISTED = 3;

    /** Each figure is drawn again at this width, for a screen on which shrinking it would leave its text unreadable. */
    private static final int NARROW = 440;

    /** A heading, paragraph or warning, under the template's name for that kind. */
    private record Text(String kind, String text) {}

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

    /** Returns this page with a section's heading added. It is shown only if something comes under it. */
    public Page heading(String text) {
        return with(Stream.of(new Text("heading", text)));
    }

    /** Returns this page with a paragraph of plain text added. */
    public Page paragraph(String text) {
        return paragraphs(List.of(text));
    }

    /** Returns this page with a paragraph added for each text. */
    public Page paragraphs(List<String> texts) {
        return with(texts.stream().map(text -> new Text("paragraph", text)));
    }

    /** Returns this page with the warnings added, if there are any. */
    public Page warnings(List<String> warnings) {
        return with(warnings.stream().map(text -> new Text("warning", text)));
    }

    /** Returns this page with the figures added. */
    public Page withFigures(List<Figure> figures) {
        return with(figures.stream());
    }

    /** Returns this page with the tables added, apart from any that have no rows. */
    public Page withTables(List<ResultTable> tables) {
        return with(tables.stream().filter(table -> table.rowCount() > 0));
    }

    /** Returns this page with labels in place of the names in its tables' cells and on its figures' axes and headings. */
    public Page relabelled(UnaryOperator<String> label) {
        return new Page(
                title,
                parts.stream()
                        .map(part -> part instanceof Figure figure
                                ? figure.relabelled(label)
                                : part instanceof ResultTable table ? table.relabelled(label) : part)
                        .toList());
    }

    /** Returns the page's figures, in order. */
    public List<Figure> figures() {
        return all(Figure.class);
    }

    /** Returns the page's tables, in order. */
    public List<ResultTable> tables() {
        return all(ResultTable.class);
    }

    /**
     * Returns the text of each figure as SVG and of each table as CSV, Markdown and LaTeX, under file names made from
     * their titles. They are the files that the page's links save.
     */
    public Map<String, String> files() {
        Map<String, String> files = new LinkedHashMap<>();
        Exports exports = new Exports();
        parts.forEach(part -> exports.of(part).forEach(file -> files.put(file.name(), file.text())));
        return Collections.unmodifiableMap(files);
    }

    /** Returns the HTML document, to be saved as UTF-8. */
    public String toHtml() {
        List<Map<String, Object>> blocks = new ArrayList<>();
        Exports exports = new Exports();
        int figures = 0;
        List<Map<String, Object>> contents = new ArrayList<>();
        List<Object> shown = withoutEmptySections();
        for (int i = 0; i < shown.size(); i++) {
            Object part = shown.get(i);
            List<Exports.File> files = exports.of(part);
            if (part instanceof Figure figure) {
                String svg = files.get(0).text() + figure.toSvg(NARROW);
                blocks.add(Map.of(
                        "figure",
                        Map.of("svg", svg, "number", ++figures, "name", figure.title(), "caption", figure.caption())));
            } else if (part instanceof ResultTable table) {
                blocks.add(Map.of("table", table.onPage(MOST_ROWS_SHOWN).toHtml()));
            } else if (part instanceof Text text) {
                Map<String, Object> block = Map.of(text.kind(), Map.of("text", text.text(), "id", "section-" + i));
                blocks.add(block);
                if (isHeading(text)) {
                    contents.add(block);
                }
            }
            blocks.add(Map.of("exports", files.stream().map(Page::link).toList()));
        }
        List<?> listed = contents.size() < FEWEST_LISTED ? List.of() : contents;
        try (Reader template = new InputStreamReader(
                Objects.requireNonNull(Page.class.getResourceAsStream("page.mustache")), StandardCharsets.UTF_8)) {
            return Mustache.compiler()
                    .withEscaper(Escape::markup)
                    .compile(template)
                    .execute(Map.of("title", title, "blocks", blocks, "contents", listed));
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

    private List<Object> withoutEmptySections() {
        return IntStream.range(0, parts.size())
                .filter(i -> !isHeading(parts.get(i)) || (i + 1 < parts.size() && !isHeading(parts.get(i + 1))))
                .mapToObj(parts::get)
                .toList();
    }

    private static boolean isHeading(Object part) {
        return part instanceof Text text && text.kind().equals("heading");
    }

    private static Map<String, String> link(Exports.File file) {
        String data = Base64.getEncoder().encodeToString(file.text().getBytes(StandardCharsets.UTF_8));
        return Map.of("format", file.format(), "file", file.name(), "type", file.type(), "data", data);
    }
}
