package occam.spark;

import java.util.Optional;
import occam.core.family.Family;
import org.apache.spark.ml.util.Identifiable;
import org.apache.spark.ml.util.MLReader;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.types.StructType;

/** Logistic or multinomial regression that weighs subsets of the features. The labels are whole numbers from 0. */
public final class OccamClassifier extends OccamEstimator<OccamClassifier, OccamClassificationModel>
        implements ClassifierParams {
    private static final long serialVersionUID = 1L;

    /** Starts with the default parameters. */
    public OccamClassifier() {
        this(Identifiable.randomUID("occamClassifier"));
    }

    /** Starts with the default parameters and this identifier. */
    public OccamClassifier(String uid) {
        super(uid);
    }

    /** Returns a reader of what {@link #save} wrote. */
    public static MLReader<OccamClassifier> read() {
        return new Storage.Reader<>(OccamClassifier.class);
    }

    /** Reads what {@link #save} wrote. */
    public static OccamClassifier load(String path) {
        return read().load(path);
    }

    /** Sets {@link #predictionCol}. */
    public OccamClassifier setPredictionCol(String name) {
        return with(predictionCol(), name);
    }

    /** Sets {@link #probabilityCol}. */
    public OccamClassifier setProbabilityCol(String name) {
        return with(probabilityCol(), name);
    }

    /** Sets {@link #rawPredictionCol}. */
    public OccamClassifier setRawPredictionCol(String name) {
        return with(rawPredictionCol(), name);
    }

    /** Sets {@link #thresholds}. */
    public OccamClassifier setThresholds(double... values) {
        return with(thresholds(), values.clone());
    }

    @Override
    boolean fitsClasses(Optional<Family> named, boolean looksLikeClasses) {
        return true;
    }

    @Override
    OccamClassificationModel newModel() {
        return new OccamClassificationModel(uid());
    }

    @Override
    StructType addOutputs(StructType schema) {
        return ClassColumns.append(schema, this, declared(schema));
    }

    @Override
    public OccamClassificationModel fit(Dataset<?> data) {
        OccamClassificationModel model = super.fit(data);
        return model.with(model.declaredClasses(), declared(data.schema()));
    }

    private int declared(StructType schema) {
        return ClassColumns.declared(Columns.number(schema, getLabelCol()));
    }
}
