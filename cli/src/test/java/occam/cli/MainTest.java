package occam.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;

class MainTest {
    static List<String> commands() {
        return Commands.NAMES;
    }

    @ParameterizedTest
    @MethodSource("commands")
    void everyCommandIsListedAndHasHelp(String command) {
        assertThat(Run.of("--help").succeeded().out()).containsPattern("\n  " + command + " +\\w");
        assertThat(Run.of(command, "--help").succeeded().out())
                .startsWith("Usage: occam " + command)
                .isEqualTo(Run.of("help", command).out());
    }

    @Test
    void withoutArgumentsTheUsageGoesToStandardError() {
        assertThat(Run.of().refusal()).contains("occam COMMAND");
        assertThat(Run.of("--version").lines()).singleElement().asString().matches("occam \\d+\\.\\d+\\.\\d+.*");
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "selct longley | Did you mean \"select\"?",
                "select | Missing required parameter: 'DATA'",
                "select longley --traget x | Did you mean \"--target\"?",
                "select longley --ignore GNP Year | Join a list with commas",
                "select longley --threads 0 | --threads must be at least 1",
                "select longley --missing imput | Did you mean \"impute\"?",
                "select longley --features , | --features names no column",
                "select longley --ignore @pom.xml | There is no column \"@pom.xml\""
            })
    void badUsageGetsOneLineOfAdvice(String arguments, String advice) {
        assertThat(Run.of((Object[]) arguments.split(" ", -1)).refusal())
                .startsWith("Error: ")
                .contains(advice)
                .hasLineCount(1);
    }

    @ParameterizedTest
    @CsvSource({"Broken pipe, 0, false", "No space left on device, 1, true"})
    void aFailedWriteIsAnErrorUnlessTheReaderMerelyLeft(String cause, int status, boolean reported) {
        OutputStream failing = new OutputStream() {
            @Override
            public void write(int value) throws IOException {
                throw new IOException(cause);
            }
        };
        ByteArrayOutputStream err = new ByteArrayOutputStream();

        assertThat(Main.run(failing, err, "select", "nile")).isEqualTo(status);
        assertThat(err.toString(UTF_8).contains(cause)).isEqualTo(reported);
    }
}
