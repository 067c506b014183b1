package occam.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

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

    @Test
    void aWildValueIsNamedAndHidesNoBreak(@TempDir Path folder) throws IOException {
        Random random = new Random(1);
        Path file = Files.writeString(
                folder.resolve("spike.csv"),
                IntStream.range(0, 120)
                        .mapToObj(row ->
                                String.valueOf(row == 20 ? 1e12 : (row < 60 ? 1 : 2) + 0.1 * random.nextGaussian()))
                        .collect(Collectors.joining("\n", "y\n", "\n")));
        JsonNode json = Run.of("partition", file.toString(), "--target", "y", "--by", "order", "--json")
                .json();
        assertThat(json.get("setAside").toString()).isEqualTo("[21]");
        assertThat(json.at("/breaks/0/after").asInt()).isEqualTo(60);
        assertThat(json.at("/blockCountPosterior/2").asDouble()).isGreaterThan(0.5);
        assertThat(json.get("blockCountPosterior")
                        .valueStream()
                        .mapToDouble(JsonNode::asDouble)
                        .sum())
                .isCloseTo(1, within(1e-9));
    }
}
