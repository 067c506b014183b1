package occam.core.cells;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.LocalDate;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Objects;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class DateStyleTest {
    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "1972Q3;1980Q1|1975Q4|YEAR_FIRST",
                "Q3 1972;Q1 1980|Q4 1975|YEAR_FIRST",
                "1972-07;1980-11|1975-10|YEAR_FIRST",
                "1972M07;1980M11|1975M10|YEAR_FIRST",
                "May 1972;Nov 1980|Oct 1975|YEAR_FIRST",
                "May 1972;November 1980|October 1975|YEAR_FIRST",
                "01/01/1972;25/03/1980|01/10/1975|DAY_FIRST",
                "11/11/72;3/25/80|10/1/75|MONTH_FIRST",
                "19720701;19801125|19751001|YEAR_FIRST",
                "2020-W01;2020-W53|1975-W40|YEAR_FIRST",
                "1972Q3;1980-11|1975-10-01|YEAR_FIRST",
                "1972-07-01 09:30;1980-11-25 10:00|1975-10-01|YEAR_FIRST"
            })
    void writesAnotherDayAsTheCellsWereWritten(String cells, String expected, Notation.Order order) {
        Map<String, Double> days = new LinkedHashMap<>();
        for (String cell : cells.split(";", -1)) {
            days.put(cell, Objects.requireNonNull(DateText.parse(cell)).days(order));
        }
        assertThat(DateStyle.of(days).write((double) LocalDate.of(1975, 10, 1).toEpochDay()))
                .isEqualTo(expected);
    }
}
