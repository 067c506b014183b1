package occam.spark;

import java.util.Arrays;
import java.util.List;
import occam.core.InvalidInputException;
import occam.core.family.ClassForecast;
import occam.core.linalg.Dense;
import occam.core.probability.Distribution;
import org.apache.spark.ml.attribute.AttributeGroup;
import org.apache.spark.ml.attribute.NominalAttribute;
import org.apache.spark.ml.linalg.SQLDataTypes;
import org.apache.spark.ml.linalg.Vector;
import org.apache.spark.ml.linalg.Vectors;
import org.apache.spark.ml.param.IntParam;
import org.apache.spark.ml.util.MLReader;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.Metadata;
import org.apache.spark.sql.types.StructField;

/** Gives each class its probability. A class is its code, and one that training did not see has probability 0. */
public final class OccamClassificationModel extends OccamModel<OccamClassificationModel>
        implements ClassifierParams<OccamClassificationModel> {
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
        return choose(predictProbability(features).toArray(), checkedThresholds(this, numClasses()));
    }

    /** Returns the probability of each class for one row. */
    public Vector predictProbability(Vector features) {
        return Vectors.dense(byCode(forecastOf(features), numClasses()));
    }

    @Override
    List<StructField> outputs(Slots input) {
        return columns(this, numClasses());
    }

    /** Later stages learn the number of classes from the columns' metadata. It is 0 if it is not yet known. */
    static List<StructField> columns(ClassifierParams<?> stage, int classes) {
        checkedThresholds(stage, classes);
        NominalAttribute codes = NominalAttribute.defaultAttr();
        Metadata levels = (classes == 0 ? codes : codes.withNumValues(classes)).toMetadata();
        return List.of(
                vector(stage.getRawPredictionCol(), classes),
                vector(stage.getProbabilityCol(), classes),
                new StructField(stage.getPredictionCol(), DataTypes.DoubleType, true, levels));
    }

    private static StructField vector(String name, int classes) {
        Metadata size =
                classes == 0 || name.isEmpty() ? Metadata.empty() : new AttributeGroup(name, classes).toMetadata();
        return new StructField(name, SQLDataTypes.VectorType(), true, size);
    }

    @Override
    void addOutputs(Transformation rows) {
        int classes = numClasses();
        double[] thresholds = checkedThresholds(this, classes);
        rows.addForecast(getRawPredictionCol(), forecast -> {
            double[] p = byCode(forecast, classes);
            return Vectors.dense(Dense.tabulate(classes, c -> Math.log(Math.max(Double.MIN_NORMAL, p[c]))));
        });
        rows.addForecast(getProbabilityCol(), forecast -> Vectors.dense(byCode(forecast, classes)));
        rows.addForecast(getPredictionCol(), forecast -> choose(byCode(forecast, classes), thresholds));
    }

    private static double[] byCode(Distribution forecast, int classes) {
        List<String> labels = ((ClassForecast) forecast).labels();
        double[] probabilities = new double[classes];
        for (int c = 0; c < labels.size(); c++) {
            probabilities[Integer.parseInt(labels.get(c))] = forecast.massAt(c);
        }
        return probabilities;
    }

    /** A class of probability 0 is never chosen, even at a threshold of 0. */
    private static double choose(double[] probabilities, double[] thresholds) {
        double[] ratios = probabilities.clone();
        for (int c = 0; c < thresholds.length; c++) {
            ratios[c] = ratios[c] == 0 ? 0 : ratios[c] / thresholds[c];
        }
        return Vectors.dense(ratios).argmax();
    }

    private static double[] checkedThresholds(ClassifierParams<?> stage, int classes) {
        double[] thresholds = stage.getThresholds();
        if (!Arrays.stream(thresholds).allMatch(t -> t >= 0 && Double.isFinite(t))
                || Arrays.stream(thresholds).filter(t -> t == 0).count() > 1) {
            throw new InvalidInputException(
                    "thresholds must be positive numbers, of which one may be 0, not %s.", Arrays.toString(thresholds));
        }
        if (thresholds.length > 0 && classes > 0 && thresholds.length != classes) {
            throw new InvalidInputException(
                    "thresholds has %d values for %d classes. Give one for each.", thresholds.length, classes);
        }
        return thresholds;
    }
}
