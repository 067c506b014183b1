package occam.report;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.charset.StandardCharsets;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import occam.report.plot.Axis;
import occam.report.plot.Figure;
import occam.report.plot.Plot;
import org.junit.jupiter.api.Test;

class PageTest {
    private static final String HOSTILE = "<script>{{title}}\"";

    private static String exported(String html, String file) {
        Matcher link = Pattern.compile("download=\"" + file + "\" href=\"data:[^,]*,([^\"]*)\"")
                .matcher(html);
        assertThat(link.find()).as(file).isTrue();
        return new String(Base64.getDecoder().decode(link.group(1)), StandardCharsets.UTF_8);
    }

    @Test
    void textStaysTextAndNothingIsFetched() {
        String html = Page.titled(HOSTILE)
                .heading(HOSTILE)
                .paragraph(HOSTILE)
                .warnings(List.of(HOSTILE))
                .withFigures(List.of(Figure.of(HOSTILE, HOSTILE, Plot.of(Axis.linear(HOSTILE), Axis.bare("")))))
                .withTables(List.of(ResultTable.ofRows(HOSTILE, 1)
                        .text(HOSTILE, row -> HOSTILE)
                        .note(HOSTILE)
                        .build()))
                .toHtml();
        assertThat(html).doesNotContain("<script", "src=", "href=\"http", "url(");
        // The title twice, heading, paragraph and warning; four times each in the figure and the table, and
        // twice in the figure's narrow copy.
        assertThat(html.split(Pattern.quote("&lt;script&gt;{{title}}&quot;"), -1))
                .hasSize(1 + 5 + 4 + 4 + 2);
        assertThat(html).containsPattern("(?s)<svg [^>]*width=\"680\".*<svg [^>]*width=\"440\"");
    }

    @Test
    void filesHaveSafeAndDistinctNames() {
        ResultTable table =
                ResultTable.ofRows("../доход", 1).text("имя", i -> "=1+1").build();
        Map<String, String> files =
                Page.titled("").withTables(List.of(table, table)).files();
        assertThat(files)
                .containsOnlyKeys(
                        "result.csv", "result.md", "result.tex", "result-2.csv", "result-2.md", "result-2.tex");
        assertThat(files.get("result.csv")).isEqualTo(Character.toString(0xFEFF) + "имя\n'=1+1\n");
    }

    @Test
    void emptySectionsAreLeftOutAndTheOthersAreListed() {
        Page page = Page.titled("").heading("Empty");
        for (String name : List.of("One", "Two", "Three")) {
            page = page.heading(name).paragraph("text");
        }
        assertThat(page.heading("Last").toHtml())
                .doesNotContain("Empty", "Last")
                .containsPattern("(?s)<a href=\"#([\\w-]+)\">Two</a>.*<h2 id=\"\\1\">Two</h2>");
    }

    @Test
    void exportsHoldEveryRowEvenWhenThePageDoesNot() {
        ResultTable table =
                ResultTable.ofRows("Long table", 2000).count("i", i -> i).build();
        Figure figure = Figure.of("A figure", "", Plot.of(Axis.linear("доход"), Axis.bare("")));
        String html = Page.titled("")
                .withFigures(List.of(figure))
                .withTables(List.of(table))
                .toHtml();
        assertThat(html).contains("The first 200 of 2,000 rows").doesNotContain(">200<");
        assertThat(exported(html, "a-figure.svg")).isEqualTo(figure.toSvg());
        assertThat(exported(html, "long-table.csv")).isEqualTo(table.toCsv()).hasLineCount(2001);
        assertThat(exported(html, "long-table.md")).isEqualTo(table.toMarkdown());
        assertThat(exported(html, "long-table.tex")).isEqualTo(table.toLatex());
    }
}
