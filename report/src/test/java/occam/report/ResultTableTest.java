package occam.report;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import occam.core.probability.Interval;
import occam.report.format.Escape;
import occam.report.format.Terminal;
import org.junit.jupiter.api.Test;

class ResultTableTest {
    private record Row(String name, double p, double mean) {}

    private static final ResultTable TABLE = ResultTable.of(
                    "Top 5%",
                    List.of(
                            new Row("a_b & 5%", 0.5, -12.25),
                            new Row("=1+1", 1, 1.5e-7),
                            new Row("<script>", 0.1, 300)))
            .text("Name", Row::name)
            .probability("p", Row::p)
            .bar(Row::p)
            .number("α", Row::mean)
            .note("A note.")
            .build();

    @Test
    void textLinesUpDecimalPoints() {
        assertThat(TABLE.toText()).isEqualTo("""
                Top 5%
                  Name           p                       α
                  ────────  ──────              ──────────
                  a_b & 5%   0.500  █████       -12.25
                  =1+1      >0.999  ██████████    1.500e-7
                  <script>   0.100  █           300.0
                A note.
                """);
    }

    @Test
    void markdownEscapesMarks() {
        assertThat(TABLE.toMarkdown())
                .contains("| --- | ---: | ---: |\n| a\\_b \\& 5% | 0.500 | -12.25 |", "\\<script\\>");
        assertThat(Escape.markdown("a|b\nc")).isEqualTo("a\\|b c");
    }

    @Test
    void latexEscapesSpecialsAndSetsNumbers() {
        assertThat(TABLE.toLatex())
                .contains(
                        "\\caption{Top 5\\%}",
                        "{lrr}",
                        "Name & p & $\\alpha$ \\\\",
                        "a\\_b \\& 5\\% & 0.500 & $-$12.25 \\\\",
                        "$>$0.999 & 1.500${}\\times10^{-7}$ \\\\");
        assertThat(Escape.latex("[\\input{x}--|")).isEqualTo("{[}\\textbackslash{}input\\{x\\}-{}-$|$");
    }

    @Test
    void htmlHoldsNoMarkupFromCells() {
        assertThat(TABLE.toHtml())
                .contains("<td>&lt;script&gt;</td>", "a_b &amp; 5%")
                .doesNotContain("<script>", "█");
    }

    @Test
    void csvHasFullPrecisionAndNoFormulas() {
        assertThat(TABLE.toCsv()).isEqualTo("Name,p,α\na_b & 5%,0.5,-12.25\n'=1+1,1,1.5E-7\n<script>,0.1,300\n");
        assertThat(Escape.csv("\t@SUM(A1,\"x\")")).isEqualTo("\"' @SUM(A1,\"\"x\"\")\"");
        assertThat(Escape.csv("a;=1")).isEqualTo("\"a;=1\"");
        assertThat(Escape.csv("-1+1")).isEqualTo("'-1+1");
    }

    @Test
    void controlCharactersAreSpelledOut() {
        assertThat(Escape.terminal((char) 27 + "[2J" + (char) 0x202E + "ё😀")).isEqualTo("<U+001B>[2J<U+202E>ё😀");
    }

    @Test
    void wideCharactersFillTwoColumnsAndLongTextWraps() {
        assertThat(Terminal.width("体重 kg")).isEqualTo(7);
        assertThat(Terminal.wrap("one two three unbreakable x", 7))
                .containsExactly("one two", "three", "unbreakable", "x");
    }

    @Test
    void anIntervalHasTwoExactColumnsInCsv() {
        ResultTable table = ResultTable.ofRows("", 1)
                .interval("95%", i -> new Interval(-1e-9, 1 / 3.0))
                .build();
        assertThat(table.toCsv()).isEqualTo("95% lower,95% upper\n-1.0E-9,0.3333333333333333\n");
        assertThat(table.toHtml()).contains("[−1.000×10<sup>−9</sup>, 0.3333]");
    }

    @Test
    void aLongTableBreaksAcrossPagesInLatex() {
        assertThat(ResultTable.ofRows("Many rows", 46)
                        .count("i", i -> i)
                        .build()
                        .toLatex())
                .containsSubsequence("\\begin{longtable}{r}", "\\label{tab:many-rows}", "\\endhead", "45 \\\\")
                .doesNotContain("tabular");
    }
}
