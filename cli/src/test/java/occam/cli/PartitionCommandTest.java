package occam.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import com.fasterxml.jackson.databind.JsonNode;
import org.junit.jupiter.api.Test;

class PartitionCommandTest {
    @Test
    void theNileFallsAfter1898() {
        JsonNode json =
                Run.of("partition", "nile", "--by", "order:year", "--json").json();

        // Cobb (1978) puts the change after 1898, the 28th of 100 years.
        assertThat(json.get("blockCount").asInt()).isEqualTo(2);
        assertThat(json.at("/breaks/0/after").asInt()).isEqualTo(1898);
        assertThat(json.get("blocks")
                        .valueStream()
                        .map(block -> block.get("rows").asInt()))
                .containsExactly(28, 72);
        assertThat(json.get("assignment").toString()).isEqualTo("[" + "1,".repeat(28) + "2,".repeat(71) + "2]");
    }

    @Test
    void theJsonHasTheFixedKeysAndEachRowsMembershipsSumToOne() {
        JsonNode json = Run.of("partition", "whiteside", "--by", "groups:Insul", "--json")
                .json();

        assertThat(json.fieldNames()).toIterable().contains("logEvidence", "logPrior", "rows", "warnings", "seconds");
        assertThat(json.at("/blocks/0").fieldNames()).toIterable().contains("rows", "intercept", "coefMean", "noiseSd");
        assertThat(json.get("membership"))
                .hasSize(56)
                .allSatisfy(row -> assertThat(row.valueStream()
                                .mapToDouble(JsonNode::asDouble)
                                .sum())
                        .isCloseTo(1, within(1e-12)));
    }
}
