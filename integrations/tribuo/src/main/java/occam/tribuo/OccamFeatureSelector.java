package occam.tribuo;

import java.util.Collection;
import java.util.Map;
import occam.pipeline.Selection;
import occam.pipeline.model.Keep;
import occam.selection.SelectOptions;
import org.tribuo.Dataset;
import org.tribuo.regression.Regressor;

/**
 * Selects the features that matter together for a regression. A feature's score is its inclusion probability. With
 * several output dimensions, a feature is kept if any of them keeps it, and has its highest score among those.
 */
public final class OccamFeatureSelector extends ConfiguredSelector<Regressor> {
    /** Keeps the best model's features, under the default options. */
    public OccamFeatureSelector() {
        this(SelectOptions.DEFAULTS, Keep.BEST);
    }

    /** Keeps the features that the rule chooses; {@link Keep#ALL} gives a full ranking. */
    public OccamFeatureSelector(SelectOptions options, Keep keep) {
        super(options, keep);
    }

    /** Returns the whole posterior for each dimension of the output: top models, coefficients and accuracy. */
    public Map<String, Selection> selections(Dataset<Regressor> dataset) {
        Map<String, Selection> selections = OccamTrainer.search(new Examples<>(dataset), options());
        selections.replaceAll((dimension, selection) -> selection.keep(rule()));
        return selections;
    }

    @Override
    Collection<Selection> search(Dataset<Regressor> dataset) {
        return selections(dataset).values();
    }
}
