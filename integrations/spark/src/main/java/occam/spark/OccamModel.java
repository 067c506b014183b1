package occam.spark;

import java.io.IOException;
import java.io.ObjectInputStream;
import java.io.ObjectOutputStream;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import occam.pipeline.model.Model;
import org.apache.spark.ml.param.Param;
import org.apache.spark.ml.param.ParamMap;
import org.apache.spark.ml.util.MLWritable;
import org.apache.spark.ml.util.MLWriter;
import org.apache.spark.sql.types.StructField;
import org.apache.spark.sql.types.StructType;
import org.jspecify.annotations.Nullable;

/**
 * What the selector's and the regressor's models share: the outcome of a search, which can be saved.
 *
 * @param <M> the model's own type
 */
public abstract class OccamModel<M extends OccamModel<M>> extends org.apache.spark.ml.Model<M>
        implements OccamParams, MLWritable {
    private static final long serialVersionUID = 1L;

    private final String uid;
    private transient @Nullable Model model;
    private transient @Nullable TrainingSummary summary;

    OccamModel(String uid) {
        this.uid = uid;
        Settings.setDefaults(this);
    }

    final void setFitted(Model fitted, @Nullable TrainingSummary found) {
        this.model = fitted;
        this.summary = found;
    }

    @Override
    public final String uid() {
        return uid;
    }

    /** Returns the same model outside Spark, for a service or for the command line's {@code predict}. */
    public Model model() {
        return fitted();
    }

    private Model fitted() {
        if (model == null) {
            throw new IllegalStateException("This model is empty. Get one from fit or load.");
        }
        return model;
    }

    /** Returns how many features an input vector has. */
    public int numFeatures() {
        return fitted().encoding().layout().width();
    }

    /** Returns each feature's posterior probability of being in the model, by name and in the vector's order. */
    public Map<String, Double> inclusion() {
        Map<String, Double> inclusion = new LinkedHashMap<>();
        fitted().scores().forEach(score -> inclusion.put(score.name(), score.inclusion()));
        return Collections.unmodifiableMap(inclusion);
    }

    /** Returns whether there is a {@link #summary}, as there is after a fit but not after a load. */
    public boolean hasSummary() {
        return summary != null;
    }

    /** Returns what the fit found beyond the model. */
    public TrainingSummary summary() {
        if (summary == null) {
            throw new IllegalStateException("A model that was loaded has no training summary.");
        }
        return summary;
    }

    /** Sets {@link #featuresCol}. */
    public M setFeaturesCol(String name) {
        return with(featuresCol(), name);
    }

    /** Sets {@link #missing}. */
    public M setMissing(String rule) {
        return with(missing(), rule);
    }

    @Override
    public M copy(ParamMap extra) {
        M copy = defaultCopy(extra);
        copy.setFitted(fitted(), summary);
        return copy.setParent(parent());
    }

    @Override
    public MLWriter write() {
        return new Storage.Writer(this);
    }

    final List<String> featureNames() {
        return fitted().encoding().layout().columns();
    }

    final StructField input(StructType schema) {
        return Columns.vector(schema, getFeaturesCol());
    }

    /** Returns the input's slots, once they are known to match those of training. */
    final Slots slots(StructType schema) {
        Slots slots = new Slots(input(schema), numFeatures());
        slots.requireOrder(featureNames());
        return slots;
    }

    final InputCheck check(int[] needed) {
        return new InputCheck(getFeaturesCol(), featureNames(), needed, Settings.dropsMissing(this));
    }

    @SuppressWarnings("unchecked") // M is this class's own type
    final <T> M with(Param<T> param, T value) {
        return (M) set(param, value);
    }

    private void writeObject(ObjectOutputStream out) throws IOException {
        out.defaultWriteObject();
        out.writeObject(fitted().toJson());
    }

    private void readObject(ObjectInputStream in) throws IOException, ClassNotFoundException {
        in.defaultReadObject();
        model = Model.fromJson((String) in.readObject());
    }
}
