package occam.datasets;

import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import occam.core.InvalidInputException;
import occam.core.Words;

/**
 * How a file is read.
 *
 * @param encoding how bytes become text
 */
public record ReadOptions(Charset encoding) {
    /** UTF-8. */
    public static final ReadOptions DEFAULTS = new ReadOptions(StandardCharsets.UTF_8);

    /** Returns the names that {@link #with} takes. */
    public static List<String> optionNames() {
        return List.of("encoding");
    }

    /** Returns a copy with one option set as on the command line, without its dashes. */
    public ReadOptions with(String option, String text) {
        Words.resolve("reading option", option, optionNames());
        try {
            return new ReadOptions(Charset.forName(text.strip()));
        } catch (IllegalArgumentException e) {
            throw new InvalidInputException("--encoding needs a name such as windows-1252, not \"%s\".", text);
        }
    }

    /** Returns every option as {@link #with} reads it. */
    public Map<String, String> describe() {
        return new LinkedHashMap<>(Map.of("encoding", encoding.name()));
    }
}
