package occam.core.linalg;

import java.util.List;
import java.util.Optional;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Consumer;
import java.util.stream.IntStream;

/**
 * Changes to the vector kernels once a job has shown itself to be long. They are very slow until they are compiled, so another thread
 * rehearses them until they win. They are absent unless the JVM has, or may load, {@code jdk.incubator.vector}.
 */
final class KernelSwitch {
    /** About half a second of the plain kernels. */
    private static final long LONG_JOB = 2_000_000_000;

    /** Threads would wait on each other to count every shorter loop, so those are counted by lot. */
    private static final int LEAST_COUNTED = 1 << 16;

    private static final String MODULE = "jdk.incubator.vector";
    private static final long MOST_NANOS = 20_000_000_000L;
    private static final AtomicBoolean STARTED = new AtomicBoolean();
    private static volatile Kernels current = Kernels.PLAIN;

    /** Threads may lose each other's additions, which only delays the change. */
    private static long work;

    private KernelSwitch() {}

    static Kernels current(long multiplications) {
        if (!STARTED.get() && ThreadLocalRandom.current().nextInt(LEAST_COUNTED) < multiplications) {
            work += Math.max(LEAST_COUNTED, multiplications);
            if (work > LONG_JOB && STARTED.compareAndSet(false, true)) {
                Thread rehearsal = new Thread(() -> vector().ifPresent(KernelSwitch::rehearse), "occam-kernels");
                rehearsal.setDaemon(true);
                rehearsal.start();
            }
        }
        return current;
    }

    /** The runnable jar's manifest lets it load the module, which unlike a flag prints no warning. */
    private static Optional<Kernels> vector() {
        try {
            if (ModuleLayer.boot().findModule(MODULE).isEmpty()) {
                Class.forName("jdk.internal.module.Modules")
                        .getMethod("loadModule", String.class)
                        .invoke(null, MODULE);
            }
            return Optional.of(Class.forName("occam.vector.VectorKernels")
                    .asSubclass(Kernels.class)
                    .getConstructor()
                    .newInstance());
        } catch (ReflectiveOperationException | LinkageError | SecurityException absent) {
            return Optional.empty();
        }
    }

    /**
     * The sizes leave every kind of remainder, so that no branch is new to the compiled code. They are large enough to outweigh the
     * few vectors that JDK 17 still puts on the heap at each call under its default collector.
     */
    private static void rehearse(Kernels vector) {
        double[][] panel = new double[128][37];
        double[][] lower = Dense.triangle(37);
        double[][] x = new double[4][1029];
        double[][] products = new double[2][8];
        List<Consumer<Kernels>> loops = List.of(
                kernels -> kernels.addProducts(lower, 0, panel, panel.length),
                kernels -> IntStream.range(0, 30).forEach(i -> kernels.tile(x[0], x[1], x, 0, 4 - i % 8 / 7, products)),
                kernels -> IntStream.range(0, 200).forEach(i -> products[0][0] = kernels.dot(x[0], x[1], 200 + i % 2)));
        long start = System.nanoTime();
        for (Consumer<Kernels> loop : loops) {
            for (long began = System.nanoTime(); nanos(loop, vector) > 2 * nanos(loop, Kernels.PLAIN); ) {
                if (System.nanoTime() - start > MOST_NANOS) {
                    return;
                }
                // Most of the wait is for the compiler, which needs the core more.
                LockSupport.parkNanos((System.nanoTime() - began) / 50);
            }
        }
        current = vector;
    }

    private static long nanos(Consumer<Kernels> loop, Kernels kernels) {
        long least = Long.MAX_VALUE;
        for (int again = 0; again < 2; again++) {
            long start = System.nanoTime();
            loop.accept(kernels);
            least = Math.min(least, System.nanoTime() - start);
        }
        return least;
    }
}
