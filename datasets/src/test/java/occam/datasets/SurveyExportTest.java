package occam.datasets;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.HexFormat;
import occam.core.table.Column;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What survey tools and statistics packages hand their users. */
class SurveyExportTest {
    private static final String ANSWERS = "34,yes,7\n99,no,99\n51,yes,3\n";

    @Test
    void aQualtricsExportNeedsNoOption() {
        Read read = Read.of("""
        Q1,Q2,Q3
        Your age?,"Do you,
        or did you, smoke?",From 1 to 100: how happy?
        "{""ImportId"":""QID1""}","{""ImportId"":""QID2""}","{""ImportId"":""QID3"",""timeZone"":""Z""}"
        """ + ANSWERS);

        assertThat(read.text()).isEqualTo(Read.of("Q1,Q2,Q3\n" + ANSWERS).text());
        assertThat(read.warnings()).contains("2 rows of a survey's labels");
    }

    @Test
    void otherLabelsStopWithTheOptionThatReadsThem() {
        String export = "Spring wave\n\nage,smokes,happy\nAge in 2024,Smoker?,Happiness\nyears,,points\n" + ANSWERS;

        assertThat(Read.of(export).fault()).contains("line 4", "--label-rows 2");
        assertThat(Read.of(export, "label-rows", "2").text())
                .isEqualTo(Read.of("age,smokes,happy\n" + ANSWERS).text());
        assertThat(Read.of(export + "x,no,1\n", "label-rows", "2").fault()).contains("row 4 (line 9)");
        assertThat(Read.refusal(export, "label-rows", "20")).contains("20 rows of labels");
    }

    @Test
    void aSurveyMonkeyExportNeedsNoOption() {
        String answers = "101,yes,Tea,,\n102,no,,Milk,Juice\n103,yes,Tea,Milk,\n";
        Read read = Read.of("Respondent ID,Happy?,Drinks,,\n,Response,Tea,Milk,Juice\n" + answers);

        assertThat(read.text())
                .isEqualTo(Read.of("Respondent ID,Happy?,Drinks,Milk,Juice\n" + answers)
                        .text());
        assertThat(read.warnings()).contains("row of a survey's labels");
        assertThat(Read.of("Happy?,Why?\nResponse,Open-Ended Response\nyes,sun\nno,rain\n")
                        .column(0))
                .containsExactly("yes", "no");
    }

    @Test
    void aPatientsResponseIsData() {
        assertThat(Read.of("arm,outcome\nA,Response\nB,None\nA,Response\n").rows())
                .hasSize(3);
        assertThat(Read.of("age,outcome\n61,Response\n48,Stable\n70,Stable\n").rows())
                .hasSize(3);
    }

    @Test
    void aRowOfUnitsIsAFaultWhicheverColumnsAreRead() {
        String file = "ratio,dose,site\n-,mg,code\n0.5,12,a\n0.7,15,b\n";

        assertThat(Read.of(file).as(Column.Type.NUMBER).faults())
                .singleElement()
                .asString()
                .contains("line 2", "\"mg\"", "--label-rows 1");
        assertThat(Read.of(file, "label-rows", "0").as(Column.Type.NUMBER).text())
                .endsWith("_ / 0.5 / 0.7");
    }

    @Test
    void theEmptyCellsOfRepeatingFormsAreExplained() {
        String patients = "study_id,redcap_repeat_instrument,redcap_repeat_instance,age,bp\n1,,,61,\n2,,,48,\n";

        assertThat(Read.of(patients + "2,visit,1,,120\n").warnings()).contains("repeating form", "\"study_id\"");
        assertThat(Read.of(patients).warnings()).isEmpty();
    }

    @Test
    void aLabelNamesAColumnThatTheHeaderLeavesBlank() {
        assertThat(Read.of("age,Habits,\nResponse,Smoking,Sport\n" + ANSWERS, "label-rows", "1")
                        .table()
                        .names())
                .containsExactly("age", "Habits", "Sport");
    }

    @Test
    void missingCodesHoldForTheirColumnAloneAndForNewRows() {
        String file = "age,smokes,happy\n" + ANSWERS + "refused,refused,98\n";
        Read read = Read.of(file, "na-in", "AGE=99.0,refused,happy=98");

        assertThat(read.text()).isEqualTo("age|smokes|happy / 34|yes|7 / _|no|99 / 51|yes|3 / _|refused|_");
        assertThat(Read.of(Read.of("x,age\n99,99\n")
                                .table()
                                .withMissingAsIn(read.table().readOptions()))
                        .text())
                .isEqualTo("x|age / 99|_");
        assertThat(Read.refusal(file, "na-in", "aeg=99")).contains("Did you mean \"age\"");
        assertThat(Read.refusal(file, "na-in", "99")).contains("needs a column");
    }

    @ParameterizedTest
    @CsvSource({
        "3c73746174615f6474613e3c6865616465723e, export delimited",
        "720201000500, export delimited",
        "24464c3240282329205350535320, SPSS",
        "24464c3340282329205350535320, SPSS",
        "000000000000000000000000c2ea8160b31411cf, PROC EXPORT",
        "484541444552205245434f52442a2a2a2a2a2a2a4c494252415259, read_xpt",
        "580a0000000300040202, readRDS",
        "524458330a580a00000003, load(",
        "4152524f57310000, Feather"
    })
    void filesOfStatisticsPackagesGetAdviceThatFits(String start, String advice) {
        assertThat(Read.refusal(HexFormat.of().parseHex(start)))
                .contains(advice)
                .doesNotContain("encoding");
    }
}
