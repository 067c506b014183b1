package occam.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.PrintStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;

/** Does for a page's program what a shell would do for its reader. Public because that program calls it. */
public final class DocShell {
    private static final Pattern WORD = Pattern.compile("(?:[^\\s'\"]|'[^']*'|\"[^\"]*\")+");
    private static final Pattern QUOTED = Pattern.compile("'([^']*)'|\"([^\"]*)\"");

    private final ByteArrayOutputStream screen = new ByteArrayOutputStream();

    /** Starts recording what is printed. */
    public DocShell() {
        System.setOut(new PrintStream(screen, true, UTF_8));
    }

    /** Forgets what has been printed. */
    public void forget() {
        screen.reset();
    }

    /** Writes an input file. */
    public void write(String file, String text) throws IOException {
        Files.createDirectories(Path.of(file).toAbsolutePath().getParent());
        Files.writeString(Path.of(file), text);
    }

    /** Requires every line, and every part of one between ellipses, to have been printed. Spacing may differ. */
    public void expect(String shown) {
        String printed = screen.toString(UTF_8);
        String spaced = printed.replaceAll("\\s+", " ");
        for (String part : shown.split("[\n…]", -1)) {
            if (!spaced.contains(part.strip().replaceAll("\\s+", " "))) {
                throw new AssertionError("The page shows\n" + part + "\nbut the output is\n" + printed);
            }
        }
    }

    /** Runs the lines that call {@code ./occam}. One that ends in {@code # fails} must exit with status 2. */
    public void run(String script) throws IOException {
        for (String line : script.replace("\\\n", " ").lines().toList()) {
            List<String> words = WORD.matcher(line)
                    .results()
                    .map(MatchResult::group)
                    .takeWhile(word -> !word.startsWith("#"))
                    .dropWhile(word -> word.matches("[A-Z_]+=.*"))
                    .toList();
            if (words.contains("./occam")) {
                run(line, new ArrayList<>(words));
            }
        }
    }

    private void run(String line, List<String> words) throws IOException {
        String input = "";
        if (words.get(0).equals("cat") && words.get(2).equals("|")) {
            input = unquoted(words.get(1));
            words.subList(0, 3).clear();
        }
        if (words.lastIndexOf("./occam") != 0) {
            throw new AssertionError("Only one ./occam, at the start of a line or after cat, can be tested: " + line);
        }
        words.subList(words.contains("|") ? words.indexOf("|") : words.size(), words.size())
                .clear();
        input += redirection(words, "<");
        String output = redirection(words, ">");
        ByteArrayOutputStream out = output.isEmpty() ? screen : new ByteArrayOutputStream();
        int status = occam(words, input.isEmpty() ? new byte[0] : Files.readAllBytes(Path.of(input)), out);
        if (status != (line.strip().endsWith("# fails") ? 2 : 0)) {
            throw new AssertionError(line + "\nexited with status " + status + ":\n" + screen.toString(UTF_8));
        }
        if (!output.isEmpty()) {
            Files.write(Path.of(output), out.toByteArray());
        }
    }

    private int occam(List<String> words, byte[] input, ByteArrayOutputStream out) {
        String[] arguments = words.stream().skip(1).map(DocShell::unquoted).toArray(String[]::new);
        System.setIn(new ByteArrayInputStream(input));
        return Main.run(out, screen, arguments);
    }

    /** Removes the sign and the file after it, and returns that file, or nothing if there is no such sign. */
    private static String redirection(List<String> words, String sign) {
        int at = words.indexOf(sign);
        if (at < 0) {
            return "";
        }
        words.remove(at);
        return unquoted(words.remove(at));
    }

    private static String unquoted(String word) {
        return QUOTED.matcher(word).replaceAll("$1$2");
    }
}
