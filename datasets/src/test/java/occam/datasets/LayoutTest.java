package occam.datasets;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.SplittableRandom;
import occam.core.table.Column;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Separators, headers and the shape of rows. */
class LayoutTest {
    private static final String CLEAN = "x|kind|y / 1.5|a|10 / -2.25|b|20 / 3|a|30";

    @ParameterizedTest
    @ValueSource(
            strings = {
                "x,kind,y\n1.5,a,10\n-2.25,b,20\n3,a,30\n",
                "x,kind,y\r\n1.5,a,10\r\n-2.25,b,20\r\n3,a,30",
                "x,kind,y\r1.5,a,10\r-2.25,b,20\r3,a,30\r",
                "\uFEFF\"x\",\"kind\",\"y\"\n\"1.5\",\"a\",\"10\"\r\n\"-2.25\",\"b\",\"20\"\r\"3\",\"a\",\"30\"",
                "x;kind;y\n1,5;a;10\n-2,25;b;20\n3;a;30\n",
                "x,kind,y\n\"1,5\",a,10\n\"-2,25\",b,20\n3,a,30\n",
                "x\tkind\ty\n1,5\ta\t10\n-2,25\tb\t20\n3\ta\t30\n",
                "x|kind|y\n1.5|a|10\n-2.25|b|20\n3|a|30\n",
                "    x  kind   y\n  1.5     a  10 \n-2.25     b  20\n    3     a  30\n",
                "x kind y\n1,5 a 10\n-2,25 b 20\n3 a 30\n",
                "x , kind , y \n 1.5 , \"a\" , 10\n-2.25,\u00A0b\t, 20 \n3,a,30\n",
                "x,\tkind,\ty\n1.5,\ta,\t10\n-2.25,\tb,\t20\n3,\ta,\t30\n",
                "sep=:\nx:kind:y\n1.5:a:10\n-2.25:b:20\n3:a:30\n",
                "\n\nx,kind,y\n\n1.5,a,10\n   \n-2.25,b,20\n,,\n3,a,30\n,,\n\"\",\"\",\"\"\n\n\u001A",
                "x,kind,y,\n1.5,a,10,\n-2.25,b,20,\n3,a,30,\n",
                "x,kind,y\n1.5,a,10,\n-2.25,b,20,\n3,a,30,\n",
                "x,kind,y,\n1.5,a,10\n-2.25,b,20\n3,a,30\n",
                ",x,kind,y\n,1.5,a,10\n,-2.25,b,20\n,3,a,30\n",
                "# x,kind,y\n1.5,a,10\n-2.25,b,20\n3,a,30\n"
            })
    void readsTheSameTableWithNothingToSay(String file) {
        Read read = Read.of(file);

        assertThat(read.text()).isEqualTo(CLEAN);
        assertThat(read.warnings()).isEmpty();
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "Report\n",
                "Report,,\n,,\n",
                "Report, 2024\nby us, for you, again, today\n",
                "# Exported: 2024-01-31\n# Source: here, there, everywhere\n",
                "Exported,2024-01-31,\nRows,3,\n",
                "Details,,Values\n",
                "Source,the,office\n\n",
                "a; b; c; d\n"
            })
    void skipsWhatStandsAboveTheHeaderAndSaysSo(String title) {
        Read read = Read.of(title + "x,kind,y\n1.5,a,10\n-2.25,b,20\n3,a,30\n");

        assertThat(read.text()).isEqualTo(CLEAN);
        assertThat(read.warnings()).contains("found in line " + (title.lines().count() + 1));
    }

    @Test
    void commasInATitleDoNotHideSemicolons() {
        assertThat(Read.of("Sales, north\nJanuary, final\nx;y\n1,5;2\n2,5;3\n").text())
                .isEqualTo("x|y / 1.5|2 / 2.5|3");
        assertThat(Read.of("x, kg;y, m\n1,5;2,5\n").text()).isEqualTo("x, kg|y, m / 1.5|2.5");
        assertThat(Read.of("y,tags\n1,a;b\n2,c;d\n").text()).isEqualTo("y|tags / 1|a;b / 2|c;d");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                ",x,kind,y\n7,1.5,a,10\n0,-2.25,b,20\n4,3,a,30\n",
                ",Unnamed: 0,x,kind,y\n0,7,1.5,a,10\n1,0,-2.25,b,20\n2,4,3,a,30\n",
                "\"\",\"x\",\"kind\",\"y\"\n\"Fiat\",1.5,\"a\",10\n\"Ford\",-2.25,\"b\",20\n\"Audi\",3,\"a\",30\n",
                "\"x\" \"kind\" \"y\"\n\"1\" 1.5 \"a\" 10\n\"5\" -2.25 \"b\" 20\n\"9\" 3 \"a\" 30\n",
                "x\tkind\ty\n1\t1.5\ta\t10\n2\t-2.25\tb\t20\n3\t3\ta\t30\n"
            })
    void leavesOutTheIndexOfRAndPandas(String file) {
        Read read = Read.of(file);

        assertThat(read.text()).isEqualTo(CLEAN);
        assertThat(read.warnings()).contains("row index");
    }

    @Test
    void keepsANamelessColumnThatIsNoIndex() {
        assertThat(Read.of(",y\n2024-01-01,1\n2024-01-02,2\n").text())
                .isEqualTo("column_1|y / 2024-01-01|1 / 2024-01-02|2");
        assertThat(Read.of(",y\n0.5,1\n0.7,2\n").text()).isEqualTo("column_1|y / 0.5|1 / 0.7|2");
        assertThat(Read.of("x,,y\n1,2,3\n4,5,7\n").text()).isEqualTo("x|column_2|y / 1|2|3 / 4|5|7");
    }

    @Test
    void leavesOutNotesBesideTheTable() {
        Read read = Read.of("x,y,\n1,2,\n3,4,check this\n5,7,\n");

        assertThat(read.text()).isEqualTo("x|y / 1|2 / 3|4 / 5|7");
        assertThat(read.warnings()).contains("column_3");
    }

    @Test
    void repeatedNamesGetNumbersThatNoOtherColumnHas() {
        Read read = Read.of("x,x,x_2,x,\"body\nmass\"\n1,2,3,4,6\n");

        assertThat(read.table().names()).containsExactly("x", "x_3", "x_2", "x_4", "body mass");
        assertThat(read.warnings()).contains("repeats", "\"x_3\", \"x_4\"");
    }

    @Test
    void aFileWithoutNamesNeedsAnOption() {
        String file = "5.1,3.5,a\n4.9,3,b\n";

        assertThat(Read.refusal(file)).contains("line 1", "--header no");
        assertThat(Read.of(file, "header", "no").text()).isEqualTo("column_1|column_2|column_3 / 5.1|3.5|a / 4.9|3|b");
        assertThat(Read.of(file, "header", "yes").text()).isEqualTo("5.1|3.5|a / 4.9|3|b");
    }

    @ParameterizedTest
    @ValueSource(strings = {"y,900.5,902.1", "0,1,2", "0,1,target", "2019,2020,2021"})
    void namesMayBeNumbers(String header) {
        assertThat(Read.of(header + "\n5,3,8\n4,3,1\n").text())
                .isEqualTo(header.replace(',', '|') + " / 5|3|8 / 4|3|1");
    }

    @Test
    void skipNamesTheHeaderLine() {
        assertThat(Read.of("\"Draft\nall,measures\nx,y\n1,2\n", "skip", "2").text())
                .isEqualTo("x|y / 1|2");
        assertThat(Read.refusal("x,y\n1,2\n", "skip", "5")).contains("empty below line 2");
    }

    @Test
    void readsOneColumnOrOneRow() {
        assertThat(Read.of("x\n1,5\n2,5\n").text()).isEqualTo("x / 1.5 / 2.5");
        assertThat(Read.of("body mass\n12\n").text()).isEqualTo("body mass / 12");
        assertThat(Read.of("class\nGroup 1\nGroup 2\n").text()).isEqualTo("class / Group 1 / Group 2");
        assertThat(Read.of("at\n2024-01-31 10:00\n").text()).isEqualTo("at / 2024-01-31T10:00");
        assertThat(Read.of("a,b\nx;y,z\n").text()).isEqualTo("a|b / x;y|z");
        assertThat(Read.of("a,b\nNA,oops\n").text()).isEqualTo("a|b / _|oops");
        assertThat(Read.of("a;b").text()).isEqualTo("a|b");
    }

    @Test
    void emptyRowsCanBeKept() {
        assertThat(Read.of("a,b\n,\n1,2\n\n,\n\n").withEmptyRows().text()).isEqualTo("a|b / _|_ / 1|2 / _|_");
        assertThat(Read.of("a\n\n1\n\"\"\n\n").withEmptyRows().text()).isEqualTo("a / _ / 1 / _ / _");
    }

    @Test
    void aRaggedRowIsAFaultThatKeepsItsPlace() {
        Read read = Read.of("a,b,c\n1,2,3\n\n4,5\n1,234,5,6\n1,234,5,\n7,8,9\n1,1,1\n2,2,2\n");

        assertThat(read.column(0)).containsExactly("1", "_", "_", "_", "7", "1", "2");
        assertThat(read.faults()).hasSize(3);
        assertThat(read.faults().get(0)).contains("row 2 (line 4)", "2 cells but the header has 3", "--short-rows pad");
        assertThat(read.faults().get(1)).contains("row 3 (line 5)", "4 cells");
        assertThat(Read.of("a,b,c\n1,2,3\n4,5\n6\n", "short-rows", "pad").text())
                .isEqualTo("a|b|c / 1|2|3 / 4|5|_ / 6|_|_");
    }

    @Test
    void unquotedDecimalCommasAreNotTakenForRowNames() {
        assertThat(Read.of("x,y\n3,5,10\n4,25,20\n").fault()).contains("3 cells but the header has 2");
    }

    @Test
    void totalsAndUnitsAreFaults() {
        assertThat(Read.of("shop,y\na,1\nb,2\nTotal,3\n,\n").fault()).contains("line 4", "totals");
        assertThat(Read.of("sex,y\nTotal,3\nf,2\nm,1\nTotal,5\n").faults()).isEmpty();
        assertThat(Read.of("x,y\nkg,m\n1,2\n3,4\n").fault()).contains("\"kg\" is not a number", "one header row");
    }

    @Test
    void quotesHoldSeparatorsLineEndsAndQuotes() {
        Read read = Read.of("note,y\n\"a, \"\"b\"\"\r\nc\",1\n5\" pipe,2\n\"5\" pipe,3\n  padded ,x\n");

        assertThat(read.as(Column.Type.VERBATIM).column(0))
                .containsExactly("a, \"b\"\r\nc", "5\" pipe", "\"5\" pipe", "  padded ");
        assertThat(read.fault()).contains("row 4 (line 6)");
    }

    @Test
    void aStrayQuoteSwallowsNoRows() {
        assertThat(Read.refusal("a,y\nu,1\n\"v,2\nw,3\n")).contains("line 3", "never closed");
        assertThat(Read.refusal("a,y\nu,1\n\"v,2\nw,3\n\"x,4\n")).contains("line 3", "never closed");
    }

    @ParameterizedTest
    @ValueSource(strings = {"", "\uFEFF", "\n \n", ",,\n,,\n"})
    void anEmptyFileIsRefused(String file) {
        assertThat(Read.refusal(file)).contains("data.csv is empty");
    }

    @Test
    void aStrayWordBelowAnEmptyRowIsNoHeader() {
        Read read = Read.of("ref,area,side\na,80,north\nb,NA,north\n,,\nd,big,north\ne,70,north\nf,80,north\n");
        assertThat(read.column(0)).containsExactly("a", "b", "d", "e", "f");
        assertThat(read.fault()).contains("\"big\" is not a number");
        assertThat(Read.of("ref,area\na,80\n\nd,big\ne,70\nf,80\n").fault()).contains("\"big\"", "--skip 3");
    }

    @Test
    void joinedFilesAreRecognised() {
        assertThat(Read.of("x,y\n1,2\n3,4\nx,y\n5,7\n").fault()).contains("line 4", "repeats the header");
    }

    @ParameterizedTest
    @ValueSource(strings = {";21,5;150\n", "All;21,5;150\n", ";;150\n", "\n;21,5;150\n;3,58;25\n", "All;3,58;150\n"})
    void sumsAreFaultsWhateverTheirLabel(String footer) {
        assertThat(Read.of("shop;x;y\na;1,5;20\nb;2;30\nc;3;10\nd;4;40\ne;5;25\nf;6;25\n" + footer)
                        .faults())
                .singleElement()
                .asString()
                .contains("row 7", "totals");
    }

    @Test
    void randomRowsAreNotTakenForSums() {
        SplittableRandom random = new SplittableRandom(3);
        for (int trial = 0; trial < 2000; trial++) {
            StringBuilder file = new StringBuilder("dummy,count,y\n");
            for (int row = random.nextInt(3, 12); row > 0; row--) {
                file.append(random.nextInt(2) + "," + random.nextInt(-3, 4) + "," + Math.exp(2 * random.nextGaussian())
                        + "\n");
            }
            assertThat(Read.of(file.toString()).faults()).as("%s", file).isEmpty();
        }
    }

    @Test
    void aLongPreambleDoesNotHideTheTable() {
        String table = "x,kind,y\n1.5,a,10\n-2.25,b,20\n3,a,30\n";
        assertThat(Read.of("\r\n".repeat(300) + table).text()).isEqualTo(CLEAN);
        assertThat(Read.of("# a remark, or two\n".repeat(300) + table).text()).isEqualTo(CLEAN);
        assertThat(Read.of("#rgb,y\n" + "#ffa,1\n".repeat(300)).rows()).hasSize(300);
    }

    @Test
    void aLevelOfAnIndexIsLeftOutEvenAfterOneOfDates() {
        Read read = Read.of(",,x,y\n2024-01-01,0,1.5,2\n2024-01-01,1,2.5,3\n");

        assertThat(read.table().names()).containsExactly("column_1", "x", "y");
        assertThat(read.warnings()).contains("row index");
    }
}
