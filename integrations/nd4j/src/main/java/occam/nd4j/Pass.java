package occam.nd4j;

import java.util.Iterator;
import java.util.function.Supplier;
import occam.core.InvalidInputException;
import org.jspecify.annotations.Nullable;
import org.nd4j.linalg.api.ndarray.INDArray;
import org.nd4j.linalg.dataset.DataSet;
import org.nd4j.linalg.dataset.api.DataSetPreProcessor;
import org.nd4j.linalg.dataset.api.iterator.DataSetIterator;

/**
 * One pass over an iterator that leaves its source as it was. ND4J's normalisers work in place, and its iterators may
 * hand them views or stored DataSets, which a later pass would normalise again. So the preprocessor is given copies.
 */
final class Pass implements Iterator<DataSet> {
    private final DataSetIterator source;
    private final @Nullable OnCopies onCopies;

    /** Goes back to the start, if the iterator can, and requires a batch. */
    Pass(DataSetIterator source) {
        this.source = source;
        DataSetPreProcessor own = preProcessor(source);
        this.onCopies = own == null ? null : new OnCopies(own);
        boolean any = guarded(() -> {
            if (source.resetSupported()) {
                source.reset();
            }
            return source.hasNext();
        });
        if (!any) {
            throw new InvalidInputException("The iterator has no batches. Check its source.");
        }
    }

    private static @Nullable DataSetPreProcessor preProcessor(DataSetIterator source) {
        try {
            return source.getPreProcessor();
        } catch (UnsupportedOperationException e) {
            return null; // as iterators that take none often answer
        }
    }

    @Override
    public boolean hasNext() {
        return guarded(source::hasNext);
    }

    @Override
    public DataSet next() {
        DataSet batch = guarded(source::next);
        return onCopies == null ? batch : onCopies.detach(batch);
    }

    /** The iterator has its own preprocessor back after every step, since a pass may be left unfinished. */
    private <T> T guarded(Supplier<T> step) {
        if (onCopies == null) {
            return step.get();
        }
        source.setPreProcessor(onCopies);
        try {
            return step.get();
        } finally {
            source.setPreProcessor(onCopies.own);
        }
    }

    @SuppressWarnings({"serial", "ReferenceEquality"}) // it stands in for one step, and tells batches by identity
    private static final class OnCopies implements DataSetPreProcessor {
        final DataSetPreProcessor own;
        private final Thread reader = Thread.currentThread();
        private volatile boolean prefetchesInPlace;
        private org.nd4j.linalg.dataset.api.@Nullable DataSet last;
        private DataSet raw = new DataSet();

        OnCopies(DataSetPreProcessor own) {
            this.own = own;
        }

        @Override
        public void preProcess(org.nd4j.linalg.dataset.api.DataSet batch) {
            DataSet before = sharing(batch);
            DataSet copy = new DataSet(
                    dup(batch.getFeatures()),
                    dup(batch.getLabels()),
                    dup(batch.getFeaturesMaskArray()),
                    dup(batch.getLabelsMaskArray()));
            fill(batch, copy);
            own.preProcess(batch);
            if (Thread.currentThread() == reader) {
                last = batch;
                raw = before;
            } else if (before.getFeatures().isView() && !before.getFeatures().equals(copy.getFeatures())) {
                prefetchesInPlace = true;
            }
        }

        /** Returns the preprocessed arrays. The iterator's DataSet gets its own back, unless it is marked as done. */
        DataSet detach(DataSet batch) {
            if (prefetchesInPlace) {
                throw new InvalidInputException(
                        "The iterator prefetches views that its preprocessor changes in place, so some rows would be preprocessed twice. Give the iterator that it wraps, on fresh arrays.");
            }
            DataSet done = sharing(batch);
            if (batch == last && !batch.isPreProcessed()) {
                fill(batch, raw);
            }
            last = null;
            return done;
        }

        private static DataSet sharing(org.nd4j.linalg.dataset.api.DataSet batch) {
            return new DataSet(
                    batch.getFeatures(), batch.getLabels(), batch.getFeaturesMaskArray(), batch.getLabelsMaskArray());
        }

        private static void fill(org.nd4j.linalg.dataset.api.DataSet batch, DataSet from) {
            batch.setFeatures(from.getFeatures());
            batch.setLabels(from.getLabels());
            batch.setFeaturesMaskArray(from.getFeaturesMaskArray());
            batch.setLabelsMaskArray(from.getLabelsMaskArray());
        }

        private static @Nullable INDArray dup(@Nullable INDArray array) {
            return array == null ? null : array.dup();
        }
    }
}
