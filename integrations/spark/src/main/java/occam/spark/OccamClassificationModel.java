package occam.spark;

import java.util.List;
import org.apache.spark.ml.linalg.Vector;
import org.apache.spark.ml.linalg.Vectors;
import org.apache.spark.ml.param.IntParam;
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
        setDefault(declaredClasses(), 0);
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

    /** Sets {@link #thresholds}. */
    public OccamClassificationModel setThresholds(double... values) {
        return with(thresholds(), values.clone());
    }

    /** What fitting read in the label's metadata, which is a parameter so that Spark saves it. It is not for users to set. */
    public IntParam declaredClasses() {
        return new IntParam(this, "declaredClasses", "learned by fit: the number of classes in the label's metadata");
    }

    /** Returns the number of classes in the label's metadata or, if that is more, one more than the highest code in training. */
    public int numClasses() {
        List<String> codes = model().response().orElseThrow().labels();
        return Math.max((Integer) getOrDefault(declaredClasses()), Integer.parseInt(codes.get(codes.size() - 1)) + 1);
    }

    /** Returns the class of one row: the most probable, unless there are {@link #thresholds}. */
    public double predict(Vector features) {
        return ClassColumns.choose(predictProbability(features).toArray(), ClassColumns.thresholds(this, numClasses()));
    }

    /** Returns the probability of each class for one row. */
    public Vector predictProbability(Vector features) {
        return Vectors.dense(ClassColumns.byCode(forecastOf(features), numClasses()));
    }

    @Override
    public StructType transformSchema(StructType schema) {
        slots(schema);
        return Columns.appendUnseen(ClassColumns.append(schema, this, numClasses()), this);
    }

    @Override
    public Dataset<Row> transform(Dataset<?> data) {
        transformSchema(data.schema());
        return flagUnseen(ClassColumns.add(data, this));
    }
}
