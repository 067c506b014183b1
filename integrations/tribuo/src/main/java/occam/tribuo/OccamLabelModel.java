package occam.tribuo;

import com.google.protobuf.Any;
import com.google.protobuf.InvalidProtocolBufferException;
import com.oracle.labs.mlrg.olcut.util.Pair;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import occam.core.family.ClassForecast;
import occam.core.family.FamilyPredictor;
import occam.pipeline.model.Model;
import org.tribuo.Example;
import org.tribuo.Excuse;
import org.tribuo.ImmutableOutputInfo;
import org.tribuo.Prediction;
import org.tribuo.classification.Label;
import org.tribuo.protos.core.ModelProto;
import org.tribuo.provenance.ModelProvenance;

/** Predicts the probability of each label. */
public final class OccamLabelModel extends org.tribuo.Model<Label> {
    private static final long serialVersionUID = 1L;

    private final transient TrainedModels trained;
    private final transient Model model;

    OccamLabelModel(
            String name, ModelProvenance provenance, ImmutableOutputInfo<Label> outputs, TrainedModels trained) {
        super(name, provenance, trained.features, outputs, true);
        this.trained = trained;
        this.model = trained.models.values().iterator().next();
    }

    /** Returns the same model outside Tribuo, for a service or for the command line's {@code predict}. */
    public Model model() {
        return model;
    }

    /** Returns the example's features that training did not see and that are not zero. A prediction ignores them. */
    public List<String> unseen(Example<Label> example) {
        return trained.unseen(example);
    }

    /** Returns a copy that refuses an example with {@link #unseen} features, and still does once saved and loaded. */
    public OccamLabelModel strict() {
        return new OccamLabelModel(name, provenance, outputIDInfo, trained.madeStrict());
    }

    /** A label of the dataset's domain that no example had, as in a fold, or only ones of weight 0, has probability 0. */
    @Override
    public Prediction<Label> predict(Example<Label> example) {
        int used = trained.known(example);
        ClassForecast forecast = (ClassForecast) model.predict(trained.row("", example));
        Map<String, Label> scores = new TreeMap<>();
        for (Label label : outputIDInfo.getDomain()) {
            scores.put(
                    label.getLabel(),
                    new Label(
                            label.getLabel(), forecast.massAt(forecast.labels().indexOf(label.getLabel()))));
        }
        return new Prediction<>(
                new Label(forecast.label(), forecast.massAt(forecast.mode())), scores, used, example, true);
    }

    /** Returns, under {@link #ALL_OUTPUTS}, the features with their inclusion probabilities, strongest first; all if n is negative. */
    @Override
    public Map<String, List<Pair<String, Double>>> getTopFeatures(int n) {
        return Map.of(ALL_OUTPUTS, TrainedModels.top(model, n));
    }

    /** Returns what each feature adds to a label's log odds against the label that sorts first, largest first. */
    @Override
    public Optional<Excuse<Label>> getExcuse(Example<Label> example) {
        double[] row = trained.row("", example);
        FamilyPredictor family = (FamilyPredictor) model.predictor();
        List<String> labels = family.response().labels();
        Map<String, List<Pair<String, Double>>> shares = new LinkedHashMap<>(Map.of(labels.get(0), List.of()));
        for (int c = 1; c < labels.size(); c++) {
            String label = labels.get(c);
            shares.put(label, TrainedModels.shares(model, family.line(c - 1), at -> model.explain(at, label), row));
        }
        return Optional.of(new Excuse<>(example, predict(example), shares));
    }

    @Override
    protected OccamLabelModel copy(String newName, ModelProvenance newProvenance) {
        return new OccamLabelModel(newName, newProvenance, outputIDInfo, trained);
    }

    @Override
    public ModelProto serialize() {
        return ModelFormat.write(OccamLabelModel.class, createDataCarrier(), trained);
    }

    /** For Tribuo, whose {@code Model.deserialize} calls it. */
    public static OccamLabelModel deserializeFromProto(int version, String className, Any message)
            throws InvalidProtocolBufferException {
        return ModelFormat.read(version, message, OccamLabelModel::new);
    }

    /** Java serialization carries the same message. */
    private Object writeReplace() {
        return new OccamModel.Saved(serialize().toByteArray());
    }
}
