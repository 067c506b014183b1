package occam.benchmarks.harness;

import java.util.Comparator;
import java.util.function.Supplier;
import java.util.stream.Stream;

/**
 * Work timed in this process.
 *
 * @param seconds how long the quickest run took
 * @param result what that run returned
 */
public record Timed<T>(double seconds, T result) {
    /** Runs the work several times and keeps the quickest, so that the first runs warm the JIT. */
    public static <T> Timed<T> best(int repeats, Supplier<T> work) {
        return Stream.generate(() -> once(work))
                .limit(repeats)
                .min(Comparator.comparingDouble(Timed::seconds))
                .orElseThrow();
    }

    /** Returns the seconds of the quickest of several runs. */
    public static double seconds(int repeats, Supplier<?> work) {
        return best(repeats, work).seconds();
    }

    private static <T> Timed<T> once(Supplier<T> work) {
        System.gc(); // earlier garbage is not this work's cost
        long start = System.nanoTime();
        T result = work.get();
        return new Timed<>((System.nanoTime() - start) * 1e-9, result);
    }
}
