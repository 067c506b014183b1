package occam.tribuo;

import com.oracle.labs.mlrg.olcut.config.Config;
import com.oracle.labs.mlrg.olcut.config.Configurable;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.logging.Logger;
import occam.pipeline.Selection;
import occam.selection.SelectOptions;

/**
 * The options of the selectors and the trainers, as OLCUT sets them and provenance records them. No class that both
 * kinds share names an output's type, so that users need only the jar of theirs.
 */
abstract class Configured implements Configurable {
    private static final Logger LOG = Logger.getLogger(Configured.class.getPackageName());

    @Config(description = "Options of occam select by name, such as model-prior or max-size.")
    private Map<String, String> options = Map.of();

    /** A list of its own, since Tribuo's feature names may hold commas. */
    @Config(description = "The features that are in every model.")
    private List<String> always = List.of();

    Configured(SelectOptions given) {
        this.options = new LinkedHashMap<>(given.withAlways(List.of()).describeGiven());
        this.always = given.always();
    }

    /** OLCUT calls this once it has set the fields, so that a mistake shows before any training. */
    @Override
    public void postConfig() {
        options();
    }

    /** Returns the options of the search. */
    public SelectOptions options() {
        SelectOptions read = SelectOptions.DEFAULTS.with(options);
        return always.isEmpty() ? read : read.withAlways(always);
    }

    /** Logs a selection's warnings, and returns it. */
    static Selection logged(String prefix, Selection selection) {
        selection.warnings().forEach(warning -> LOG.warning(prefix + warning));
        return selection;
    }
}
