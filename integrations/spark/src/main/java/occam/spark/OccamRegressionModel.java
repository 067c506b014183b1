package occam.spark;

import java.util.stream.IntStream;
import occam.core.linalg.Dense;
import occam.core.predict.AverageLine;
import occam.core.probability.Distribution;
import org.apache.spark.ml.linalg.Vector;
import org.apache.spark.ml.linalg.Vectors;
import org.apache.spark.ml.util.MLReader;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.types.StructType;

/** Predicts with the average of the most probable models. */
public final class OccamRegressionModel extends OccamModel<OccamRegressionModel> implements RegressorParams {
    private static final long serialVersionUID = 1L;

    /** For Spark, which calls it to copy and to load. A model comes from {@link OccamRegressor#fit}. */
    public OccamRegressionModel(String uid) {
        super(uid);
    }

    /** Returns a reader of what {@link #save} wrote. */
    public static MLReader<OccamRegressionModel> read() {
        return new Storage.Reader<>(OccamRegressionModel.class);
    }

    /** Reads what {@link #save} wrote. */
    public static OccamRegressionModel load(String path) {
        return read().load(path);
    }

    /** Sets {@link #predictionCol}. */
    public OccamRegressionModel setPredictionCol(String name) {
        return with(predictionCol(), name);
    }

    /** Sets {@link #varianceCol}. */
    public OccamRegressionModel setVarianceCol(String name) {
        return with(varianceCol(), name);
    }

    /** Sets {@link #intervalCol}. */
    public OccamRegressionModel setIntervalCol(String name) {
        return with(intervalCol(), name);
    }

    /** Sets {@link #level}. */
    public OccamRegressionModel setLevel(double probability) {
        return with(level(), probability);
    }

    /** Returns the averaged coefficients, which with the {@link #intercept} give the prediction. */
    public Vector coefficients() {
        int count = featureNames().size();
        return Vectors.sparse(
                        numFeatures(),
                        IntStream.range(0, count).map(narrowing()::slotOf).toArray(),
                        Dense.tabulate(count, line()::slope))
                .compressed();
    }

    /** Returns the averaged intercept. */
    public double intercept() {
        return line().intercept();
    }

    /** Returns the predictive mean for one row. */
    public double predict(Vector features) {
        return forecast(features).mean();
    }

    /** Returns the predictive distribution for one row. */
    public Distribution forecast(Vector features) {
        return forecastOf(features);
    }

    @Override
    public StructType transformSchema(StructType schema) {
        slots(schema);
        return Columns.appendUnseen(Forecasts.addColumns(schema, this), this);
    }

    @Override
    public Dataset<Row> transform(Dataset<?> data) {
        transformSchema(data.schema());
        return flagUnseen(Forecasts.add(data, this));
    }

    AverageLine line() {
        return AverageLine.of(model().predictor()).orElseThrow();
    }
}
