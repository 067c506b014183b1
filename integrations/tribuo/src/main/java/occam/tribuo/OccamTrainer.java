package occam.tribuo;

import com.oracle.labs.mlrg.olcut.provenance.Provenance;
import java.util.Map;
import java.util.TreeMap;
import occam.pipeline.model.Model;
import occam.selection.SelectOptions;
import org.tribuo.Dataset;
import org.tribuo.SparseTrainer;
import org.tribuo.provenance.ModelProvenance;
import org.tribuo.regression.Regressor;

/**
 * Trains a linear regression averaged over subsets of the features, one for each dimension of the output. The same
 * dataset always gives the same model: the count of invocations is recorded, but seeds nothing.
 */
public final class OccamTrainer extends ConfiguredTrainer<Regressor> implements SparseTrainer<Regressor> {

    /** Uses the default options. */
    public OccamTrainer() {
        this(SelectOptions.DEFAULTS);
    }

    /** Uses these options. */
    public OccamTrainer(SelectOptions options) {
        super(options);
    }

    @Override
    public OccamModel train(Dataset<Regressor> dataset) {
        return train(dataset, Map.of());
    }

    @Override
    public OccamModel train(Dataset<Regressor> dataset, Map<String, Provenance> runProvenance) {
        return train(dataset, runProvenance, INCREMENT_INVOCATION_COUNT);
    }

    @Override
    public OccamModel train(Dataset<Regressor> dataset, Map<String, Provenance> runProvenance, int invocationCount) {
        ModelProvenance provenance = invoke(OccamModel.class, dataset, runProvenance, invocationCount);
        Examples<Regressor> examples = new Examples<>(dataset);
        Map<String, Model> models = new TreeMap<>();
        Dimensions.select(examples, options())
                .forEach((dimension, selection) -> models.put(dimension, selection.model()));

        return new OccamModel("occam", provenance, examples.features(), dataset.getOutputIDInfo(), models, false);
    }
}
