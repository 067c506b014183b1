package occam.spark;

import java.util.List;
import java.util.Optional;
import occam.core.family.Family;
import occam.pipeline.model.Keep;
import org.apache.spark.ml.linalg.SQLDataTypes;
import org.apache.spark.ml.util.Identifiable;
import org.apache.spark.ml.util.MLReader;
import org.apache.spark.sql.types.StructField;
import org.apache.spark.sql.types.StructType;

/** Selects the features that matter together for a label, by the Bayesian evidence for their subsets. A label of 0 and 1, or
 * one from StringIndexer, is taken as classes. */
public final class OccamSelector extends OccamEstimator<OccamSelector, OccamSelectorModel>
        implements SelectorParams<OccamSelector> {
    private static final long serialVersionUID = 1L;

    /** Starts with the default parameters. */
    public OccamSelector() {
        this(Identifiable.randomUID("occamSelector"));
    }

    /** Starts with the default parameters and this identifier. */
    public OccamSelector(String uid) {
        super(uid);
    }

    /** Returns a reader of what {@link #save} wrote. */
    public static MLReader<OccamSelector> read() {
        return new Storage.Reader<>(OccamSelector.class);
    }

    /** Reads what {@link #save} wrote. */
    public static OccamSelector load(String path) {
        return read().load(path);
    }

    @Override
    boolean fitsClasses(Optional<Family> named, boolean looksLikeClasses) {
        return named.map(Family::hasClasses).orElse(looksLikeClasses);
    }

    @Override
    OccamSelectorModel newModel() {
        return new OccamSelectorModel(uid());
    }

    @Override
    List<StructField> outputs(StructType input) {
        Keep.parse(getKeep());
        return List.of(Columns.output(getOutputCol(), SQLDataTypes.VectorType()));
    }
}
