package occam.multilevel;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.List;
import java.util.Map;
import occam.core.InvalidInputException;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class PartitionOptionsTest {
    @Test
    void theDescriptionReadsBack() {
        PartitionOptions options = Made.ORDER
                .withBlocks(3)
                .withMaxBlocks(4)
                .withPartitionPrior(PartitionPrior.NONE)
                .withSearch(PartitionSearch.HEURISTIC)
                .withSelect(true)
                .withIntercept(false)
                .withTop(2)
                .withMinRows(5)
                .withShared(List.of("a", "b"))
                .withJoined(true)
                .withSeed(-5);

        PartitionOptions read = PartitionOptions.DEFAULTS;
        for (Map.Entry<String, String> option : options.describe().entrySet()) {
            read = read.with(option.getKey(), option.getValue());
        }

        assertThat(read).isEqualTo(options);
    }

    @ParameterizedTest
    @CsvSource({
        "by, groups, Write withBy groups:COLUMN",
        "by, tree:x, takes no column",
        "by, group:x, Did you mean \"groups\"",
        "blocks, 0, at least 1",
        "blocks, 2.5, whole number",
        "max-blocks, 101, at most 100"
    })
    void badValuesSayWhatToDo(String option, String text, String message) {
        assertThatThrownBy(() -> PartitionOptions.DEFAULTS.with(option, text))
                .isInstanceOf(InvalidInputException.class)
                .hasMessageContaining(message);
    }
}
