package occam.datasets;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import occam.core.table.Column;
import occam.core.table.Table;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Numbers, dates, labels and missing values. */
class CellsTest {
    /** Reads cells as the first column of a tab-separated file. */
    private static Read column(String cells, String... options) {
        return Read.of("x\ty\n" + cells.replace("|", "\t1\n") + "\t1\n", options);
    }

    private static String values(String cells, String... options) {
        Read read = column(cells, options);
        assertThat(read.faults()).isEmpty();
        return String.join("|", read.column(0));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '>', quoteCharacter = '`', textBlock = """
            +1|-.5|5.|1E+03|2e-2|007    > 1|-0.5|5|1000|0.02|7
            1,234.5|1,234|12,345,678    > 1234.5|1234|12345678
            1.234,5|1.234|12.345.678    > 1234.5|1234|12345678
            1 234,5|1\u00A0234|1\u202F000,25 > 1234.5|1234|1000.25
            1'234.5|1’234|12,34,567.5   > 1234.5|1234|1234567.5
            0,125|1,234|1,5E+03         > 0.125|1.234|1500
            1.234|2.345                 > 1.234|2.345
            −1.5|(2.5)|3.5-|１２.５      > -1.5|-2.5|-3.5|12.5
            $1,200.50|-$3|($4)|$(5)|0   > 1200.5|-3|-4|-5|0
            1,5 €|2 €                   > 1.5|2
            12%|7.1 %                   > 0.12|0.071
            12 kg|13.5 kg               > 12|13.5
            1|NA|n/a|NaN|null|None|-|.|#N/A|?| > 1|_|_|_|_|_|_|_|_|_|_
            """)
    void readsNumbers(String cells, String expected) {
        assertThat(values(cells)).isEqualTo(expected);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "1d", "2f", "0x1p3", "about 5", "<0.01", "1e", "1-2", "1,23,4", "#DIV/0!", "none", "5 kg", "10²", "--1"
            })
    void aStrayAmongTooFewNumbersToJudgeIsAFault(String word) {
        Read read = column("1.5|2|" + word + "|4");

        assertThat(read.type(0)).isEqualTo(Column.Type.NUMBER);
        assertThat(read.column(0)).containsExactly("1.5", "2", "_", "4");
        assertThat(read.fault()).startsWith("Column \"x\", data row 3 (line 4): \"" + word + "\" is not a number.");
    }

    @ParameterizedTest
    @ValueSource(strings = {"inf", "-Infinity", "1e999"})
    void infinityIsAFault(String word) {
        assertThat(column("1|2|" + word).fault()).contains("not a finite number");
    }

    @Test
    void measurementsOutnumberedByOneWordStayNumbers() {
        String numbers = IntStream.range(0, 12).mapToObj(i -> i + ".5").collect(Collectors.joining("|"));

        assertThat(values("unknown|".repeat(50) + numbers)).isEqualTo("_|".repeat(50) + numbers);
        assertThat(column("a|b|c|1|d").type(0)).isEqualTo(Column.Type.LABEL);
    }

    @Test
    void anAmbiguousNumberNeedsEvidenceOrAnOption() {
        assertThat(column("1,234|5").fault()).contains("could be 1234 or 1.234", "--decimal");
        assertThat(values("1,234|5", "decimal", "point")).isEqualTo("1234|5");
        assertThat(values("1,234|5", "decimal", "comma")).isEqualTo("1.234|5");
        assertThat(column("1.200|980").fault()).contains("could be 1.2 or 1200");
        assertThat(values("1.200|980|0.5")).isEqualTo("1.2|980|0.5");
        assertThat(Read.of("x;y\n1.234;2\n").fault()).contains("could be 1.234 or 1234");
        assertThat(Read.of("x;y\n1.234;2,5\n").text()).isEqualTo("x|y / 1234|2.5");
        assertThat(Read.of("x,y\n\"1,234\",2.5\n").text()).isEqualTo("x|y / 1234|2.5");
    }

    @Test
    void oneOddCellDoesNotChangeTheDecimalMark() {
        assertThat(column("1.5|2.5|3,5").fault()).contains("\"3,5\" needs a decimal comma");
        assertThat(Read.of("x,y\n\"1,234\",2.5\n\"12,34\",3.5\n").fault()).contains("could be 1234 or 1.234");
        assertThat(Read.of("x,y\n1.234,\"1,2\"\n").fault()).contains("could be 1.234 or 1234");
        assertThat(Read.of("x,y\n1.5,\"1,2\"\n").warnings()).contains("decimal commas", "\"y\"");
    }

    @Test
    void unitsAreNeverMixed() {
        assertThat(column("12%|13%|0.14").fault()).contains("lacks the unit \"%\"");
        assertThat(column("500 g|1.2 kg|700 g").warnings()).contains("different units");
        assertThat(column("12 kg|13 kg").warnings()).contains("without the unit");
    }

    @Test
    void labelsLoseOnlyWhatCannotBeSeen() {
        assertThat(values(" a |TRUE|False|e\u0301|New\u00A0York|b\0|None|-|Na|NA|"))
                .isEqualTo("a|true|false|é|New York|b|None|-|Na|_|_");
    }

    @Test
    void missingValuesCanBeAddedAndTakenAway() {
        assertThat(values("1|-999|-999.0|unknown", "na", "-999,unknown")).isEqualTo("1|_|_|_");
        assertThat(values("DE|NA|N/A", "not-na", "NA")).isEqualTo("DE|NA|_");
    }

    @Test
    void anyColumnCanBeReadAsAnyType() {
        assertThat(column("007|1.50").as(Column.Type.LABEL).column(0)).containsExactly("007", "1.50");
        assertThat(column("a|b|2,5").as(Column.Type.NUMBER).faults()).hasSizeGreaterThanOrEqualTo(2);
        assertThat(column(" NA |").as(Column.Type.VERBATIM).column(0)).containsExactly(" NA ", "");
        assertThat(column("20240131").as(Column.Type.DATE).column(0)).containsExactly("2024-01-31");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "2024-01-31",
                "2024/1/31",
                "2024.01.31",
                "31/01/2024",
                "1/31/2024",
                "1/31/24",
                "31.01.24",
                "31. 1. 2024",
                "31-01-2024",
                "31 Jan 2024",
                "31-JAN-24",
                "31JAN2024",
                "January 31st, 2024",
                "Wed, 31 Jan 2024",
                "2024-Jan-31",
                "2024年1月31日",
                "2024-01-31T00:00:00Z",
                "2024-01-31 00:00:00.000",
                "1/31/2024 12:00 AM",
                "2024-01-31T05:30:00+05:30",
                "2024-01-30 19:00:00-0500",
                "2024-01-31 00:00:00 UTC"
            })
    void readsDates(String date) {
        assertThat(column(date).type(0)).isEqualTo(Column.Type.DATE);
        assertThat(values(date)).isEqualTo("2024-01-31");
    }

    @ParameterizedTest
    @ValueSource(strings = {"2024-04", "04/2024", "Apr 2024", "2024M04", "2024Q2", "Q2 2024", "2024 APR", "2024-W14"})
    void aPeriodIsItsFirstDay(String period) {
        assertThat(values(period)).isEqualTo("2024-04-01");
    }

    @Test
    void anAmbiguousDateNeedsEvidenceOrAnOption() {
        assertThat(column("01/01/2024|01/02/2024").fault())
                .contains("row 2", "--dates day-first or --dates month-first");
        assertThat(values("01/02/2024|13/02/2024")).isEqualTo("2024-02-01|2024-02-13");
        assertThat(values("01/02/2024|02/13/2024 1:05 pm")).isEqualTo("2024-01-02|2024-02-13T13:05");
        assertThat(values("01/02/2024", "dates", "month-first")).isEqualTo("2024-01-02");
        assertThat(values("01.02.2024")).isEqualTo("2024-02-01");
        assertThat(column("24-01-31").fault()).contains("--dates day-first or --dates year-first");
        assertThat(values("24/01/31", "dates", "year-first")).isEqualTo("2024-01-31");
    }

    @Test
    void aBadDateIsAFault() {
        assertThat(column("2024-01-31|2024-02-01|2024-02-30").fault()).contains("\"2024-02-30\" is not a date");
        assertThat(column("13/01/2024|14/01/2024|01/15/2024").fault()).contains("not a day-first date");
        assertThat(column("1.2.10|1.3.11").type(0)).isEqualTo(Column.Type.LABEL);
    }

    @Test
    void newRowsInheritTheTrainingFilesMissingValuesAlone() {
        Map<String, String> training =
                column("1", "na", "-999,unknown", "separator", "tab").table().readOptions();
        assertThat(training).isEqualTo(Map.of("separator", "tab", "na", "-999,unknown"));

        String file = "x,y\n-999,unknown\n,\n2,unknown\n";
        Table inheriting = Read.of(file).table().withEmptyRows().withMissingAsIn(training);
        assertThat(Read.of(inheriting).text()).isEqualTo("x|y / _|_ / _|_ / 2|_");
        assertThat(Read.of(Read.of(file, "na", "2").table().withMissingAsIn(training))
                        .column(0))
                .containsExactly("-999", "_");
    }
}
