package occam.tribuo;

import com.oracle.labs.mlrg.olcut.provenance.Provenance;
import java.util.Map;
import occam.selection.SelectOptions;
import org.tribuo.Dataset;
import org.tribuo.classification.Label;
import org.tribuo.provenance.ModelProvenance;

/** Trains a logistic or multinomial regression that weighs subsets of the features. The same dataset always gives the same model. */
public final class OccamLabelTrainer extends ConfiguredTrainer<Label> {
    /** Uses the default options. */
    public OccamLabelTrainer() {
        this(SelectOptions.DEFAULTS);
    }

    /** Uses these options. */
    public OccamLabelTrainer(SelectOptions options) {
        super(options);
    }

    @Override
    public OccamLabelModel train(Dataset<Label> dataset) {
        return train(dataset, Map.of());
    }

    @Override
    public OccamLabelModel train(Dataset<Label> dataset, Map<String, Provenance> runProvenance) {
        return train(dataset, runProvenance, INCREMENT_INVOCATION_COUNT);
    }

    @Override
    public OccamLabelModel train(Dataset<Label> dataset, Map<String, Provenance> runProvenance, int invocationCount) {
        ModelProvenance provenance = invoke(OccamLabelModel.class, dataset, runProvenance, invocationCount);
        Examples<Label> examples = new Examples<>(dataset);
        return new OccamLabelModel(
                "occam",
                provenance,
                examples.features(),
                dataset.getOutputIDInfo(),
                Classes.select(examples, options()).model(),
                false);
    }
}
