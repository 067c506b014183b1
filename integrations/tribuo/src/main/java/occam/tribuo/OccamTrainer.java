package occam.tribuo;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import occam.core.family.Family;
import occam.pipeline.Selection;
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
public final class OccamTrainer extends ConfiguredTrainer<Regressor, OccamModel> implements SparseTrainer<Regressor> {

    /** Uses the default options. */
    public OccamTrainer() {
        this(SelectOptions.DEFAULTS);
    }

    /** Uses these options. */
    public OccamTrainer(SelectOptions options) {
        super(OccamModel.class, options);
    }

    @Override
    OccamModel fit(Dataset<Regressor> dataset, ModelProvenance provenance) {
        Examples<Regressor> examples = new Examples<>(dataset);
        Map<String, Model> models = new TreeMap<>();
        search(examples, options()).forEach((dimension, selection) -> models.put(dimension, selection.model()));
        TrainedModels trained = new TrainedModels(examples.features(), models, false);
        return new OccamModel("occam", provenance, dataset.getOutputIDInfo(), trained);
    }

    /** Selects for each dimension of the output on its own, in Tribuo's order. */
    static Map<String, Selection> search(Examples<Regressor> examples, SelectOptions options) {
        SelectOptions line = options.withFamily(options.family().orElse(Family.GAUSSIAN));
        Map<String, Selection> selections = new LinkedHashMap<>();
        for (String dimension : examples.outputs().findFirst().orElseThrow().getNames()) {
            int at = selections.size();
            double[] target = examples.outputs()
                    .mapToDouble(output -> output.getValues()[at])
                    .toArray();
            selections.put(dimension, logged(dimension + ": ", examples.select(dimension, target, List.of(), line)));
        }
        return selections;
    }
}
