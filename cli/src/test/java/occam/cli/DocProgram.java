package occam.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import javax.tools.ToolProvider;

/**
 * Turns a page's blocks into one Java program, whose line numbers are the page's, and runs it. It gets its own JVM
 * because that is the only way to give it a working directory.
 */
final class DocProgram {
    private static final String CLASS_PATH = System.getProperty("java.class.path");

    private static final Pattern IMPORT = Pattern.compile("^import [\\w. *]+;", Pattern.MULTILINE);
    private static final Pattern TYPE_NAME = Pattern.compile("(?<![\\w.])[A-Z]\\w+");

    private final DocPage page;

    DocProgram(DocPage page) {
        this.page = page;
    }

    /** Compiles into {@code build} and runs in {@code folder}. */
    void run(Path build, Path folder) throws IOException, InterruptedException {
        compile(Files.writeString(build.resolve("Example.java"), source()), build);
        Path log = build.resolve("log.txt");
        Process process = new ProcessBuilder(
                        Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                        "-XX:+UseSerialGC",
                        "-Dfile.encoding=UTF-8",
                        "-cp",
                        build + System.getProperty("path.separator") + CLASS_PATH,
                        "Example")
                .directory(folder.toFile())
                .redirectErrorStream(true)
                .redirectOutput(log.toFile())
                .start();
        try {
            process.getOutputStream().close();
            assertThat(process.waitFor(5, TimeUnit.MINUTES)).as("finishes").isTrue();
            assertThat(process.exitValue())
                    .as("%s:%n%s", page.file(), Files.readString(log))
                    .isZero();
        } finally {
            process.destroyForcibly();
        }
    }

    private void compile(Path source, Path build) {
        ByteArrayOutputStream errors = new ByteArrayOutputStream();
        String[] arguments = {"-proc:none", "-encoding", "UTF-8", "-cp", CLASS_PATH, "-d", "" + build, "" + source};
        int status = ToolProvider.getSystemJavaCompiler().run(null, errors, errors, arguments);
        assertThat(status)
                .as("%s:%n%s", page.file(), errors.toString(StandardCharsets.UTF_8))
                .isZero();
    }

    private String source() {
        StringBuilder source = new StringBuilder(imports())
                .append(" public class Example { public static void main(String[] $args) throws Exception {")
                .append(" var $shell = new occam.cli.DocShell();");
        int line = 1;
        for (DocPage.Block block : page.blocks()) {
            String code = statements(block);
            source.append("\n".repeat(block.line() - line)).append(code);
            line = block.line() + (int) code.chars().filter(c -> c == '\n').count();
        }
        return source.append("\n} }\n").toString();
    }

    private static String statements(DocPage.Block block) {
        String text = literal(block.text());
        if (block.attribute().startsWith("file=")) {
            return "$shell.write(" + literal(block.attribute().substring("file=".length())) + ", " + text + ");";
        }
        if (block.attribute().equals("output")) {
            return "$shell.expect(" + text + ");";
        }
        return switch (block.language()) {
            case "sh" -> "$shell.forget(); $shell.run(" + text + ");";
            case "java" -> "$shell.forget();\n" + IMPORT.matcher(block.text()).replaceAll("");
            default -> "";
        };
    }

    /** Returns the page's imports, having checked that no block leans on another's. */
    private String imports() {
        List<DocPage.Block> blocks =
                page.blocks().stream().filter(block -> block.isPlain("java")).toList();
        List<String> imports = blocks.stream()
                .flatMap(block -> IMPORT.matcher(block.text()).results())
                .map(MatchResult::group)
                .distinct()
                .toList();
        for (DocPage.Block block : blocks) {
            String code = block.text().replaceAll("\"[^\"\n]*\"|//.*", "");
            TYPE_NAME
                    .matcher(code)
                    .results()
                    .forEach(type -> imports.stream()
                            .filter(line -> line.endsWith("." + type.group() + ";"))
                            .forEach(line -> assertThat(code)
                                    .as("%s:%d", page.file(), block.line())
                                    .contains(line)));
        }
        return String.join(" ", imports);
    }

    private static String literal(String text) {
        return '"' + text.replace("\\", "\\\\").replace("\"", "\\\"").replace("\n", "\\n") + '"';
    }
}
