package occam.datasets;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import occam.core.table.Column;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The workbooks were written by openpyxl; the README beside them lists their cells. */
class WorkbookTest {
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
        assertThat(Read.refusal(zip("data.csv", "x,y", 1))).contains("not an .xlsx workbook");
        assertThat(Read.refusal(new byte[] {(byte) 0xD0, (byte) 0xCF, 0x11, (byte) 0xE0, 0}))
                .contains(".xls workbook");
    }

    @Test
    void aWorkbookPastTheLimitsIsRefusedBeforeItIsLoaded() throws IOException {
        assertThat(Read.refusal(zip("xl/worksheets/sheet1.xml", "<row/>".repeat(1 << 18), 44)))
                .contains("500 times its own size");
        assertThat(Read.refusal(zip("xl/worksheets/sheet1.xml", "<c/>", 16_385)))
                .contains("limit of 16,384");
        assertThat(Read.refusal(zip("xl/worksheets/sheet1.xml", "<c r=\"ZZZZZZ1\"/>", 1)))
                .contains("limit of 16,384");
        assertThat(Read.refusal(zip("xl/worksheets/sheet1.xml", "<row><c r=\"XFD1\"/></row>", 16_385)))
                .doesNotContain("limit");
        assertThat(Read.refusal(zip("xl/sharedStrings.xml", "a".repeat(1 << 20), 7)))
                .contains("cell longer than the limit");
    }

    private static byte[] zip(String part, String text, int times) throws IOException {
        ByteArrayOutputStream packed = new ByteArrayOutputStream();
        try (ZipOutputStream zip = new ZipOutputStream(packed)) {
            zip.putNextEntry(new ZipEntry(part));
            for (int i = 0; i < times; i++) {
                zip.write(text.getBytes(StandardCharsets.UTF_8));
            }
        }
        return packed.toByteArray();
    }
}
