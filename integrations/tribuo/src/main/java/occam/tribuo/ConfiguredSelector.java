package occam.tribuo;

import com.oracle.labs.mlrg.olcut.config.Config;
import java.util.Collection;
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
import org.tribuo.Output;
import org.tribuo.SelectedFeatureSet;
import org.tribuo.provenance.FeatureSelectorProvenance;
import org.tribuo.provenance.FeatureSetProvenance;
import org.tribuo.provenance.impl.FeatureSelectorProvenanceImpl;

/** What the selectors share: the rule for what to keep, and the scores. */
abstract class ConfiguredSelector<T extends Output<T>> extends Configured implements FeatureSelector<T> {
    @Config(
            description =
                    "Which features to keep: best, relevant, all, probability:P, gain:G or top:K, joined by commas.")
    private String keep;

    ConfiguredSelector(SelectOptions options, Keep keep) {
        super(options);
        this.keep = keep.toString();
    }

    /** Returns the searches that a dataset calls for, each under the {@link #rule}. */
    abstract Collection<Selection> search(Dataset<T> dataset);

    final Keep rule() {
        return Keep.parse(keep);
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
    public SelectedFeatureSet select(Dataset<T> dataset) {
        Map<String, Double> scores = new LinkedHashMap<>();
        search(dataset).stream()
                .flatMap(selection -> kept(selection.bestModel()))
                .sorted(Keep.STRONGEST_FIRST)
                .forEach(score -> scores.merge(score.name(), score.inclusion(), Math::max));
        FeatureSetProvenance provenance =
                new FeatureSetProvenance(SelectedFeatureSet.class.getName(), dataset.getProvenance(), getProvenance());
        return new SelectedFeatureSet(List.copyOf(scores.keySet()), List.copyOf(scores.values()), true, provenance);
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
        return getClass().getSimpleName() + "(keep=" + keep + ", options=" + options() + ")";
    }
}
