package occam.spark;

import java.util.List;
import java.util.Optional;
import occam.core.family.Family;
import org.apache.spark.ml.attribute.Attribute;
import org.apache.spark.ml.attribute.BinaryAttribute;
import org.apache.spark.ml.attribute.NominalAttribute;
import org.apache.spark.ml.util.Identifiable;
import org.apache.spark.ml.util.MLReader;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.types.StructField;
import org.apache.spark.sql.types.StructType;

/** Logistic or multinomial regression that weighs subsets of the features. The labels are whole numbers from 0. */
public final class OccamClassifier extends OccamEstimator<OccamClassifier, OccamClassificationModel>
        implements ClassifierParams<OccamClassifier> {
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

    @Override
    boolean fitsClasses(Optional<Family> named, boolean looksLikeClasses) {
        return true;
    }

    @Override
    OccamClassificationModel newModel() {
        return new OccamClassificationModel(uid());
    }

    @Override
    List<StructField> outputs(StructType input) {
        return OccamClassificationModel.columns(this, declared(input));
    }

    @Override
    public OccamClassificationModel fit(Dataset<?> data) {
        OccamClassificationModel model = super.fit(data);
        return Settings.set(model, model.declaredClasses(), declared(data.schema()));
    }

    /** Returns how many classes the label's metadata declares, or 0. */
    private int declared(StructType schema) {
        Attribute attribute = Attribute.fromStructField(Columns.number(schema, getLabelCol()));
        if (attribute instanceof NominalAttribute nominal
                && nominal.getNumValues().isDefined()) {
            return (Integer) nominal.getNumValues().get();
        }
        return attribute instanceof BinaryAttribute ? 2 : 0;
    }
}
