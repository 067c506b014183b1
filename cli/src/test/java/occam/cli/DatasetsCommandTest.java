package occam.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import org.junit.jupiter.api.Test;

class DatasetsCommandTest {
    @Test
    void listsEverySetWithItsSizeAndCredit() {
        assertThat(Run.of("datasets").lines())
                .anyMatch(line -> line.matches(" *uscrime +47 +15 +y +Crime.*"))
                .anyMatch(line -> line.matches(" *uscrime +MASS.*GPL.*Ehrlich 1973.*"));
    }

    @Test
    void describesThemAsJson() {
        JsonNode whiteside = Run.of("datasets", "whiteside", "--json").json().at("/datasets/0");

        assertThat(Run.of("datasets", "--json").json().get("datasets")).hasSize(12);
        assertThat(whiteside.get("rows").asInt()).isEqualTo(56);
        assertThat(whiteside.get("columns").toString()).isEqualTo("[\"Insul\",\"Temp\",\"Gas\"]");
    }

    @Test
    void printsOneAsCsv() {
        assertThat(Run.of("datasets", "Nile").lines()).hasSize(101).startsWith("year,flow", "1871,1120");
        assertThat(Run.of("datasets", "nil").refusal()).contains("Did you mean \"nile\"");
    }
}
