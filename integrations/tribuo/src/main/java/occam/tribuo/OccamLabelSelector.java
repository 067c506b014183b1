package occam.tribuo;

import java.util.Collection;
import java.util.List;
import occam.pipeline.Selection;
import occam.pipeline.model.Keep;
import occam.selection.SelectOptions;
import org.tribuo.Dataset;
import org.tribuo.classification.Label;

/** Selects the features that matter together for a classification. A feature's score is its inclusion probability. */
public final class OccamLabelSelector extends ConfiguredSelector<Label> {
    /** Keeps the best model's features, under the default options. */
    public OccamLabelSelector() {
        this(SelectOptions.DEFAULTS, Keep.BEST);
    }

    /** Keeps the features that the rule chooses; {@link Keep#ALL} gives a full ranking. */
    public OccamLabelSelector(SelectOptions options, Keep keep) {
        super(options, keep);
    }

    /** Returns the whole posterior: top models, coefficients and accuracy. */
    public Selection selection(Dataset<Label> dataset) {
        return OccamLabelTrainer.search(new Examples<>(dataset), options()).keep(rule());
    }

    @Override
    Collection<Selection> search(Dataset<Label> dataset) {
        return List.of(selection(dataset));
    }
}
