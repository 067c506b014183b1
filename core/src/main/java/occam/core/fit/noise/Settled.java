package occam.core.fit.noise;

import java.util.Optional;
import java.util.function.BooleanSupplier;
import java.util.function.Function;

/**
 * A model and its hyperparameters, each estimated in turn under the other.
 *
 * @param converged whether they came to stand still
 */
public record Settled<T>(T state, boolean converged) {
    private static final int MOST_ROUNDS = 8;

    /** Takes steps until one has nothing to change, or the rounds or the time run out. */
    public static <T> Settled<T> from(T start, Function<T, Optional<T>> step, BooleanSupplier late) {
        T state = start;
        for (int round = 0; round <= MOST_ROUNDS && !late.getAsBoolean(); round++) {
            Optional<T> next = step.apply(state);
            if (next.isEmpty()) {
                return new Settled<>(state, true);
            }
            state = next.get();
        }
        return new Settled<>(state, false);
    }
}
