package occam.core;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.Iterator;
import java.util.List;
import java.util.concurrent.CancellationException;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.FutureTask;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.IntConsumer;
import java.util.function.IntFunction;
import java.util.stream.IntStream;

/**
 * How work runs: on how many threads, who hears of progress and when to give up. None of it changes a result, because
 * work is cut into fixed pieces that are merged in a fixed order.
 *
 * @param threads how many threads compute at once
 * @param progress hears how far long jobs have come
 * @param cancelled once true, the job ends with a {@link CancellationException}, as it does on an interrupt
 */
public record Execution(int threads, Progress progress, BooleanSupplier cancelled) {
    /** All cores, silently. */
    public static final Execution DEFAULTS =
            new Execution(Runtime.getRuntime().availableProcessors(), Progress.NONE, () -> false);

    /** The calling thread alone, silently. */
    public static final Execution SERIAL = DEFAULTS.withThreads(1);

    /** More items than this are handed over in runs, since a column's work can take less time than that does. */
    private static final int MOST_TASKS = 256;

    private static final double LEAST_SHARED = 1e7;

    /** Checks the thread count. */
    public Execution {
        Require.atLeast("--threads", threads, 1);
    }

    /** Returns a copy that uses this many threads. */
    public Execution withThreads(int count) {
        return new Execution(count, progress, cancelled);
    }

    /** Returns itself, or a copy on one thread if a job of about so many multiplications is not worth starting more for. */
    public Execution forWork(double multiplications) {
        return multiplications < LEAST_SHARED ? withThreads(1) : this;
    }

    /** Returns a copy that reports to this listener. */
    public Execution withProgress(Progress listener) {
        return new Execution(threads, listener, cancelled);
    }

    /** Returns a copy that gives up once the condition holds. */
    public Execution withCancellation(BooleanSupplier condition) {
        return new Execution(threads, progress, condition);
    }

    /** Throws {@link CancellationException} if the job was cancelled or this thread interrupted. */
    public void checkCancelled() {
        if (cancelled.getAsBoolean() || Thread.currentThread().isInterrupted()) {
            throw new CancellationException("Cancelled.");
        }
    }

    /** Returns work(0) … work(count − 1), computed in parallel. */
    public <R> List<R> map(int count, IntFunction<R> work) {
        List<R> results = new ArrayList<>(count);
        int each = 1 + count / MOST_TASKS;
        forEach(
                (count + each - 1) / each,
                task -> IntStream.range(task * each, Math.min(count, (task + 1) * each))
                        .mapToObj(work)
                        .toList(),
                results::addAll);
        return results;
    }

    /** Does work(0) … work(count − 1) in parallel. Each must write to places of its own. */
    public void forEach(int count, IntConsumer work) {
        map(count, index -> {
            work.accept(index);
            return index;
        });
    }

    /** Computes work(0) … work(count − 1) in parallel and hands over the results in that order. */
    public <R> void forEach(int count, IntFunction<R> work, Consumer<R> inOrder) {
        withThreads(Math.max(1, Math.min(threads, count)))
                .forEach(IntStream.range(0, count).iterator(), work::apply, inOrder);
    }

    /**
     * Applies {@code work} to the items in parallel and hands over the results in the items' order. The iterator and
     * the consumer run on the calling thread, and only a few items a thread are in memory at once. Work
     * may wait for an earlier item, if that lets it go even when it fails.
     */
    public <T, R> void forEach(Iterator<T> items, Function<T, R> work, Consumer<R> inOrder) {
        if (threads == 1) {
            while (items.hasNext()) {
                checkCancelled();
                inOrder.accept(work.apply(items.next()));
            }
            return;
        }
        // The calling thread works too, so a small job is over before a helper has started.
        ExecutorService helpers = Executors.newFixedThreadPool(threads - 1, Execution::daemon);
        try {
            Deque<FutureTask<R>> pending = new ArrayDeque<>();
            while (items.hasNext() || !pending.isEmpty()) {
                checkCancelled();
                if (pending.size() < 3L * threads && items.hasNext()) {
                    T item = items.next();
                    FutureTask<R> task = new FutureTask<>(() -> work.apply(item));
                    pending.add(task);
                    helpers.execute(task);
                } else {
                    // Running a task that a helper has taken does nothing.
                    for (Iterator<FutureTask<R>> next = pending.iterator();
                            next.hasNext() && !pending.element().isDone(); ) {
                        next.next().run();
                    }
                    inOrder.accept(await(pending.remove()));
                }
            }
        } finally {
            helpers.shutdownNow();
        }
    }

    private static Thread daemon(Runnable task) {
        Thread thread = new Thread(task, "occam-worker");
        thread.setDaemon(true);
        return thread;
    }

    private static <R> R await(Future<R> future) {
        try {
            return future.get();
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new CancellationException("Interrupted.");
        } catch (ExecutionException e) {
            if (e.getCause() instanceof RuntimeException failure) {
                throw failure;
            }
            if (e.getCause() instanceof Error failure) {
                throw failure;
            }
            throw new IllegalStateException(e);
        }
    }
}
