package occam.spark;

import java.util.Arrays;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import occam.core.probability.Distribution;
import occam.pipeline.model.Model;
import org.apache.spark.ml.linalg.Vector;
import org.apache.spark.ml.param.IntArrayParam;
import org.apache.spark.ml.param.ParamMap;
import org.apache.spark.ml.util.MLWritable;
import org.apache.spark.ml.util.MLWriter;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.types.StructField;
import org.apache.spark.sql.types.StructType;
import org.jspecify.annotations.Nullable;

/**
 * What the stages' models share: the outcome of a search, which can be saved.
 *
 * @param <M> the model's own type
 */
public abstract class OccamModel<M extends OccamModel<M>> extends org.apache.spark.ml.Model<M>
        implements OccamParams<M>, MLWritable {
    private static final long serialVersionUID = 2L;

    private final String uid;

    /** The model travels as text in this field, which is how models that users serialized hold it. */
    private @Nullable String json;

    private transient volatile @Nullable Model model;
    private transient @Nullable TrainingSummary summary;

    OccamModel(String uid) {
        this.uid = uid;
        Settings.setDefaults(this);
        setDefault(unseenSigns(), new int[0]);
        setDefault(slotsRead(), new int[0]);
    }

    /** One that an earlier release serialized lacks the later parameters, which a copy has. */
    final Object readResolve() {
        return copy(ParamMap.empty());
    }

    final void setFitted(Model fitted, @Nullable TrainingSummary found) {
        this.json = fitted.toJson();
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
        if (json == null) {
            throw new IllegalStateException("This model is empty. Get one from fit or load.");
        }
        Model known = model;
        if (known == null) {
            known = Model.fromJson(json);
            model = known;
        }
        return known;
    }

    /** Returns how many features an input vector has. */
    public int numFeatures() {
        return narrowing().width();
    }

    /** The width of a very wide sparse input and then the slots that are read, which is a parameter so that Spark saves it. It is not for users to set. */
    public IntArrayParam slotsRead() {
        return new IntArrayParam(
                this, "slotsRead", "learned by fit: the width of a sparse vector, and the slots that are read");
    }

    final Narrowing narrowing() {
        int[] read = getOrDefault(slotsRead());
        return read.length == 0
                ? new Narrowing(featureNames().size(), read)
                : new Narrowing(read[0], Arrays.copyOfRange(read, 1, read.length));
    }

    /** Returns each feature's posterior probability of being in the model, by name and in the vector's order. */
    public Map<String, Double> inclusion() {
        Map<String, Double> inclusion = new LinkedHashMap<>();
        fitted().scores().forEach(score -> inclusion.put(score.name(), score.inclusion()));
        return Collections.unmodifiableMap(inclusion);
    }

    /** What fitting learned about the levels, which is a parameter so that Spark saves it. It is not for users to set. */
    public IntArrayParam unseenSigns() {
        return new IntArrayParam(this, "unseenSigns", "learned by fit: the slot values that show an unseen level");
    }

    /** Returns the features of a row that show a level that training did not see; there are usually none. */
    public List<String> unseen(Vector features) {
        return levels().in(narrowing().of(features, getFeaturesCol()));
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

    @Override
    public M copy(ParamMap extra) {
        OccamModel<M> copy = defaultCopy(extra);
        copy.json = json;
        copy.model = model;
        copy.summary = summary;
        return copy.setParent(parent());
    }

    @Override
    public MLWriter write() {
        return new Storage.Writer(this);
    }

    /** Returns the columns that it adds to an input with these slots. One whose name is empty is not written. */
    abstract List<StructField> outputs(Slots input);

    /** Computes those columns. */
    abstract void addOutputs(Transformation rows);

    @Override
    public StructType transformSchema(StructType schema) {
        Slots slots = new Slots(Columns.vector(schema, getFeaturesCol()), numFeatures());
        slots.requireNames(featureNames(), narrowing());
        return Columns.append(schema, outputs(slots), this);
    }

    @Override
    public Dataset<Row> transform(Dataset<?> data) {
        Transformation rows = new Transformation(this, data);
        addOutputs(rows);
        UnseenLevels levels = levels();
        rows.add(getUnseenCol(), List.of(), row -> !levels.in(row).isEmpty());
        return rows.result();
    }

    final List<String> featureNames() {
        return fitted().encoding().layout().columns();
    }

    final InputCheck check(int[] needed) {
        return new InputCheck(
                getFeaturesCol(),
                narrowing(),
                featureNames(),
                needed,
                Settings.dropsMissing(this),
                getStrict() ? levels() : null);
    }

    final Distribution forecastOf(Vector whole) {
        Vector features = narrowing().of(whole, getFeaturesCol());
        Distribution forecast = fitted().predict(features.toArray());
        if (getStrict()) {
            levels().requireNone(features);
        }
        return forecast;
    }

    private UnseenLevels levels() {
        return new UnseenLevels(getOrDefault(unseenSigns()), featureNames());
    }
}
