package occam.tribuo;

import com.oracle.labs.mlrg.olcut.provenance.Provenance;
import java.time.OffsetDateTime;
import java.time.ZoneId;
import java.util.Map;
import occam.core.Require;
import occam.selection.SelectOptions;
import org.tribuo.Dataset;
import org.tribuo.Model;
import org.tribuo.Output;
import org.tribuo.Trainer;
import org.tribuo.WeightedExamples;
import org.tribuo.provenance.ModelProvenance;
import org.tribuo.provenance.TrainerProvenance;
import org.tribuo.provenance.impl.TrainerProvenanceImpl;

/** What the trainers share: the count of their invocations, and their provenance. */
abstract class ConfiguredTrainer<T extends Output<T>, M extends Model<T>> extends Configured
        implements Trainer<T>, WeightedExamples {
    private final Class<M> type;
    private int invocations;

    ConfiguredTrainer(Class<M> type, SelectOptions options) {
        super(options);
        this.type = type;
    }

    abstract M fit(Dataset<T> dataset, ModelProvenance provenance);

    @Override
    public M train(Dataset<T> dataset) {
        return train(dataset, Map.of());
    }

    @Override
    public M train(Dataset<T> dataset, Map<String, Provenance> runProvenance) {
        return train(dataset, runProvenance, INCREMENT_INVOCATION_COUNT);
    }

    @Override
    public M train(Dataset<T> dataset, Map<String, Provenance> runProvenance, int invocationCount) {
        return fit(dataset, invoke(dataset, runProvenance, invocationCount));
    }

    /** Counts one training, and returns the provenance of its model. */
    private synchronized ModelProvenance invoke(
            Dataset<T> dataset, Map<String, Provenance> runProvenance, int invocationCount) {
        if (invocationCount != INCREMENT_INVOCATION_COUNT) {
            setInvocationCount(invocationCount);
        }
        TrainerProvenance trainer = getProvenance();
        invocations++;
        return new ModelProvenance(
                type.getName(),
                OffsetDateTime.now(ZoneId.systemDefault()),
                dataset.getProvenance(),
                trainer,
                runProvenance);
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
        return getClass().getSimpleName() + "(options=" + options() + ")";
    }
}
