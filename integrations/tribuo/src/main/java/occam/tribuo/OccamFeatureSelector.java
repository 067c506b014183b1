package occam.tribuo;

import com.oracle.labs.mlrg.olcut.config.Config;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import occam.pipeline.Selection;
import occam.pipeline.model.FeatureScore;
import occam.pipeline.model.Keep;
import occam.pipeline.model.Model;
import occam.selection.SelectOptions;
import org.tribuo.Dataset;
import org.tribuo.FeatureSelector;
import org.tribuo.SelectedFeatureSet;
import org.tribuo.provenance.FeatureSelectorProvenance;
import org.tribuo.provenance.FeatureSetProvenance;
import org.tribuo.provenance.impl.FeatureSelectorProvenanceImpl;
import org.tribuo.regression.Regressor;

/**
 * Selects the features that matter together for a regression. A feature's score is its inclusion probability. With
 * several output dimensions, a feature is kept if any of them keeps it, and has its highest score among those.
 */
public final class OccamFeatureSelector extends Configured implements FeatureSelector<Regressor> {
    @Config(description = "Which features to keep: best, all, probability:P, gain:G or top:K, joined by commas.")
    private String keep;

    /** Keeps the best model's features, under the default options. */
    public OccamFeatureSelector() {
        this(SelectOptions.DEFAULTS, Keep.BEST);
    }

    /** Keeps the features that the rule chooses; {@link Keep#ALL} gives a full ranking. */
    public OccamFeatureSelector(SelectOptions options, Keep keep) {
        super(options);
        this.keep = keep.toString();
    }

    @Override
    public void postConfig() {
        super.postConfig();
        Keep.parse(keep);
    }

    @Override
    public boolean isOrdered() {
        return true;
    }

    /** Returns the features that are kept, strongest first. There are none if nothing matters. */
    @Override
    public SelectedFeatureSet select(Dataset<Regressor> dataset) {
        Map<String, Double> scores = new LinkedHashMap<>();
        selections(dataset).values().stream()
                .flatMap(selection -> kept(selection.bestModel()))
                .sorted(Keep.STRONGEST_FIRST)
                .forEach(score -> scores.merge(score.name(), score.inclusion(), Math::max));
        FeatureSetProvenance provenance =
                new FeatureSetProvenance(SelectedFeatureSet.class.getName(), dataset.getProvenance(), getProvenance());
        return new SelectedFeatureSet(List.copyOf(scores.keySet()), List.copyOf(scores.values()), true, provenance);
    }

    /** Returns the whole posterior for each dimension of the output: top models, coefficients and accuracy. */
    public Map<String, Selection> selections(Dataset<Regressor> dataset) {
        Map<String, Selection> selections = selectEach(new Examples(dataset));
        selections.replaceAll((dimension, selection) -> selection.keep(Keep.parse(keep)));
        return selections;
    }

    private static Stream<FeatureScore> kept(Model model) {
        Set<String> names = Set.copyOf(model.selected());
        return model.scores().stream().filter(score -> names.contains(score.name()));
    }

    @Override
    public FeatureSelectorProvenance getProvenance() {
        return new FeatureSelectorProvenanceImpl(this);
    }

    @Override
    public String toString() {
        return "OccamFeatureSelector(keep=" + keep + ", options=" + options() + ")";
    }
}
