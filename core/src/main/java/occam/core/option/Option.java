package occam.core.option;

import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * One option: all that the command line, specs, the integrations and provenance know of it.
 *
 * @param <T> the type of its value
 */
public final class Option<T> {
    private final Topic topic;
    private final String name;
    private final String label;
    private final @Nullable T usual;
    private String help = "";
    final Syntax<T> syntax;

    /**
     * Declares an option.
     *
     * @param usage the name and, unless it is a switch, what help calls its value, as in {@code max-size K}
     * @param usual the default. Null, if there is none or if naming the option changes what others mean, keeps it out
     *     of {@link Options#describe} until it is given
     */
    public Option(Topic topic, String usage, Syntax<T> syntax, @Nullable T usual) {
        int space = usage.indexOf(' ');
        this.topic = topic;
        this.name = space < 0 ? usage : usage.substring(0, space);
        this.label = space < 0 ? "" : usage.substring(space + 1);
        this.syntax = syntax;
        this.usual = usual;
    }

    /** Declares a switch, which is off unless it is given. */
    public static Option<Boolean> flag(Topic topic, String name) {
        return new Option<>(topic, name, Syntax.flag(), false);
    }

    /** Ends a declaration with its help: a sentence without the full stop, to which the default is added. */
    public Option<T> meaning(String sentence) {
        if (!help.isEmpty()) {
            throw new IllegalStateException(name + " is already declared.");
        }
        help = sentence;
        return this;
    }

    /** Returns where help lists it. */
    public Topic topic() {
        return topic;
    }

    /** Returns its name, such as {@code max-size}. */
    public String name() {
        return name;
    }

    /** Returns its name on the command line, such as {@code --max-size}. */
    public String flag() {
        return "--" + name;
    }

    /** Returns what help calls its value, which is empty for a switch. */
    public String label() {
        return label;
    }

    /** Returns its default, if it has one. */
    public Optional<T> usual() {
        return Optional.ofNullable(usual);
    }

    /** Returns a sentence that explains it and gives its default. */
    public String help() {
        String shown = usual == null || label.isEmpty() ? "" : spell(usual);
        return help + (syntax.adds ? "; may repeat" : "") + (shown.isEmpty() ? "." : " (default: " + shown + ").");
    }

    /** Returns whether the command line may give it more than once. */
    public boolean repeats() {
        return !syntax.separator.isEmpty();
    }

    /** Returns the one text that stands for a list of them. */
    public String join(List<String> texts) {
        return String.join(repeats() ? syntax.separator : ",", texts);
    }

    /** Reads and checks a value. */
    public T parse(String text) {
        return checked(syntax.parser.apply(flag(), text));
    }

    /** Writes a value as {@link #parse} reads it. */
    public String spell(T value) {
        return syntax.printer.apply(value);
    }

    T checked(T value) {
        if (syntax.check != null) {
            syntax.check.accept(flag(), value);
        }
        return value;
    }

    /** Returns whether the text asks for no value. */
    boolean isUnsetBy(String text) {
        return text.isBlank()
                ? usual == null || repeats()
                : syntax.takesAuto && text.strip().equalsIgnoreCase("auto");
    }
}
