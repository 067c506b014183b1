package occam.spark;

import java.util.List;
import java.util.stream.IntStream;
import occam.core.Require;
import occam.core.linalg.Dense;
import occam.core.predict.AverageLine;
import occam.core.probability.Distribution;
import occam.core.probability.Interval;
import org.apache.spark.ml.linalg.Vector;
import org.apache.spark.ml.linalg.Vectors;
import org.apache.spark.ml.util.MLReader;
import org.apache.spark.sql.RowFactory;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.StructField;
import org.apache.spark.sql.types.StructType;

/** Predicts with the average of the most probable models. */
public final class OccamRegressionModel extends OccamModel<OccamRegressionModel>
        implements RegressorParams<OccamRegressionModel> {
    private static final long serialVersionUID = 1L;
    private static final StructType INTERVAL =
            new StructType().add("lower", DataTypes.DoubleType).add("upper", DataTypes.DoubleType);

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
    List<StructField> outputs(Slots input) {
        return columns(this);
    }

    static List<StructField> columns(RegressorParams<?> stage) {
        Require.fraction("level", stage.getLevel());
        return List.of(
                Columns.output(stage.getPredictionCol(), DataTypes.DoubleType),
                Columns.output(stage.getVarianceCol(), DataTypes.DoubleType),
                Columns.output(stage.getIntervalCol(), INTERVAL));
    }

    /** The mean needs only one line. */
    @Override
    void addOutputs(Transformation rows) {
        AverageLine line = line();
        double level = getLevel();
        rows.add(getPredictionCol(), model().predictor().usedColumns(), row -> line.at(row::apply));
        rows.addForecast(getVarianceCol(), Distribution::variance);
        rows.addForecast(getIntervalCol(), forecast -> {
            Interval range = forecast.interval(level);
            return RowFactory.create(range.lower(), range.upper());
        });
    }

    private AverageLine line() {
        return AverageLine.of(model().predictor()).orElseThrow();
    }
}
