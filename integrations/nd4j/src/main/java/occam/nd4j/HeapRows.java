package occam.nd4j;

import java.util.Arrays;
import java.util.Iterator;
import occam.core.InvalidInputException;
import occam.core.stats.Accumulator;
import org.jspecify.annotations.Nullable;
import org.nd4j.linalg.api.ndarray.INDArray;
import org.nd4j.linalg.dataset.api.DataSet;

/** Some rows of a DataSet, copied to the Java heap. */
final class HeapRows {
    final int width;

    /** One row after another. */
    final double[] features;

    final double[] labels;
    final double[] weights;

    private HeapRows(INDArray x, INDArray y, @Nullable INDArray mask, long from, long to) {
        this.width = x.columns();
        this.features = Matrices.copyRows(x, from, to);
        this.labels = Matrices.copyRows(y, from, to);
        this.weights =
                mask == null ? Arrays.stream(labels).map(label -> 1).toArray() : Matrices.copyRows(mask, from, to);
    }

    /** Checks a DataSet, and copies each block when it is asked for. */
    static Iterator<HeapRows> of(DataSet data, int width) {
        INDArray x = features(data);
        if (x.size(1) != width) {
            throw new InvalidInputException(
                    "A batch has %d features but the first had %d. Give every batch the same columns.",
                    x.size(1), width);
        }
        INDArray y = column("labels", data.getLabels(), x.size(0));
        INDArray mask =
                data.getLabelsMaskArray() == null ? null : column("weights", data.getLabelsMaskArray(), x.size(0));
        return Matrices.slices(x)
                .map(slice -> new HeapRows(x, y, mask, slice[0], slice[1]))
                .iterator();
    }

    static INDArray features(DataSet data) {
        if (data.getFeatures() == null) {
            throw new InvalidInputException("The DataSet has no features. Give it a matrix of shape [rows, columns].");
        }
        return Matrices.requireFeatures(data.getFeatures());
    }

    private static INDArray column(String what, @Nullable INDArray values, long rows) {
        if (values == null || values.length() != rows || (rows > 1 && !values.isVector())) {
            throw new InvalidInputException(
                    "The %s must be one number for each of the %,d rows, but %s. Give a single column.",
                    what,
                    rows,
                    values == null ? "there are none" : "their shape is " + Arrays.toString(values.shape()));
        }
        return values.rank() == 2 && values.size(0) == rows ? values : values.reshape(rows, 1);
    }

    int size() {
        return labels.length;
    }

    /** Returns a hash of the rows, which adds up over blocks whatever the rows' order. */
    long checksum() {
        long sum = 0;
        for (int i = 0; i < size(); i++) {
            long hash = mix(mix(1, labels[i]), weights[i]);
            for (int j = i * width; j < (i + 1) * width; j++) {
                hash = mix(hash, features[j]);
            }
            sum += hash;
        }
        return sum;
    }

    private static long mix(long hash, double value) {
        return Long.rotateLeft((hash ^ Double.doubleToLongBits(value)) * 0x9e3779b97f4a7c15L, 31);
    }

    void addTo(Accumulator sums) {
        double[] row = new double[width];
        for (int i = 0; i < size(); i++) {
            System.arraycopy(features, i * width, row, 0, width);
            sums.add(row, labels[i], weights[i]);
        }
    }

    /** Returns a row's features, label and weight. */
    double[] row(int i) {
        double[] row = new double[width + 2];
        System.arraycopy(features, i * width, row, 0, width);
        row[width] = labels[i];
        row[width + 1] = weights[i];
        return row;
    }
}
