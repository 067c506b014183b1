package occam.spark;

import org.apache.spark.ml.linalg.Vector;
import org.apache.spark.ml.linalg.Vectors;
import org.apache.spark.ml.util.MLReader;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.types.StructType;

/** Gives each class its probability. A class is its code, and one that training did not see has probability 0. */
public final class OccamClassificationModel extends OccamModel<OccamClassificationModel> implements ClassifierParams {
    private static final long serialVersionUID = 1L;

    /** For Spark, which calls it to copy and to load. A model comes from {@link OccamClassifier#fit}. */
    public OccamClassificationModel(String uid) {
        super(uid);
    }

    /** Returns a reader of what {@link #save} wrote. */
    public static MLReader<OccamClassificationModel> read() {
        return new Storage.Reader<>(OccamClassificationModel.class);
    }

    /** Reads what {@link #save} wrote. */
    public static OccamClassificationModel load(String path) {
        return read().load(path);
    }

    /** Sets {@link #predictionCol}. */
    public OccamClassificationModel setPredictionCol(String name) {
        return with(predictionCol(), name);
    }

    /** Sets {@link #probabilityCol}. */
    public OccamClassificationModel setProbabilityCol(String name) {
        return with(probabilityCol(), name);
    }

    /** Sets {@link #rawPredictionCol}. */
    public OccamClassificationModel setRawPredictionCol(String name) {
        return with(rawPredictionCol(), name);
    }

    /** Returns one more than the highest code in training. */
    public int numClasses() {
        return Forecasts.classCount(model().response().orElseThrow().labels());
    }

    /** Returns the most probable class of one row. */
    public double predict(Vector features) {
        return predictProbability(features).argmax();
    }

    /** Returns the probability of each class for one row. */
    public Vector predictProbability(Vector features) {
        return Vectors.dense(Forecasts.byCode(forecastOf(features)));
    }

    @Override
    public StructType transformSchema(StructType schema) {
        slots(schema);
        return Columns.appendUnseen(Forecasts.addClassColumns(schema, this), this);
    }

    @Override
    public Dataset<Row> transform(Dataset<?> data) {
        transformSchema(data.schema());
        return flagUnseen(Forecasts.addClasses(data, this));
    }
}
