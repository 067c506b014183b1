package occam.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/**
 * Runs the manual. A page's blocks run in order, in a scratch folder that holds a copy of {@code examples}:
 *
 * <ul>
 *   <li>{@code sh}: its {@code ./occam} lines;
 *   <li>{@code java}: its statements, with only the imports that it shows;
 *   <li>any language followed by {@code file=NAME}: is written to that file;
 *   <li>{@code text} as the next block after either, under the same heading, and any language followed by
 *       {@code output}: must have been printed by the block before.
 * </ul>
 *
 * <p>{@code -Dpage=fit.md} runs one page.
 */
class DocsTest {
    private static final Path ROOT = Path.of("..").toAbsolutePath().normalize();
    private static final Set<String> RUN_BY_INTEGRATIONS = Set.of("docs/tribuo.md", "docs/nd4j.md", "docs/spark.md");

    static Stream<String> pages() throws IOException {
        return Stream.concat(Stream.of(ROOT.resolve("README.md")), filesUnder(ROOT.resolve("docs")).stream())
                .filter(Files::exists)
                .map(file -> ROOT.relativize(file).toString().replace('\\', '/'))
                .filter(name -> name.endsWith(System.getProperty("page", ".md")));
    }

    static Stream<String> runnablePages() throws IOException {
        return pages().filter(name -> !RUN_BY_INTEGRATIONS.contains(name));
    }

    @ParameterizedTest(name = "{0}")
    @MethodSource("pages")
    void linksResolve(String name) throws IOException {
        DocPage page = DocPage.read(ROOT.resolve(name));
        for (String link : page.localLinks()) {
            String[] parts = link.split("#", 2);
            Path target = parts[0].isEmpty() ? page.file() : page.file().resolveSibling(parts[0]);
            assertThat(target).as("%s links to %s", name, link).exists();
            if (parts.length > 1) {
                assertThat(DocPage.read(target).anchors())
                        .as("%s links to %s", name, link)
                        .contains(parts[1]);
            }
        }
    }

    @ParameterizedTest(name = "{0}")
    @MethodSource("runnablePages")
    void examplesRun(String name, @TempDir Path build, @TempDir Path folder) throws Exception {
        for (Path file : filesUnder(ROOT.resolve("examples"))) {
            Path copy = folder.resolve(ROOT.relativize(file));
            Files.createDirectories(copy.getParent());
            Files.copy(file, copy);
        }
        new DocProgram(DocPage.read(ROOT.resolve(name))).run(build, folder);
    }

    /** Returns the files below a folder, apart from what Maven built there. */
    private static List<Path> filesUnder(Path folder) throws IOException {
        if (!Files.isDirectory(folder)) {
            return List.of();
        }
        try (Stream<Path> files = Files.walk(folder)) {
            return files.filter(Files::isRegularFile)
                    .filter(file -> !folder.relativize(file).toString().matches(".*[/\\\\]target[/\\\\].*"))
                    .sorted()
                    .toList();
        }
    }
}
