package occam.datasets;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Map;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import occam.core.table.Column;
import occam.core.table.Table;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The saved workbooks were written by openpyxl; the README beside them lists their cells. */
class WorkbookTest {
    private static final String ORDINARY = "http://schemas.openxmlformats.org/officeDocument/2006/relationships";
    private static final String SALES = "day|shop|open|price|share"
            + " / 2024-01-31|North, \"old\"|true|1.234|0.125"
            + " / 2024-02-01T13:30|South|false|1000000|_"
            + " / 1999-12-31|_|true|-0.1|0.5";

    private static byte[] workbook(String name) throws IOException {
        try (InputStream in = WorkbookTest.class.getResourceAsStream(name)) {
            return in.readAllBytes();
        }
    }

    @Test
    void readsTheFirstVisibleTableWhereverItStandsOnItsSheet(@TempDir Path folder) throws IOException {
        Read read = Read.of(Tables.read(Files.write(folder.resolve("sales.xlsx"), workbook("sales.xlsx"))));

        assertThat(read.text()).isEqualTo(SALES);
        assertThat(read.warnings())
                .contains("sheets \"Sales\", \"Typed\", \"Formulas\"", "--sheet", "found in sheet row 4");
        assertThat(read.withEmptyRows().column(3)).containsExactly("1.234", "1000000", "_", "-0.1");
        assertThat(read.as(Column.Type.VERBATIM).column(0)).startsWith("2024-01-31");
    }

    @Test
    void readsTheOtherDateSystem() throws IOException {
        assertThat(Read.of(workbook("sales-1904.xlsx")).text()).isEqualTo(SALES);
    }

    @Test
    void aSheetIsChosenByNameOrNumber() throws IOException {
        assertThat(Read.of(workbook("sales.xlsx"), "sheet", "sales").text()).isEqualTo(SALES);
        assertThat(Read.of(workbook("sales.xlsx"), "sheet", "3").text()).isEqualTo(SALES);
        assertThat(Read.refusal(workbook("sales.xlsx"), "sheet", "Sale")).contains("Did you mean \"Sales\"");
    }

    @Test
    void aDecimalCommaAppliesToTypedNumbersOnly() throws IOException {
        assertThat(Read.of(workbook("sales.xlsx"), "sheet", "Typed").fault())
                .contains("sheet row 2", "--decimal comma");
        assertThat(Read.of(workbook("sales.xlsx"), "sheet", "Typed", "decimal", "comma")
                        .text())
                .isEqualTo("x|y / 1.234|2.5 / 7|1234");
    }

    @Test
    void errorsAreFaultsAndUnsavedFormulasAreMissing() throws IOException {
        Read read = Read.of(workbook("sales.xlsx"), "sheet", "Formulas");

        assertThat(read.column(1)).containsExactly("_", "_", "5", "6");
        assertThat(read.fault()).contains("sheet row 3", "#DIV/0!");
        assertThat(read.warnings()).contains("cell B2");
    }

    @Test
    void otherFilesAreRefusedByName() throws IOException {
        byte[] whole = workbook("sales.xlsx");

        assertThat(Read.refusal(Arrays.copyOf(whole, whole.length / 2))).contains("damaged or cut short");
        assertThat(Read.refusal(zip(Map.of("data.csv", "x,y")))).contains("not an .xlsx workbook");
        assertThat(Read.refusal(new byte[] {(byte) 0xD0, (byte) 0xCF, 0x11, (byte) 0xE0, 0}))
                .contains(".xls workbook");
    }

    @Test
    void aWorkbookPastTheLimitsIsRefused() throws IOException {
        assertThat(Read.refusal(book("<row/>".repeat(44 << 18)))).contains("500 times its own size");
        assertThat(Read.refusal(book(row("<c/>".repeat(16_385))))).contains("limit of 16,384");
        assertThat(Read.refusal(book(row("<c r='ZZZZZZZZ1'/>")))).contains("limit of 16,384");
        assertThat(Read.refusal(book(row(text("a".repeat(7 << 20)))))).contains("cell longer than the limit");
        assertThat(Read.of(book(row(text("x"), "<c r='XFD1'/>") + row(number(1))))
                        .text())
                .isEqualTo("x / 1");
    }

