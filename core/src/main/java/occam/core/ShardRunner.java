package occam.core;

import java.io.Serializable;
import java.util.function.Consumer;

/**
 * Runs the numbered pieces of a search: on this machine's threads, or as tasks of a cluster. A piece depends only on
 * the job and its number, so it may be run twice and the answer does not depend on where it ran.
 */
public interface ShardRunner {
    /** Work in numbered pieces. A job is serializable when the search runs on {@code Statistics} under Zellner's A. */
    @FunctionalInterface
    interface Job<R extends Serializable> extends Serializable {
        /** Does one piece. */
        R run(int shard);
    }

    /** Runs pieces 0 … count − 1, and hands over their results in that order on the calling thread. */
    <R extends Serializable> void run(Job<R> job, int count, Consumer<R> inOrder);

    /** Returns the runner that uses this machine's threads. */
    static ShardRunner local(Execution execution) {
        return new ShardRunner() {
            @Override
            public <R extends Serializable> void run(Job<R> job, int count, Consumer<R> inOrder) {
                execution.forEach(count, job::run, inOrder);
            }
        };
    }
}
