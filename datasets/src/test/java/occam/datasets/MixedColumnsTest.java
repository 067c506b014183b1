package occam.datasets;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.LocalDate;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import occam.core.table.Column;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Columns in which some cells are of another kind than the rest. */
class MixedColumnsTest {
    private static final int ROWS = 60;

    private static String file(IntFunction<String> cell) {
        return IntStream.range(0, ROWS)
                .mapToObj(i -> cell.apply(i) + "\t" + i % 7 + "\n")
                .collect(Collectors.joining("", "x\ty\n", ""));
    }

    private static Read column(IntFunction<String> cell) {
        return Read.of(file(cell));
    }

    @ParameterizedTest
    @ValueSource(strings = {"3+", "7p", "none", "3 plus", ">2"})
    void fewValuesAreACategory(String stray) {
        for (int every : new int[] {4, ROWS}) {
            Read read = column(i -> i % every == 0 ? stray : "" + i % 3);

            assertThat(read.faults()).isEmpty();
            assertThat(read.type(0)).isEqualTo(Column.Type.LABEL);
            assertThat(read.column(0)).startsWith(stray, "1", "2", "0");
            assertThat(read.warnings()).contains("Read as categories", "\"x\" has \"" + stray + "\"");
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"136A", "2.O", "<0.01", "about 5", "5 kg", "1.2.3", "2024-03-01"})
    void aStrayAmongManyNumbersIsAGap(String stray) {
        for (int row : new int[] {0, 30, ROWS - 1}) {
            Read read = column(i -> i == row ? stray : i + ".5");

            assertThat(read.faults()).isEmpty();
            assertThat(read.column(0))
                    .isEqualTo(IntStream.range(0, ROWS)
                            .mapToObj(i -> i == row ? "_" : i + ".5")
                            .toList());
            assertThat(read.warnings()).contains("missing", "\"x\" has \"" + stray + "\" in data row " + (row + 1));
        }
    }

    @Test
    void bareYearsAndWordsAmongDatesAreGaps() {
        Read read = column(i -> i == 1
                ? "unknown"
                : i % 4 == 2
                        ? "" + (1950 + i)
                        : LocalDate.of(2020, 1, 1).plusDays(i).toString());

        assertThat(read.faults()).isEmpty();
        assertThat(read.column(0)).startsWith("2020-01-01", "_", "_", "2020-01-04");
        assertThat(read.warnings()).contains("\"unknown\", \"1952\", \"1956\" and others in 16 rows, from data row 2");
    }

    @Test
    void wholeNumbersAmongManyDifferentWordsAreCodes() {
        Read read = column(i -> i % 3 == 1 ? "PC " + i : "" + (17_000 + i));

        assertThat(read.faults()).isEmpty();
        assertThat(read.column(0)).startsWith("17000", "PC 1");
    }

    @Test
    void whatHasTwoReadingsIsStillAFault() {
        assertThat(column(i -> i == 9 ? "9,5" : i + ".5").fault()).contains("needs a decimal comma");
        assertThat(column(i -> i == 9 ? "0.09" : i + "%").fault()).contains("lacks the unit");
        assertThat(column(i -> i == 9 ? "01/15/2024" : (13 + i % 15) + "/01/2024")
                        .fault())
                .contains("not a day-first date");
        assertThat(column(i -> i + (i % 3 == 1 ? ".5kg" : ".5")).fault()).contains("\"1.5kg\" is not a number");
    }

    @ParameterizedTest
    @ValueSource(ints = {3, ROWS})
    void whatIsNoDataIsStillAFault(int values) {
        String table = file(i -> "" + i % values);

        assertThat(Read.of(table + table).fault()).contains("repeats the header");
        assertThat(Read.of(table + "Source: a census\t\n").fault()).contains("\"Source: a census\" is not a number");
        assertThat(Read.of(table + "Inf\t1\n").fault()).contains("not a finite number");
        assertThat(Read.of(table + "#REF!\t1\n").fault()).contains("#REF!");
    }

    @Test
    void aCategoryHasNoGapsWhenItIsAskedForAsNumbers() {
        Read read = column(i -> i % 4 == 3 ? "3+" : "" + i % 4).as(Column.Type.NUMBER);

        assertThat(read.fault()).contains("data row 4", "\"3+\" is not a number");
    }
}
