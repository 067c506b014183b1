package occam.datasets;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.ByteArrayInputStream;
import java.nio.charset.StandardCharsets;
import occam.core.Execution;
import occam.core.InvalidInputException;
import occam.core.table.MemoryTable;
import occam.core.table.Table;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class LibsvmTest {
    private static Table read(String name, String text) {
        return Tables.read(new ByteArrayInputStream(text.getBytes(StandardCharsets.UTF_8)), name, ReadOptions.DEFAULTS);
    }

    @Test
    void absentCellsAreZeroWhateverTheOrderSpacingOrComments() {
        MemoryTable table = MemoryTable.copyOf(
                read("rows.SVM", "\uFEFF# made by hand\r\n1.5 qid:3 7:2e-1\t0:4 # first\r\n\r\n-2\r\n+3  12:1 \r\n"));

        assertThat(table.names()).containsExactly("x0", "x7", "x12", "y");
        assertThat(table.numbers("x7")).containsExactly(0.2, 0, 0);
        assertThat(table.numbers("x0")).containsExactly(4, 0, 0);
        assertThat(table.numbers("y")).containsExactly(1.5, -2, 3);
    }

    @Test
    void aStreamIsKnownByItsStartAndSignsAreClasses() {
        assertThat(read("standard input", "+1 1:1 2:1\n-1 2:1\n").labels("y", Execution.SERIAL))
                .containsExactly("1", "-1");
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {"1 2:x|2:x", "1 2|2", "1,2 3:1|1,2", "1 -3:1|-3:1", "1 2:NaN|2:NaN", "1 2:1 2:1|repeats", "3:1|3:1"
            })
    void aBadLineIsNamed(String line, String culprit) {
        assertThatThrownBy(() -> read("rows.libsvm", "0 1:1\n" + line))
                .isInstanceOf(InvalidInputException.class)
                .hasMessageContainingAll("line 2", culprit);
    }
}
