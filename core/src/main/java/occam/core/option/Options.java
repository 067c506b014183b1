package occam.core.option;

import java.io.Serializable;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import occam.core.Words;
import org.jspecify.annotations.Nullable;

/**
 * Immutable values for a table of options, which knows the ones that were given from those left to their defaults.
 *
 * @param <S> the class's own type
 */
public abstract class Options<S extends Options<S>> implements Serializable {
    private static final long serialVersionUID = 1L;

    private final transient OptionTable table;
    private final transient Map<String, Object> given;
    private final transient Function<Map<String, Object>, S> maker;

    /** Options are serialised as their text, so that no value's type need be serialisable. */
    private record Spelled(Class<?> type, Map<String, String> texts) implements Serializable {
        private Object readResolve() throws ReflectiveOperationException {
            return ((Options<?>) type.getField("DEFAULTS").get(null)).with(texts);
        }
    }

    /** Takes the given values by name, and the subclass's constructor. The subclass has a public {@code DEFAULTS}. */
    protected Options(OptionTable table, Map<String, Object> given, Function<Map<String, Object>, S> maker) {
        this.table = table;
        this.given = given;
        this.maker = maker;
    }

    /** Returns a copy in which the values that other options imply are set. */
    protected S resolved() {
        return maker.apply(given);
    }

    /** Returns the declarations. */
    public final List<Option<?>> declared() {
        return table.all();
    }

    /** Returns the names that {@link #with(String, String)} takes. */
    public final List<String> names() {
        return table.names();
    }

    /** Returns whether the option was set, even to its default. */
    public final boolean isGiven(Option<?> option) {
        return given.containsKey(option.name());
    }

    /** Returns the option's value or else its default, if it has either. */
    @SuppressWarnings("unchecked") // only the option's own values are stored under its name
    public final <T> Optional<T> find(Option<T> option) {
        return isGiven(option) ? Optional.ofNullable((T) given.get(option.name())) : option.usual();
    }

    /** Returns the value of an option that has a default. */
    public final <T> T get(Option<T> option) {
        return find(option).orElseThrow();
    }

    /** Returns a copy with one option set. An empty list leaves it unset. */
    public final <T> S with(Option<T> option, T value) {
        if (!declared().contains(option)) {
            throw new IllegalArgumentException(
                    getClass().getSimpleName() + " does not declare this " + option.name() + ".");
        }
        if (option.syntax.brief(option.checked(value)).isEmpty()) {
            return without(option);
        }
        Map<String, Object> changed = new HashMap<>(given);
        changed.put(option.name(), value);
        return maker.apply(changed);
    }

    /** Returns a copy with one option set as on the command line, such as {@code with("max-size", "5")}. */
    public final S with(String option, String text) {
        return withText(table.named(option), text);
    }

    /** Returns a copy with one option set as by repeating it on the command line. */
    public final S with(String option, List<String> texts) {
        return with(option, table.named(option).join(texts));
    }

    /** Returns a copy with each of these options set, as {@link #describe} gives them. */
    public final S with(Map<String, String> texts) {
        S changed = maker.apply(given);
        for (Map.Entry<String, String> entry : texts.entrySet()) {
            changed = changed.with(entry.getKey(), entry.getValue());
        }
        return changed;
    }

    /** Returns a copy in which the option is not given. */
    public final S without(Option<?> option) {
        Map<String, Object> changed = new HashMap<>(given);
        changed.remove(option.name());
        return maker.apply(changed);
    }

    /** Returns a copy with the other's given values, for the options that the two share. */
    public final S withGiven(Options<?> other) {
        Map<String, Object> changed = new HashMap<>(given);
        List<Option<?>> own = declared();
        other.given.forEach((name, value) -> {
            if (own.contains(other.table.named(name))) {
                changed.put(name, value);
            }
        });
        return maker.apply(changed);
    }

    /** Returns a copy for data with these columns, in whose lists a name such as "Weight, kg" is whole again. */
    public final S naming(List<String> columns) {
        Map<String, Object> changed = new HashMap<>(given);
        changed.replaceAll((name, value) -> renamed(table.named(name), columns));
        return maker.apply(changed);
    }

    /** Returns every option that has a value as {@link #with(String, String)} reads it back, matrices included. */
    public final Map<String, String> describe() {
        return resolved().texts(true);
    }

    /** As {@link #describe}, but with a matrix by its name alone. */
    public final Map<String, String> provenance() {
        return resolved().texts(false);
    }

    /** As {@link #describe}, for the options that were given. */
    public final Map<String, String> describeGiven() {
        Map<String, String> texts = texts(true);
        texts.keySet().retainAll(given.keySet());
        return texts;
    }

    Map<String, String> texts(boolean whole) {
        Map<String, String> texts = new LinkedHashMap<>();
        for (Option<?> option : declared()) {
            texts.put(option.name(), text(option, whole));
        }
        texts.values().removeIf(String::isEmpty);
        return texts;
    }

    private <T> String text(Option<T> option, boolean whole) {
        return find(option)
                .map(value -> whole ? option.spell(value) : option.syntax.brief(value))
                .orElse("");
    }

    private <T> S withText(Option<T> option, String text) {
        String all = option.syntax.adds && isGiven(option) ? option.join(List.of(text(option, true), text)) : text;
        return option.isUnsetBy(all) ? without(option) : with(option, option.parse(all));
    }

    private <T> T renamed(Option<T> option, List<String> columns) {
        return option.syntax.renamed(get(option), text -> Words.escapeNames(text, columns));
    }

    /** Returns what is serialised. */
    protected final Object writeReplace() {
        return new Spelled(getClass(), describeGiven());
    }

    List<Optional<?>> values() {
        return declared().stream().<Optional<?>>map(this::find).toList();
    }

    /** Options are equal if their values are, whether given or not. */
    @Override
    public final boolean equals(@Nullable Object other) {
        return other instanceof Options<?> options
                && table.equals(options.table)
                && resolved().values().equals(options.resolved().values());
    }

    @Override
    public final int hashCode() {
        return resolved().values().hashCode();
    }

    @Override
    public final String toString() {
        return provenance().toString();
    }
}
