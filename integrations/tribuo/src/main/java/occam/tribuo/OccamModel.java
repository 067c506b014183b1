package occam.tribuo;

import com.google.protobuf.Any;
import com.google.protobuf.InvalidProtocolBufferException;
import com.oracle.labs.mlrg.olcut.util.Pair;
import java.io.Serializable;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import occam.core.predict.AverageLine;
import occam.core.probability.Distribution;
import occam.pipeline.model.Model;
import org.tribuo.Example;
import org.tribuo.Excuse;
import org.tribuo.ImmutableOutputInfo;
import org.tribuo.Prediction;
import org.tribuo.SparseModel;
import org.tribuo.protos.core.ModelProto;
import org.tribuo.provenance.ModelProvenance;
import org.tribuo.regression.Regressor;

/** Predicts a mean and a variance, noise included, with the average of the most probable models. */
public final class OccamModel extends SparseModel<Regressor> {
    private static final long serialVersionUID = 1L;

    private final transient TrainedModels trained;

    OccamModel(String name, ModelProvenance provenance, ImmutableOutputInfo<Regressor> outputs, TrainedModels trained) {
        super(name, provenance, trained.features, outputs, false, trained.each((dimension, model) -> active(model)));
        this.trained = trained;
    }

    private static List<String> active(Model model) {
        return model.encoding().termsOf(model.predictor().usedColumns());
    }

    /** Returns each dimension's model outside Tribuo, for a service or for the command line's {@code predict}. */
    public Map<String, Model> models() {
        return trained.models;
    }

    /**
     * Returns the example's features that training did not see and that are not zero. Tribuo makes a feature of each
     * level of a category, so this is how an unseen level shows. A prediction ignores them.
     */
    public List<String> unseen(Example<Regressor> example) {
        return trained.unseen(example);
    }

    /** Returns a copy that refuses an example with {@link #unseen} features, and still does once saved and loaded. */
    public OccamModel strict() {
        return new OccamModel(name, provenance, outputIDInfo, trained.madeStrict());
    }

    /** Returns each dimension's whole predictive distribution, with its quantiles and intervals. */
    public Map<String, Distribution> forecast(Example<Regressor> example) {
        trained.known(example);
        return trained.each((dimension, model) -> model.predict(trained.row(dimension, example)));
    }

    @Override
    public Prediction<Regressor> predict(Example<Regressor> example) {
        Collection<Distribution> forecasts = forecast(example).values();
        Regressor output = new Regressor(
                models().keySet().toArray(String[]::new),
                forecasts.stream().mapToDouble(Distribution::mean).toArray(),
                forecasts.stream().mapToDouble(Distribution::variance).toArray());
        return new Prediction<>(output, trained.known(example), example);
    }

    /** Returns each dimension's features with their inclusion probabilities, strongest first; all if n is negative. */
    @Override
    public Map<String, List<Pair<String, Double>>> getTopFeatures(int n) {
        return trained.each((dimension, model) -> TrainedModels.top(model, n));
    }

    /** Returns what each feature adds to the mean, its value times its averaged coefficient, largest first. */
    @Override
    public Optional<Excuse<Regressor>> getExcuse(Example<Regressor> example) {

        Map<String, List<Pair<String, Double>>> shares = new LinkedHashMap<>();
        models().forEach((dimension, model) -> AverageLine.of(model.predictor())
                .ifPresent(line -> shares.put(
                        dimension,
                        TrainedModels.shares(model, line, model::explain, trained.row(dimension, example)))));
        return shares.isEmpty() ? Optional.empty() : Optional.of(new Excuse<>(example, predict(example), shares));
    }

    @Override
    protected OccamModel copy(String newName, ModelProvenance newProvenance) {
        return new OccamModel(newName, newProvenance, outputIDInfo, trained);
    }

    @Override
    public ModelProto serialize() {
        return ModelFormat.write(OccamModel.class, createDataCarrier(), trained);
    }

    /** For Tribuo, whose {@code Model.deserialize} calls it. */
    public static OccamModel deserializeFromProto(int version, String className, Any message)
            throws InvalidProtocolBufferException {
        return ModelFormat.read(version, message, OccamModel::new);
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
