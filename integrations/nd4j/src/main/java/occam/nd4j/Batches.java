package occam.nd4j;

import java.util.Collections;
import java.util.Iterator;
import java.util.List;
import java.util.NoSuchElementException;
import java.util.function.Function;
import occam.core.InvalidInputException;
import org.nd4j.linalg.dataset.DataSet;
import org.nd4j.linalg.dataset.api.iterator.DataSetIterator;

/** The DataSets that hold the rows. The first is looked at beforehand, for the width and for a mask. */
final class Batches {
    private final int width;
    private final boolean weighted;
    private final Iterable<DataSet> source;

    private Batches(DataSet first, Iterable<DataSet> source) {
        this.width = Block.features(first).columns();
        this.weighted = first.getLabelsMaskArray() != null;
        this.source = source;
        Block.of(first, width); // a wrong shape should show at once
    }

    static Batches of(DataSet data) {
        return new Batches(data, List.of(data));
    }

    static Batches of(DataSetIterator iterator) {
        DataSet first = started(iterator).next();
        if (iterator.resetSupported()) {
            return new Batches(first, () -> rewound(iterator));
        }
        Iterator<Iterator<DataSet>> once = List.of(
                        flatten(List.of(List.of(first).iterator(), iterator).iterator(), part -> part))
                .iterator();
        return new Batches(first, () -> {
            if (!once.hasNext()) {
                throw new InvalidInputException(
                        "The rows are needed again, but the iterator cannot be reset. Use one that can, or merge its batches.");
            }
            return once.next();
        });
    }

    /** Returns the iterator at its start, if it can go back there, and requires a batch. */
    static DataSetIterator started(DataSetIterator iterator) {
        if (!rewound(iterator).hasNext()) {
            throw new InvalidInputException("The iterator has no batches. Check its source.");
        }
        return iterator;
    }

    private static DataSetIterator rewound(DataSetIterator iterator) {
        if (iterator.resetSupported()) {
            iterator.reset();
        }
        return iterator;
    }

    int width() {
        return width;
    }

    boolean isWeighted() {
        return weighted;
    }

    /** Starts a pass over the rows. */
    Iterator<Block> blocks() {
        return flatten(source.iterator(), data -> {
            if (!weighted && data.getLabelsMaskArray() != null) {
                throw new InvalidInputException(
                        "A batch has a label mask but the first had none. Give the first a mask of ones.");
            }
            return Block.of(data, width);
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
