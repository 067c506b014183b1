package occam.cli;

import org.jspecify.annotations.Nullable;

/** The {@code with(option, text)} of some options, to which each flag is handed as it was typed. */
interface Setter<T> {
    T set(T options, String name, String text);

    default T ifGiven(T options, String name, @Nullable String text) {
        return text == null ? options : set(options, name, text);
    }
}
