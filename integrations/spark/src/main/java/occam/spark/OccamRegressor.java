package occam.spark;

import java.util.List;
import java.util.Optional;
import occam.core.family.Family;
import org.apache.spark.ml.util.Identifiable;
import org.apache.spark.ml.util.MLReader;
import org.apache.spark.sql.types.StructField;
import org.apache.spark.sql.types.StructType;

/** Linear regression averaged over subsets of the features, each weighted by its posterior probability. */
public final class OccamRegressor extends OccamEstimator<OccamRegressor, OccamRegressionModel>
        implements RegressorParams<OccamRegressor> {
    private static final long serialVersionUID = 1L;

    /** Starts with the default parameters. */
    public OccamRegressor() {
        this(Identifiable.randomUID("occamRegressor"));
    }

    /** Starts with the default parameters and this identifier. */
    public OccamRegressor(String uid) {
        super(uid);
    }

    /** Returns a reader of what {@link #save} wrote. */
    public static MLReader<OccamRegressor> read() {
        return new Storage.Reader<>(OccamRegressor.class);
    }

    /** Reads what {@link #save} wrote. */
    public static OccamRegressor load(String path) {
        return read().load(path);
    }

    @Override
    boolean fitsClasses(Optional<Family> named, boolean looksLikeClasses) {
        return false;
    }

    @Override
    OccamRegressionModel newModel() {
        return new OccamRegressionModel(uid());
    }

    @Override
    List<StructField> outputs(StructType input) {
        return OccamRegressionModel.columns(this);
    }
}
