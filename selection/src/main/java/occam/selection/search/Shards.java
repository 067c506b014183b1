package occam.selection.search;

import java.io.Serializable;
import java.util.function.Consumer;
import occam.core.Execution;

/** Runs the numbered pieces of a search, wherever the caller's runner does. */
public interface Shards {
    /** Work in numbered pieces, each of which depends on its number alone. */
    @FunctionalInterface
    interface Job<R extends Serializable> extends Serializable {
        R run(int shard);
    }

    /** Runs pieces 0 … count − 1, and hands over their results in that order on the calling thread. */
    <R extends Serializable> void run(Job<R> job, int count, Consumer<R> inOrder);

    static Shards local(Execution execution) {
        return new Shards() {
            @Override
            public <R extends Serializable> void run(Job<R> job, int count, Consumer<R> inOrder) {
                execution.forEach(count, job::run, inOrder);
            }
        };
    }
}
