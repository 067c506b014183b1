package occam.nd4j;

import java.util.Arrays;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import occam.core.InvalidInputException;
import org.nd4j.linalg.api.buffer.DataType;
import org.nd4j.linalg.api.concurrency.AffinityManager;
import org.nd4j.linalg.api.ndarray.INDArray;
import org.nd4j.linalg.factory.Nd4j;
import org.nd4j.linalg.indexing.NDArrayIndex;

/** Moves numbers between ND4J and Java in bulk. ND4J's own {@code toDoubleMatrix} makes an array for every row. */
final class Matrices {
    private static final int SLICE_CELLS = 1 << 19;

    private Matrices() {}

    /** Requires a numeric matrix with a row for each example. */
    static INDArray requireFeatures(INDArray array) {
        if (array.rank() != 2 || array.dataType() == DataType.UTF8) {
            throw new InvalidInputException(
                    "The features must be numbers of shape [rows, columns], not %s of shape %s. Reshape them.",
                    array.dataType(), Arrays.toString(array.shape()));
        }
        return array;
    }

    /** Returns the limits of slices of rows that are small enough to copy. */
    static Stream<long[]> slices(INDArray matrix) {
        long step = Math.max(1, SLICE_CELLS / Math.max(1, matrix.size(1)));
        return LongStream.iterate(0, from -> from < matrix.size(0), from -> from + step)
                .mapToObj(from -> new long[] {from, Math.min(matrix.size(0), from + step)});
    }

    /** Copies some rows, one after another, whatever the matrix's type, order and strides. */
    static double[] copyRows(INDArray matrix, long from, long to) {
        double[] values = new double[Math.toIntExact((to - from) * matrix.size(1))];
        if (values.length > 0) {
            try (INDArray copy = Nd4j.createUninitializedDetached(DataType.DOUBLE, 'c', to - from, matrix.size(1))) {
                copy.assign(matrix.get(NDArrayIndex.interval(from, to), NDArrayIndex.all()));
                Nd4j.getAffinityManager().ensureLocation(copy, AffinityManager.Location.HOST);
                copy.data().asNioDouble().get(values);
            }
        }
        return values;
    }

    /** Returns a matrix from its rows, one after another. */
    static INDArray of(double[] values, int rows, int columns, DataType type) {
        return values.length == 0
                ? Nd4j.create(type, rows, columns)
                : Nd4j.create(values, new long[] {rows, columns}, new long[] {columns, 1}, 'c', type);
    }
}
