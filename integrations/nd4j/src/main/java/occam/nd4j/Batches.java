package occam.nd4j;

import java.util.Collections;
import java.util.Iterator;
import java.util.List;
import java.util.NoSuchElementException;
import java.util.function.Function;
import java.util.function.Supplier;
import occam.core.InvalidInputException;
import org.jspecify.annotations.Nullable;
import org.nd4j.linalg.dataset.DataSet;
import org.nd4j.linalg.dataset.api.iterator.DataSetIterator;

/**
 * The DataSets that hold the rows. The first tells the width and whether there is a mask. An iterator's is read only
 * when that is asked, and the pass that read it then goes on, so that no batch is fetched twice for one pass.
 */
final class Batches {
    private final Iterable<DataSet> source;
    private final boolean repeatable;
    private int width = -1;
    private boolean weighted;
    private @Nullable Iterator<DataSet> begun;

    /** Of the rows of the first whole pass, in any order. */
    private @Nullable Long checksum;
    /** The latest pass, which may have been left part of the way. */
    private Iterator<HeapRows> latest = Collections.emptyIterator();

    private Batches(Iterable<DataSet> source, boolean repeatable) {
        this.source = source;
        this.repeatable = repeatable;
    }

    static Batches of(DataSet data) {
        Batches batches = new Batches(List.of(data), true);
        batches.begin(); // a wrong shape should show at once
        return batches;
    }

    static Batches of(DataSetIterator iterator) {
        return new Batches(() -> new Pass(iterator), iterator.resetSupported());
    }

    boolean isRepeatable() {
        return repeatable;
    }

    boolean hasBegun() {
        return width >= 0;
    }

    int width() {
        begin();
        return width;
    }

    boolean isWeighted() {
        begin();
        return weighted;
    }

    private void begin() {
        if (!hasBegun()) {
            Iterator<DataSet> pass = source.iterator();
            DataSet first = pass.next();
            int columns = HeapRows.features(first).columns();
            HeapRows.of(first, columns);
            width = columns;
            weighted = first.getLabelsMaskArray() != null;
            begun = flatten(List.of(List.of(first).iterator(), pass).iterator(), part -> part);
        }
    }

    /** Does some work, after which the caller may move the iterator, so that a pass only begun must start afresh. */
    <T> T lend(Supplier<T> work) {
        try {
            T result = work.get();
            // Its first batch will be fetched again. Only a whole pass can show whether that changes the rows.
            if (begun != null && repeatable && !(source instanceof List)) {
                blocks().forEachRemaining(block -> {});
            }
            return result;
        } finally {
            begun = repeatable ? null : begun;
            latest = Collections.emptyIterator();
        }
    }

    /** Starts a pass over the rows. */
    Iterator<HeapRows> blocks() {
        begin();
        if (begun == null && !repeatable) {
            throw new InvalidInputException(
                    "The rows are needed again, but the iterator cannot be reset. Use one that can, or merge its batches.");
        }
        // A look at the first rows may have changed them, which only the whole pass can show.
        latest.forEachRemaining(block -> {});
        Iterator<DataSet> pass = begun == null ? source.iterator() : begun;
        begun = null;
        Iterator<HeapRows> blocks = flatten(pass, data -> {
            if (!weighted && data.getLabelsMaskArray() != null) {
                throw new InvalidInputException(
                        "A batch has a label mask but the first had none. Give the first a mask of ones.");
            }
            return HeapRows.of(data, width);
        });
        if (source instanceof List) {
            return blocks;
        }
        latest = checked(blocks);
        return latest;
    }

    /** An iterator may change its own source where {@link Pass} cannot reach, as inside another that it wraps. */
    private Iterator<HeapRows> checked(Iterator<HeapRows> blocks) {
        long[] sum = {0};
        return flatten(blocks, block -> {
            sum[0] += block.checksum();
            if (!blocks.hasNext()) {
                if (checksum != null && checksum != sum[0]) {
                    throw new InvalidInputException(
                            "The iterator gave other rows than on its first pass: it draws them at random, or changes its source in place. Merge the batches of one pass into a DataSet.");
                }
                checksum = sum[0];
            }
            return List.of(block).iterator();
        });
    }

    /** Unlike a stream's flatMap, this reads no further ahead than it is asked to. */
    static <A, B> Iterator<B> flatten(Iterator<? extends A> outer, Function<A, Iterator<B>> inner) {
        return new Iterator<>() {
            private Iterator<B> current = Collections.emptyIterator();

            @Override
            public boolean hasNext() {
                while (!current.hasNext() && outer.hasNext()) {
                    current = inner.apply(outer.next());
                }
                return current.hasNext();
            }

            @Override
            public B next() {
                if (!hasNext()) {
                    throw new NoSuchElementException();
                }
                return current.next();
            }
        };
    }
}
