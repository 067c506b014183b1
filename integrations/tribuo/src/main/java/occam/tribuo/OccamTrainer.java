package occam.tribuo;

import com.oracle.labs.mlrg.olcut.provenance.Provenance;
import java.time.OffsetDateTime;
import java.time.ZoneId;
import java.util.Map;
import java.util.TreeMap;
import occam.core.Require;
import occam.pipeline.model.Model;
import occam.selection.SelectOptions;
import org.tribuo.Dataset;
import org.tribuo.SparseTrainer;
import org.tribuo.WeightedExamples;
import org.tribuo.provenance.ModelProvenance;
import org.tribuo.provenance.TrainerProvenance;
import org.tribuo.provenance.impl.TrainerProvenanceImpl;
import org.tribuo.regression.Regressor;

/**
 * Trains a linear regression averaged over subsets of the features, one for each dimension of the output. The same
 * dataset always gives the same model: the count of invocations is recorded, but seeds nothing.
 */
public final class OccamTrainer extends Configured implements SparseTrainer<Regressor>, WeightedExamples {
    private int invocations;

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
        TrainerProvenance trainer = invoke(invocationCount);
        Examples examples = new Examples(dataset);
        Map<String, Model> models = new TreeMap<>();
        selectEach(examples).forEach((dimension, selection) -> models.put(dimension, selection.model()));
        ModelProvenance provenance = new ModelProvenance(
                OccamModel.class.getName(),
                OffsetDateTime.now(ZoneId.systemDefault()),
                dataset.getProvenance(),
                trainer,
                runProvenance);
        return new OccamModel("occam", provenance, examples.features(), dataset.getOutputIDInfo(), models, false);
    }

    private synchronized TrainerProvenance invoke(int invocationCount) {
        if (invocationCount != INCREMENT_INVOCATION_COUNT) {
            setInvocationCount(invocationCount);
        }
        TrainerProvenance provenance = getProvenance();
        invocations++;
        return provenance;
    }

    @Override
    public synchronized int getInvocationCount() {
        return invocations;
    }

    @Override
    public synchronized void setInvocationCount(int invocationCount) {
        invocations = Require.atLeast("The invocation count", invocationCount, 0);
    }

    @Override
    public TrainerProvenance getProvenance() {
        return new TrainerProvenanceImpl(this);
    }

    @Override
    public String toString() {
        return "OccamTrainer(options=" + options() + ")";
    }
}