    @Test
    void onlyACellsOwnFormatMakesItADate() throws IOException {
        String styles = """
                <numFmts><numFmt numFmtId='164' formatCode='yyyy-mm-dd'/><numFmt numFmtId='165' formatCode='0.0'/></numFmts>
                <cellStyleXfs><xf numFmtId='14'/></cellStyleXfs>
                <cellXfs><xf/><xf numFmtId='164'><alignment/></xf><xf numFmtId='165'/><xf numFmtId='14'/></cellXfs>
                <dxfs><dxf><numFmt numFmtId='164' formatCode='0%'/></dxf><dxf><numFmt numFmtId='165' formatCode='d-mmm'/></dxf>
                <dxf><numFmt numFmtId='14' formatCode='0%'/></dxf></dxfs>""";
        String rows = row(text("a"), text("b"), text("c"), text("d"))
                + row(
                        "<c s='0'><v>45292</v></c><c s='1'><v>45292</v></c><c s='2'><v>45292</v></c><c s='3'><v>45292</v></c>");

        assertThat(Read.of(book(ORDINARY, rows, "", styles, "")).text())
                .isEqualTo("a|b|c|d / 45292|2024-01-01|45292|2024-01-01");
    }

    private static Table formatted(String format, String rows) throws IOException {
        String styles = "<numFmts><numFmt numFmtId='164' formatCode='" + format
                + "'/></numFmts><cellXfs><xf/><xf numFmtId='164'/><xf numFmtId='10'/></cellXfs>";
        return Read.table(book(ORDINARY, row(text("x")) + rows, "", styles, ""));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
    0.0%                      | %
    "$"#,##0.00               | $
    _($* #,##0_);_($* (#,##0) | $
    #,##0.00\\ [$€-407]        | €
    0 [$CHF]                  | CHF
    0.0" kg"                  | kg
    [$-409]0.00               | ''
    #,##0_€                   | ''
    0"%"                      | ''
    0,"K"                     | ''
    """)
    void aColumnHasTheUnitThatMostOfItsNumbersAreShownIn(String format, String unit) throws IOException {
        Table table = formatted(format, row("<c s='1'><v>0.125</v></c>").repeat(2) + row(number(3)));

        assertThat(table.notations().get("x").unit()).isEqualTo(unit);
        assertThat(Read.of(table).column(0)).containsExactly("0.125", "0.125", "3");
    }

    @Test
    void aWorkbookAndTextReadEachOthersPercentagesAndCurrencies() throws IOException {
        Table percentages = formatted("0", row("<c s='2'><v>0.12</v></c>"));
        Table dollars = formatted("$0", row("<c s='1'><v>1200</v></c>"));
        Table percentText = Read.of("x\n12%\n").table();
        Table dollarText = Read.of("x\n\"$1,200.00\"\n").table();

        assertThat(asTrainedOn(percentages, percentText).text()).isEqualTo("x / 0.12");
        assertThat(asTrainedOn(percentText, percentages).text()).isEqualTo("x / 0.12");
        assertThat(asTrainedOn(dollars, dollarText).text()).isEqualTo("x / 1200");
        assertThat(asTrainedOn(dollarText, dollars).text()).isEqualTo("x / 1200");
        assertThat(asTrainedOn(Read.of("x\n5\n").table(), dollars).text()).isEqualTo("x / 1200");
        assertThat(asTrainedOn(Read.of("x\n€5\n").table(), dollars).fault()).contains("is in \"$\"", "\"€\"");
        assertThat(asTrainedOn(percentages, formatted("0", row(number(12)))).fault())
                .contains("lacks the \"%\"");
    }

    @Test
    void theMarkOfTrainingReadsTypedNumbersButNotStoredOnes() throws IOException {
        Table sheet = formatted(
                "0",
                row(text("2.500"))
                        + row("<c><v>2.500</v></c>")
                        + row("<c><v>1.5</v></c>").repeat(2));

        assertThat(asTrainedOn(Read.of("x;y\n1.234,5;1\n").table(), sheet).column(0))
                .containsExactly("2500", "2.5", "1.5", "1.5");
        assertThat(asTrainedOn(Read.of("x\n0.5\n").table(), sheet).column(0))
                .containsExactly("2.5", "2.5", "1.5", "1.5");
    }

    private static Read asTrainedOn(Table training, Table later) {
        return Read.of(later.withNotations(training.notations()));
    }

    @Test
    void aMergedCellHoldsForItsRowsButMakesNoRowOrColumn() throws IOException {
        String rows = row(text("Title"))
                + row(text("site"), text("y"), text("year"))
                + row()
                + row(text("A"), number(1), number(2020))
                + row("<c/>", number(2))
                + row(text("B"), number(3))
                + row("<c/>", number(4), number(2021))
                + row("<c/>", number(5));
        String merged = "<mergeCells>"
                + "A1:C1 A2:A3 B2:B3 C2:C3 A4:A5 A6:A7 C4:C6".replaceAll("\\S+", "<mergeCell ref='$0'/>")
                + "</mergeCells>";

        assertThat(Read.of(book(ORDINARY, rows, merged, "", "")).text())
                .isEqualTo("site|y|year / A|1|2020 / A|2|2020 / B|3|2020 / B|4|2021 / _|5|_");
    }

    @Test
    void formulasOfEveryKindGiveTheirSavedValues() throws IOException {
        Read read = Read.of(book(row(text("x"), text("y"))
                + row(number(1), "<c><f t='shared' ref='B2:B3' si='0'>'FY2024 Q1'!A2</f><v>7</v></c>")
                + row(number(2), "<c><f t='shared' si='0'/><v>8</v></c>")
                + row(number(3), "<c><f t='array' ref='B4'>SUM(A2:A4*2)</f><v>12</v></c>")
                + row(number(4), "<c t='str'><f>IF(1,\"\",1)</f><v></v></c>")));

        assertThat(read.text()).isEqualTo("x|y / 1|7 / 2|8 / 3|12 / 4|_");
        assertThat(read.warnings()).isEmpty();
    }

    /** The first two are what XlsxWriter writes, in its automatic and its manual mode. */
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
    fullCalcOnLoad="1"                | _ | cell A2
    calcMode="manual" calcOnSave="0"  | _ | cell A2
    calcId="191029"                   | 0 | ''
    """)
    void zerosThatAwaitACalculationAreMissing(String settings, String zero, String warning) throws IOException {
        String formula = "<c><f>D2-1</f><v>0</v></c>";
        String rows = row(text("never"), text("done"), text("array"), text("n"))
                + row(formula, formula, "<c><f t='array' ref='C2:C3'>D2:D3</f><v>0</v></c>", number(1))
                + row(number(0), "<c><f>D3-1</f><v>1</v></c>", number(0), number(2))
                + row(number(5), number(6), number(0), number(3));
        Read read = Read.of(book(ORDINARY, rows, "", "", "", "<calcPr " + settings + "/>"));

        assertThat(read.text()).isEqualTo("never|done|array|n / ?|0|?|1 / 0|1|?|2 / 5|6|0|3".replace("?", zero));
        assertThat(read.warnings()).contains(warning);
        assertThat(read.warnings().isEmpty()).isEqualTo(warning.isEmpty());
    }

    @Test
    void anErrorIsNoLevel() throws IOException {
        byte[] book = book(row(text("site"), text("y"))
                + row("<c t='e'><v>#REF!</v></c>", number(1))
                + row(text("#1"), number(2))
                + row("<c t='e'><v>#N/A</v></c>", number(3))
                + row(text("north"), number(4)));

        assertThat(Read.of(book).faults())
                .singleElement()
                .asString()
                .contains("\"site\"", "sheet row 2", "#REF!", "--na");
        assertThat(Read.of(book, "na", "#REF!").text()).isEqualTo("site|y / _|1 / #1|2 / _|3 / north|4");
        assertThat(Read.of(book, "not-na", "#REF!").column(0)).startsWith("#REF!");
        assertThat(Read.of("y,site\n1,a\n2,#WERT!\n3,#¿NOMBRE?\n4,Err:502\n5,#NULL!\n")
                        .faults())
                .hasSize(3);
    }

    @Test
    void aFallbackStandsForAlternateContent() throws IOException {
        String either = "<mc:AlternateContent xmlns:mc='http://schemas.openxmlformats.org/markup-compatibility/2006'>"
                + "<mc:Choice Requires='hs'>%s</mc:Choice><mc:Fallback>%s</mc:Fallback></mc:AlternateContent>";
        String nested = either.formatted("<xf/>", "<xf/>") + "<xf/>";
        String styles = "<cellXfs>" + either.formatted(nested, "<xf/>") + "<xf numFmtId='14'/></cellXfs>";
        String rows = row(text("day")) + either.formatted(row(number(1)), row("<c s='1'><v>45292</v></c>"));

        assertThat(Read.of(book(ORDINARY, rows, "", styles, "")).text()).isEqualTo("day / 2024-01-01");
    }

    /** The dates' numbers are those of openpyxl's to_excel. */
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
    yyyy-mm-dd          | -18260    | 1850-01-01
    yyyy-mm-dd h:mm     | -0.25     | 1899-12-29T18:00
    yyyy-mm-dd          | -328716   | 1000-01-01
    yyyy-mm-dd          | 1         | 1900-01-01
    [Magenta]yyyy-mm-dd | 45292     | 2024-01-01
    "[m] "mmm           | 45292     | 2024-01-01
    [Magenta]0.0        | 45292     | 45292
    [mm]                | 2.5       | 2.5
    [h]:mm              | 2.5       | 2.5
    """)
    void aDateIsOneInAnyCenturyAndColour(String format, String stored, String value) throws IOException {
        assertThat(Read.of(formatted(format, row("<c s='1'><v>" + stored + "</v></c>")))
                        .column(0))
                .containsExactly(value);
    }

    @Test
    void readsTheStrictFormatWithItsDates() throws IOException {
        String rows = row(text("day"), text("y"))
                + row("<c t='d'><v>2024-01-31T00:00:00</v></c>", number(1))
                + row("<c t='d'><v>2024-02-01T13:30:00.000</v></c>", number(2));

        assertThat(Read.of(book("http://purl.oclc.org/ooxml/officeDocument/relationships", rows, "", "", ""))
                        .text())
                .isEqualTo("day|y / 2024-01-31|1 / 2024-02-01T13:30|2");
    }

    @Test
    void textIsUnescapedAndJoinedWithoutItsPronunciation() throws IOException {
        String strings = "<si><r><t>To</t></r><r><rPr><b/></rPr><t>kyo_x0021_</t></r><rPh><t>toukyou</t></rPh></si>";
        Read read = Read.of(book(
                ORDINARY,
                row(text("dose_x000D_\n(mg)"), text("a_x005F_x000D_")) + row(number(1), "<c t='s'><v>0</v></c>"),
                "",
                "",
                strings));

        assertThat(read.text())
                .isEqualTo(Read.of("\"dose\r\n(mg)\",a_x000D_\n1,Tokyo!\n").text());
    }

    private static String row(String... cells) {
        return "<row>" + String.join("", cells) + "</row>";
    }

    private static String text(String text) {
        return "<c t='inlineStr'><is><t>" + text + "</t></is></c>";
    }

    private static String number(int value) {
        return "<c><v>" + value + "</v></c>";
    }

    private static byte[] book(String rows) throws IOException {
        return book(ORDINARY, rows, "", "", "");
    }

    private static byte[] book(String schema, String rows, String after, String styles, String strings)
            throws IOException {
        return book(schema, rows, after, styles, strings, "");
    }

    private static byte[] book(String schema, String rows, String after, String styles, String strings, String settings)
            throws IOException {
        String link = "<Relationship Id='%1$s' Type='" + schema + "/%1$s' Target='%2$s'/>";
        return zip(Map.of(
                "_rels/.rels",
                        "<Relationships>" + link.formatted("officeDocument", "xl/workbook.xml") + "</Relationships>",
                "xl/workbook.xml",
                        "<workbook xmlns:r='" + schema + "'><sheets><sheet name='S' r:id='worksheet'/></sheets>"
                                + settings + "</workbook>",
                "xl/_rels/workbook.xml.rels",
                        "<Relationships>" + link.formatted("worksheet", "/xl/sheet.xml")
                                + link.formatted("styles", "../xl/styles.xml")
                                + link.formatted("sharedStrings", "Strings.xml") + "</Relationships>",
                "xl/sheet.xml", "<worksheet><sheetData>" + rows + "</sheetData>" + after + "</worksheet>",
                "xl/styles.xml", "<styleSheet>" + styles + "</styleSheet>",
                "xl/strings.xml", "<sst>" + strings + "</sst>"));
    }

    private static byte[] zip(Map<String, String> parts) throws IOException {
        ByteArrayOutputStream packed = new ByteArrayOutputStream();
        try (ZipOutputStream zip = new ZipOutputStream(packed)) {
            for (Map.Entry<String, String> part : parts.entrySet()) {
                zip.putNextEntry(new ZipEntry(part.getKey()));
                zip.write(part.getValue().getBytes(StandardCharsets.UTF_8));
            }
        }
        return packed.toByteArray();
    }
}
