package occam.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

@EnabledOnOs(OS.LINUX)
class CompletionCommandTest {
    @TempDir
    Path folder;

    @Test
    void bashCompletesCommandsAndTheirOptions() throws IOException {
        Files.writeString(
                folder.resolve("script"), Run.of("completion").succeeded().out());

        assertThat(complete("occam compl")).containsExactly("completion");
        assertThat(complete("occam select uscrime --model-p")).containsExactly("--model-prior");
    }

    /** macOS has bash 3.2, which reads nothing from {@code source <(…)} and lacks these features of bash 4. */
    @Test
    void theAdviceAndTheScriptSuitBash3() {
        assertThat(Run.of("completion", "--help").succeeded().out()).contains("eval \"$(./occam completion)\"");
        assertThat(Run.of("completion").succeeded().out())
                .doesNotContain(
                        "declare -A", "local -A", "local -n", "mapfile", "readarray", ",,}", "^^}", "&>>", ";;&");
    }

    /** Calls the script's function as bash does when Tab is pressed at the end of the line. */
    private List<String> complete(String line) throws IOException {
        String pressTab = """
                eval "$(cat script)"
                COMP_LINE=$1 COMP_WORDS=($1)
                COMP_CWORD=$((${#COMP_WORDS[@]} - 1))
                _complete_occam
                printf '%s\\n' "${COMPREPLY[@]}"
                """;
        Process bash = new ProcessBuilder("bash", "-c", pressTab, "bash", line)
                .directory(folder.toFile())
                .start();
        return new String(bash.getInputStream().readAllBytes(), StandardCharsets.UTF_8)
                .lines()
                .toList();
    }
}
