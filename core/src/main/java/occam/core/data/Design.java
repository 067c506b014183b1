package occam.core.data;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.IntFunction;
import java.util.function.LongToDoubleFunction;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import occam.core.Execution;

/** Complete, finite, numeric rows that can be read any number of times. */
public interface Design {
    /** Returns the names of the columns. */
    Layout layout();

    /**
     * Reads every row once, in batches whose limits do not depend on the number of threads.
     *
     * @param work applied to each batch, on any thread
     * @param inOrder receives the results in row order, on the calling thread
     */
    <R> void scan(Execution execution, Function<Dataset, R> work, Consumer<R> inOrder);

    /**
     * Returns, for each column of the source whose labels the features do not tell apart, a number for each of these rows by its
     * {@link Dataset#sourceRow}: a date's day, or else a key. Rows with one label have one key, and those whose labels the features
     * do tell apart have 0.
     */
    default Map<Role, LongToDoubleFunction> lostLabels(Dataset rows, Execution execution) {
        return Map.of();
    }

    /** Returns the batches as a function changes them. One that is left without rows is skipped. */
    default Design mapped(Layout layout, UnaryOperator<Dataset> change) {
        return lazily(this, layout, change);
    }

    /** Returns the {@link #mapped} batches, each made when it is read even if the source is in memory. */
    static Design lazily(Design source, Layout layout, UnaryOperator<Dataset> change) {
        return new Design() {
            @Override
            public Layout layout() {
                return layout;
            }

            @Override
            public <R> void scan(Execution execution, Function<Dataset, R> work, Consumer<R> inOrder) {
                source.scan(
                        execution,
                        batch -> Stream.of(change.apply(batch))
                                .filter(rows -> rows.size() > 0)
                                .map(work)
                                .toList(),
                        results -> results.forEach(inOrder));
            }
        };
    }

    /** Returns all the rows in memory. */
    default Dataset load(Execution execution) {
        List<Dataset> batches = new ArrayList<>();
        scan(execution, batch -> batch, batches::add);
        return Dataset.join(layout(), batches);
    }

    /** Returns the design of so many batches, each of which is made when a worker takes it. */
    static Design ofBatches(Layout layout, int count, IntFunction<Dataset> batch) {
        return new Design() {
            @Override
            public Layout layout() {
                return layout;
            }

            @Override
            public <R> void scan(Execution how, Function<Dataset, R> work, Consumer<R> inOrder) {
                how.forEach(count, b -> work.apply(batch.apply(b)), inOrder);
            }
        };
    }
}
