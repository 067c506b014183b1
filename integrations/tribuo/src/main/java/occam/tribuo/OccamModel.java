package occam.tribuo;

import com.google.protobuf.Any;
import com.google.protobuf.InvalidProtocolBufferException;
import com.oracle.labs.mlrg.olcut.util.Pair;
import java.io.Serializable;
import java.util.Collection;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Function;
import occam.core.predict.AverageLine;
import occam.core.probability.Distribution;
import occam.pipeline.model.Model;
import org.tribuo.Example;
import org.tribuo.Excuse;
import org.tribuo.ImmutableFeatureMap;
import org.tribuo.ImmutableOutputInfo;
import org.tribuo.Prediction;
import org.tribuo.SparseModel;
import org.tribuo.protos.core.ModelProto;
import org.tribuo.provenance.ModelProvenance;
import org.tribuo.regression.Regressor;

/** Predicts a mean and a variance, noise included, with the average of the most probable models. */
public final class OccamModel extends SparseModel<Regressor> {
    private static final long serialVersionUID = 1L;

    private final transient Map<String, Model> models;
    private final transient Map<String, Function<Example<?>, double[]>> readers;
    private final boolean strict;

    /** Takes one model for each dimension, in Tribuo's order. */
    OccamModel(
            String name,
            ModelProvenance provenance,
            ImmutableFeatureMap features,
            ImmutableOutputInfo<Regressor> outputs,
            Map<String, Model> models,
            boolean strict) {
        super(
                name,
                provenance,
                features,
                outputs,
                false,
                each(models, model -> model.encoding().termsOf(model.predictor().usedColumns())));
        this.models = Collections.unmodifiableMap(models);
        this.readers = each(models, model -> Examples.reader(model, features));
        this.strict = strict;
    }

    private static <T> Map<String, T> each(Map<String, Model> models, Function<Model, T> value) {
        Map<String, T> values = new LinkedHashMap<>();
        models.forEach((dimension, model) -> values.put(dimension, value.apply(model)));
        return values;
    }

    /** Returns each dimension's model outside Tribuo, for a service or for the command line's {@code predict}. */
    public Map<String, Model> models() {
        return models;
    }

    /**
     * Returns the example's features that training did not see and that are not zero. Tribuo makes a feature of each
     * level of a category, so this is how an unseen level shows. A prediction ignores them.
     */
    public List<String> unseen(Example<Regressor> example) {
        return Examples.unseen(example, featureIDMap);
    }

    /** Returns a copy that refuses an example with {@link #unseen} features, and still does once saved and loaded. */
    public OccamModel strict() {
        return new OccamModel(name, provenance, featureIDMap, outputIDInfo, models, true);
    }

    /** Returns each dimension's whole predictive distribution, with its quantiles and intervals. */
    public Map<String, Distribution> forecast(Example<Regressor> example) {
        Examples.known(example, featureIDMap, strict);
        Map<String, Distribution> forecasts = new LinkedHashMap<>();
        models.forEach((dimension, model) -> forecasts.put(dimension, model.predict(row(dimension, example))));
        return forecasts;
    }

    @Override
    public Prediction<Regressor> predict(Example<Regressor> example) {
        Collection<Distribution> forecasts = forecast(example).values();
        Regressor output = new Regressor(
                models.keySet().toArray(String[]::new),
                forecasts.stream().mapToDouble(Distribution::mean).toArray(),
                forecasts.stream().mapToDouble(Distribution::variance).toArray());
        return new Prediction<>(output, Examples.known(example, featureIDMap, false), example);
    }

    private double[] row(String dimension, Example<Regressor> example) {
        return Objects.requireNonNull(readers.get(dimension)).apply(example);
    }

    /** Returns each dimension's features with their inclusion probabilities, strongest first; all if n is negative. */
    @Override
    public Map<String, List<Pair<String, Double>>> getTopFeatures(int n) {
        return each(models, model -> Scores.top(model, n));
    }

    /** Returns what each feature adds to the mean, its value times its averaged coefficient, largest first. */
    @Override
    public Optional<Excuse<Regressor>> getExcuse(Example<Regressor> example) {

        Map<String, List<Pair<String, Double>>> shares = new LinkedHashMap<>();
        models.forEach((dimension, model) -> AverageLine.of(model.predictor())
                .ifPresent(line ->
                        shares.put(dimension, Scores.shares(model, line, model::explain, row(dimension, example)))));
        return shares.isEmpty() ? Optional.empty() : Optional.of(new Excuse<>(example, predict(example), shares));
    }

    @Override
    protected OccamModel copy(String newName, ModelProvenance newProvenance) {
        return new OccamModel(newName, newProvenance, featureIDMap, outputIDInfo, models, strict);
    }

    @Override
    public ModelProto serialize() {
        return ModelFormat.write(OccamModel.class, createDataCarrier(), models, strict);
    }

    /** For Tribuo, whose {@code Model.deserialize} calls it. */
    public static OccamModel deserializeFromProto(int version, String className, Any message)
            throws InvalidProtocolBufferException {
        ModelFormat.Parts<Regressor> saved = ModelFormat.read(version, message);
        return new OccamModel(
                saved.metadata().name(),
                saved.metadata().provenance(),
                saved.metadata().featureDomain(),
                saved.metadata().outputDomain(),
                saved.models(),
                saved.strict());
    }

    /** Java serialization carries the same message. */
    private Object writeReplace() {
        return new Saved(serialize().toByteArray());
    }

    /** Files hold this name, so it stays here although a classifier uses it too. */
    static final class Saved implements Serializable {
        private static final long serialVersionUID = 1L;

        private final byte[] message;

        Saved(byte[] message) {
            this.message = message;
        }

        private Object readResolve() throws InvalidProtocolBufferException {
            return org.tribuo.Model.deserialize(ModelProto.parseFrom(message));
        }
    }
}
