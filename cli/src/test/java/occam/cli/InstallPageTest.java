package occam.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.File;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Runs the README's Java on no more of Occam than the install page's dependencies bring. */
class InstallPageTest {
    private static final Path ROOT = Path.of("..").toAbsolutePath().normalize();
    private static final Pattern NEEDED =
            Pattern.compile("<artifactId>occam-(\\w+)</artifactId>\\s*(?:<version>.*\\s*)?</dependency>");

    @Test
    void theReadmeExampleNeedsNoOtherDependency(@TempDir Path folder) throws Exception {
        Set<String> modules = new HashSet<>();
        addNeeded(firstBlock("docs/install.md", "xml"), modules);
        String classPath = Stream.of(System.getProperty("java.class.path").split(File.pathSeparator))
                .filter(entry -> ArchitectureTest.MODULES.stream()
                        .noneMatch(module ->
                                !modules.contains(module) && Path.of(entry).startsWith(ROOT.resolve(module))))
                .collect(Collectors.joining(File.pathSeparator));
        String[] parts = firstBlock("README.md", "java").split("\n\n", 2);
        Files.writeString(
                folder.resolve("Readme.java"),
                parts[0] + "class Readme { public static void main(String[] args) {\n" + parts[1] + "} }");

        Process java = new ProcessBuilder(
                        Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                        "-XX:TieredStopAtLevel=1",
                        "-cp",
                        classPath,
                        "Readme.java")
                .directory(folder.toFile())
                .redirectErrorStream(true)
                .start();
        String printed = new String(java.getInputStream().readAllBytes(), StandardCharsets.UTF_8);

        assertThat(modules).doesNotContain("parquet", "report", "cli");
        assertThat(java.waitFor()).as(printed).isZero();
        assertThat(printed).contains("Ineq");
    }

    private static void addNeeded(String xml, Set<String> modules) throws IOException {
        for (Matcher found = NEEDED.matcher(xml); found.find(); ) {
            if (modules.add(found.group(1))) {
                addNeeded(Files.readString(ROOT.resolve(found.group(1)).resolve("pom.xml")), modules);
            }
        }
    }

    private static String firstBlock(String page, String language) throws IOException {
        return DocPage.read(ROOT.resolve(page)).blocks().stream()
                .filter(block -> block.isPlain(language))
                .findFirst()
                .orElseThrow()
                .text();
    }
}
