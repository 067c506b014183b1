package occam.core.option;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import occam.core.Words;
import org.jspecify.annotations.Nullable;

/** Collects the options that one class declares, in order, while its constants are made. */
public final class OptionTable {
    private final Map<String, Option<?>> byName = new LinkedHashMap<>();

    /** Starts with options that are declared elsewhere. */
    public OptionTable(Option<?>... shared) {
        for (Option<?> option : shared) {
            byName.put(option.name(), option);
        }
    }

    /** Declares an option, as {@link Option#Option} does. */
    public <T> Option<T> add(Topic topic, String usage, Syntax<T> syntax, @Nullable T usual) {
        Option<T> option = new Option<>(topic, usage, syntax, usual);
        byName.put(option.name(), option);
        return option;
    }

    /** Declares a switch, which is off unless it is given. */
    public Option<Boolean> flag(Topic topic, String name) {
        return add(topic, name, Syntax.flag(), false);
    }

    /** Returns the options. */
    public List<Option<?>> all() {
        return List.copyOf(byName.values());
    }

    /** Returns their names. */
    public List<String> names() {
        return List.copyOf(byName.keySet());
    }

    Option<?> named(String typed) {
        return Objects.requireNonNull(byName.get(Words.resolve("option", typed, byName.keySet())));
    }
}
