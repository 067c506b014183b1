package occam.core;

import java.util.Arrays;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * The data or an option cannot be used. The message says where, what is wrong and what to do. It is written with the
 * command line's flags, and {@link #getMessage} gives Java's names for them.
 */
public final class InvalidInputException extends IllegalArgumentException {
    private static final long serialVersionUID = 1L;

    /** A flag, or else a user's text in quotes, which stays as it is. */
    private static final String FLAG = "\"[^\"]*\"|(?<![^\\s(])--([a-z][a-z-]*)";

    /** The flags whose counterpart is no {@code with…} method of the same name. */
    private static final Map<String, String> IRREGULAR = Map.of(
            "no-intercept",
            "withIntercept(false)",
            "classpath",
            "withClassLoader",
            "target",
            "target",
            "out",
            "folder",
            "restart",
            "Experiment.restart",
            "save",
            "Model.save",
            "strict",
            "Model.strict",
            "keep",
            "Keep",
            "level",
            "level",
            "json",
            "--json");

    /** Formats the message as {@link String#format} does, whatever the locale. An exception stands for its message. */
    @SuppressWarnings("AnnotateFormatMethod") // the annotation would be a dependency for every user
    public InvalidInputException(String format, @Nullable Object... arguments) {
        super(String.format(
                Locale.ROOT,
                format,
                Arrays.stream(arguments)
                        .map(argument -> argument instanceof Throwable cause ? flagMessage(cause) : argument)
                        .toArray()));
    }

    /** Returns an exception's message for the command line, with any flags as they were written. */
    public static String flagMessage(Throwable thrown) {
        return String.valueOf(
                thrown instanceof InvalidInputException invalid ? invalid.written() : thrown.getMessage());
    }

    /** Returns a message with Java's name for each flag, such as {@code withMinG} for {@code --min-g}. */
    public static String forJava(String message) {
        return Pattern.compile(FLAG)
                .matcher(message)
                .replaceAll(found ->
                        Matcher.quoteReplacement(found.group(1) == null ? found.group() : javaName(found.group(1))));
    }

    @Override
    public String getMessage() {
        return forJava(written());
    }

    private String written() {
        return String.valueOf(super.getMessage());
    }

    private static String javaName(String option) {
        StringBuilder method = new StringBuilder("with");
        for (String word : Words.split(option, '-')) {
            method.append(Character.toUpperCase(word.charAt(0))).append(word, 1, word.length());
        }
        return IRREGULAR.getOrDefault(option, method.toString());
    }
}
