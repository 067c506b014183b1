package occam.nd4j;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Iterator;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import occam.core.InvalidInputException;
import occam.core.Require;
import occam.core.Words;
import occam.core.linalg.Dense;
import occam.core.predict.AverageLine;
import occam.core.probability.Distribution;
import occam.core.probability.Interval;
import occam.core.table.RowTable;
import occam.pipeline.model.Model;
import org.nd4j.linalg.api.buffer.DataType;
import org.nd4j.linalg.api.ndarray.INDArray;
import org.nd4j.linalg.dataset.api.DataSetPreProcessor;
import org.nd4j.linalg.dataset.api.iterator.DataSetIterator;
import org.nd4j.linalg.factory.Nd4j;

/**
 * Applies a model to arrays of shape [rows, columns]. A result is a new array of the input's floating-point type, or of
 * doubles. A NaN is scored as the model scores a missing cell. It is immutable and safe to share between threads.
 */
public final class Nd4jModel {
    private final Model model;
    private final List<String> columns;
    private final int[] inputs;
    private final boolean hasLine;

    private Nd4jModel(Model model, List<String> columns) {
        this.model = model;
        this.columns = List.copyOf(columns);
        this.inputs = columns.equals(model.inputs())
                ? IntStream.range(0, columns.size()).toArray()
                : model.inputs().stream()
                        .mapToInt(name -> columns.indexOf(Words.resolve("column", name, columns)))
                        .toArray();
        this.hasLine = AverageLine.of(model.predictor()).isPresent();
    }

    /** Applies the model to arrays whose columns are its {@link Model#inputs}, as they were in training. */
    public static Nd4jModel of(Model model) {
        return of(model, model.inputs());
    }

    /** Applies the model to arrays with these columns, which may be more than it needs and in any order. */
    public static Nd4jModel of(Model model, List<String> columns) {
        return new Nd4jModel(model, columns);
    }

    /** Returns the predictive means, of shape [rows, 1]. */
    public INDArray predict(INDArray features) {
        if (hasLine) {
            return map(features, 1, rows(features), row -> new double[] {model.mean(pick(row))});
        }
        return forecast(features, 1, forecast -> new double[] {forecast.mean()});
    }

    /** Returns the predictive means of all the batches, one below another. */
    public INDArray predict(DataSetIterator batches) {
        return stack(batches, this::predict);
    }

    /** Returns [rows, 4]: the mean, the standard deviation, and the ends of the interval that holds this probability. */
    public INDArray forecast(INDArray features, double level) {
        Require.fraction("The level", level);
        return forecast(features, 4, forecast -> {
            Interval interval = forecast.interval(level);
            return new double[] {forecast.mean(), forecast.sd(), interval.lower(), interval.upper()};
        });
    }

    /** Returns the columns of the selected features. */
    public INDArray transform(INDArray features) {
        return map(
                features,
                model.transformer().columns().size(),
                rows(features),
                row -> model.transformer().transform(pick(row)));
    }

    /** Returns the selected features of all the batches, one below another. */
    public INDArray transform(DataSetIterator batches) {
        return stack(batches, this::transform);
    }

    /** Returns a serializable preprocessor that replaces a DataSet's features by the selected ones. */
    public DataSetPreProcessor preProcessor() {
        return new SelectingPreProcessor(model, columns);
    }

    /** Without a line, a forecast may depend on the row's position or other columns, so the rows go as one table. */
    private INDArray forecast(INDArray features, int width, Function<Distribution, double[]> summary) {
        if (hasLine) {
            return map(features, width, rows(features), row -> summary.apply(model.predict(pick(row))));
        }
        List<Optional<Distribution>> forecasts = model.predict(new RowTable(columns, () -> rows(features)));
        return map(
                features,
                width,
                forecasts.iterator(),
                forecast -> summary.apply(forecast.orElseThrow(() -> new InvalidInputException(
                        "One of %s is not a finite number. Correct it.", Words.quoted(model.requiredInputs())))));
    }

    private double[] pick(double[] row) {
        return Dense.tabulate(inputs.length, j -> row[inputs[j]]);
    }

    private Iterator<double[]> rows(INDArray features) {
        int width = columns.size();
        if (Matrices.requireFeatures(features).size(1) != width) {
            throw new InvalidInputException(
                    "The array has %d columns but the model takes %d: %s.",
                    features.size(1), width, Words.quoted(columns));
        }
        return Batches.flatten(Matrices.slices(features).iterator(), slice -> {
            double[] values = Matrices.copyRows(features, slice[0], slice[1]);
            return IntStream.range(0, (int) (slice[1] - slice[0]))
                    .mapToObj(i -> Arrays.copyOfRange(values, i * width, (i + 1) * width))
                    .iterator();
        });
    }

    private static <T> INDArray map(INDArray features, int width, Iterator<T> rows, Function<T, double[]> work) {
        double[] values = new double[Math.multiplyExact(features.rows(), width)];
        for (int i = 0; rows.hasNext(); i++) {
            try {
                System.arraycopy(work.apply(rows.next()), 0, values, i * width, width);
            } catch (InvalidInputException e) {
                throw new InvalidInputException("Row %d of the array, counting from 0: %s", i, e.getMessage());
            }
        }
        return Matrices.of(
                values, features.rows(), width, features.dataType().isFPType() ? features.dataType() : DataType.DOUBLE);
    }

    private static INDArray stack(DataSetIterator batches, UnaryOperator<INDArray> work) {
        List<INDArray> parts = new ArrayList<>();
        new Pass(batches).forEachRemaining(batch -> parts.add(work.apply(HeapRows.features(batch))));
        return Nd4j.concat(0, parts.toArray(INDArray[]::new));
    }
}
