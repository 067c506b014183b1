package occam.cli;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A Markdown page, split into its fenced blocks and the prose around them. */
record DocPage(Path file, List<Block> blocks, String prose) {
    private static final Pattern FENCE =
            Pattern.compile("^( *)```(\\S*) *(.*)\n((?s:.*?))^ *``` *$", Pattern.MULTILINE);
    private static final Pattern LINK = Pattern.compile("]\\(([^)\\s]+)[^)]*\\)|<img [^>]*src=\"([^\"]+)\"");
    private static final Pattern HEADING = Pattern.compile("^#+ +(.*)$", Pattern.MULTILINE);

    /**
     * A fenced block.
     *
     * @param attribute what follows the language on the opening fence
     * @param line the opening fence's line number
     */
    record Block(String language, String attribute, String text, int line) {
        boolean isPlain(String wanted) {
            return language.equals(wanted) && attribute.isEmpty();
        }

        boolean isExample() {
            return isPlain("java") || (isPlain("sh") && text.contains("./occam"));
        }
    }

    static DocPage read(Path file) throws IOException {
        String text = Files.readString(file).replace("\r\n", "\n");
        List<Block> blocks = new ArrayList<>();
        Matcher fence = FENCE.matcher(text);
        int end = 0;
        while (fence.find()) {
            int line = 1 + (int) text.substring(0, fence.start()).lines().count();
            String body = fence.group(4).replaceAll("(?m)^" + fence.group(1), "");
            Block block = new Block(fence.group(2), fence.group(3).strip(), body, line);
            boolean followsExample = !blocks.isEmpty()
                    && blocks.get(blocks.size() - 1).isExample()
                    && !HEADING.matcher(text.substring(end, fence.start())).find();
            blocks.add(followsExample && block.isPlain("text") ? new Block("text", "output", body, line) : block);
            end = fence.end();
        }
        return new DocPage(file, blocks, fence.replaceAll(""));
    }

    /** Returns the targets of links and images that lie in the project. */
    List<String> localLinks() {
        return LINK.matcher(prose.replaceAll("`[^`\n]*`", ""))
                .results()
                .map(link -> link.group(link.group(1) == null ? 2 : 1))
                .filter(target -> !target.matches("[a-z]+:.*"))
                .toList();
    }

    /** Returns the headings as GitHub spells them after a # in a link. */
    List<String> anchors() {
        return HEADING.matcher(prose)
                .results()
                .map(heading -> heading.group(1)
                        .strip()
                        .toLowerCase(Locale.ROOT)
                        .replaceAll("[^\\p{L}\\p{N} _-]", "")
                        .replace(' ', '-'))
                .toList();
    }
}
