package occam.benchmarks.harness;

import java.util.function.Supplier;

/**
 * Work timed in this process.
 *
 * @param seconds how long the quickest run took
 * @param result what that run returned
 */
public record Timed<T>(double seconds, T result) {
    /** Runs the work several times and keeps the quickest, so that the first runs warm the JIT. */
    public static <T> Timed<T> best(int repeats, Supplier<T> work) {
        Timed<T> best = once(work);
        for (int run = 1; run < repeats; run++) {
            Timed<T> next = once(work);
            best = next.seconds < best.seconds ? next : best;
        }
        return best;
    }

    /** Runs the work once. */
    public static <T> Timed<T> once(Supplier<T> work) {
        System.gc(); // earlier garbage is not this work's cost
        long start = System.nanoTime();
        T result = work.get();
        return new Timed<>((System.nanoTime() - start) * 1e-9, result);
    }
}
