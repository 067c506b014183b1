package occam.integrations;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayOutputStream;
import java.io.PrintStream;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import javax.tools.ToolProvider;

/**
 * Runs a page of the manual in this JVM, where its framework has already started. The page's Java blocks become one
 * method, and every line of a block marked {@code output} must be printed by it.
 */
public final class Manual {
    private static final Pattern FENCE = Pattern.compile("^```(\\S*) *(.*)\n((?s:.*?))^```$", Pattern.MULTILINE);
    private static final Pattern IMPORT = Pattern.compile("^import .*;$", Pattern.MULTILINE);

    private Manual() {}

    /** Runs {@code docs/page}, building in {@code build}. */
    public static void run(String page, Path build) throws Exception {
        Path file = Path.of(System.getProperty("basedir"), "../../docs", page);
        List<MatchResult> blocks =
                FENCE.matcher(Files.readString(file)).results().toList();
        for (MatchResult block : blocks) {
            if (block.group(2).startsWith("file=")) {
                Files.writeString(Path.of(block.group(2).substring("file=".length())), block.group(3));
            }
        }
        compile(text(blocks, 1, "java"), build);
        assertThat(printed(build).lines())
                .containsSubsequence(text(blocks, 2, "output").lines().toList());
    }

    private static String text(List<MatchResult> blocks, int group, String word) {
        return blocks.stream()
                .filter(block -> block.group(group).equals(word))
                .map(block -> block.group(3))
                .collect(Collectors.joining());
    }

    private static void compile(String code, Path build) throws Exception {
        String imports = IMPORT.matcher(code).results().map(MatchResult::group).collect(Collectors.joining());
        Path source = Files.writeString(
                build.resolve("Page.java"),
                "%s public class Page { public static void run() throws Exception {%n%s%n} }"
                        .formatted(imports, IMPORT.matcher(code).replaceAll("")));
        ByteArrayOutputStream errors = new ByteArrayOutputStream();
        String[] arguments = {
            "-proc:none", "-encoding", "UTF-8", "-cp", System.getProperty("java.class.path"), source.toString()
        };
        int status = ToolProvider.getSystemJavaCompiler().run(null, errors, errors, arguments);
        assertThat(status).as(errors.toString(UTF_8)).isZero();
    }

    private static String printed(Path build) throws Exception {
        PrintStream console = System.out;
        ByteArrayOutputStream screen = new ByteArrayOutputStream();
        try (URLClassLoader loader =
                new URLClassLoader(new URL[] {build.toUri().toURL()}, Manual.class.getClassLoader())) {
            System.setOut(new PrintStream(screen, true, UTF_8));
            loader.loadClass("Page").getMethod("run").invoke(null);
        } finally {
            System.setOut(console);
        }
        return screen.toString(UTF_8);
    }
}
