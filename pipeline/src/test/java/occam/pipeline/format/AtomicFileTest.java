package occam.pipeline.format;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.contentOf;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.Set;
import java.util.stream.Stream;
import occam.core.Execution;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

class AtomicFileTest {
    @Test
    @DisabledOnOs(OS.WINDOWS)
    void aReaderSeesOneWholeVersionWhileOthersWrite(@TempDir Path folder) throws IOException {
        Path file = folder.resolve("model.json");
        String first = "a".repeat(300_000);
        String second = "b".repeat(200_000);
        AtomicFile.write(file, first);

        assertThat(Execution.DEFAULTS.withThreads(4).map(24, i -> {
                    AtomicFile.write(file, i % 2 == 0 ? first : second);
                    return Set.of(first, second).contains(contentOf(file.toFile()));
                }))
                .containsOnly(true);
        try (Stream<Path> left = Files.list(folder)) {
            assertThat(left).containsExactly(file);
        }
    }

    @Test
    @DisabledOnOs(OS.WINDOWS)
    void aLinkStaysALinkAndAPrivateFilePrivate(@TempDir Path folder) throws IOException {
        Path file = Files.writeString(folder.resolve("v1.json"), "old");
        Files.setPosixFilePermissions(file, PosixFilePermissions.fromString("rw-------"));
        Path link = Files.createSymbolicLink(folder.resolve("current.json"), file);

        AtomicFile.write(link, "new");

        assertThat(link).isSymbolicLink();
        assertThat(file).hasContent("new");
        assertThat(PosixFilePermissions.toString(Files.getPosixFilePermissions(file)))
                .isEqualTo("rw-------");
    }

    @Test
    void aPlaceThatCannotTakeAFileIsNamed(@TempDir Path folder) {
        assertThatThrownBy(() -> AtomicFile.write(folder, "")).hasMessageContaining("it is a folder");
        assertThatThrownBy(() -> AtomicFile.write(folder.resolve("absent/model.json"), ""))
                .hasMessageContaining("there is no folder");
    }

    /** Saves for ever. */
    static final class Saver {
        public static void main(String[] arguments) {
            String text = "a".repeat(20 << 20);
            while (true) {
                AtomicFile.write(Path.of(arguments[0]), text);
            }
        }
    }

    @Test
    @Timeout(60)
    @DisabledOnOs(OS.WINDOWS)
    void aProgramThatIsStoppedLeavesNoDraft(@TempDir Path folder) throws Exception {
        Process saver = new ProcessBuilder(
                        Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                        "-cp",
                        String.join(
                                File.pathSeparator,
                                "target/classes",
                                "target/test-classes",
                                System.getProperty("java.class.path")),
                        Saver.class.getName(),
                        folder.resolve("model.json").toString())
                .start();
        try {
            while (saver.isAlive() && folder.toFile().list((in, name) -> name.endsWith(".tmp")).length == 0) {
                Thread.sleep(1);
            }
        } finally {
            saver.destroy();
        }

        assertThat(saver.waitFor()).as("the status after SIGTERM").isEqualTo(143);
        assertThat(folder.toFile().list()).isSubsetOf("model.json");
    }
}
