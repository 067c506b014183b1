package occam.selection.search;

import java.util.Optional;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** A value computed once, when first asked for, on whichever thread asks. */
public final class Lazy<T> implements Supplier<T> {
    private final Supplier<T> source;
    private @Nullable T value;

    public Lazy(Supplier<T> source) {
        this.source = source;
    }

    @Override
    public synchronized T get() {
        if (value == null) {
            value = source.get();
        }
        return value;
    }

    /** Returns the value if it has been computed. */
    public synchronized Optional<T> ifKnown() {
        return Optional.ofNullable(value);
    }
}
