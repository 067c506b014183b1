package occam.experiments.method;

import occam.pipeline.model.Keep;
import occam.selection.SelectOptions;

/** Occam's analyses as methods. Each takes the options of its command, but gets its seed from the experiment. */
public final class OccamMethods {
    /** Averages over subsets of the features. */
    public static final Method SELECT = new SelectMethod(SelectOptions.DEFAULTS, Use.AVERAGE, Keep.BEST);

    private OccamMethods() {}
}
