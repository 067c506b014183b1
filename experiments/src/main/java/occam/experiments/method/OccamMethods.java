package occam.experiments.method;

import java.util.Map;
import occam.core.fit.FitOptions;
import occam.multilevel.PartitionOptions;
import occam.pipeline.CompareOptions;
import occam.pipeline.ModelUse;
import occam.selection.SelectOptions;

/** Occam's analyses as methods. Each takes the options of its command, but gets its seed from the experiment. */
public final class OccamMethods {
    /** Averages over subsets of the features. */
    public static final Method SELECT =
            new SelectMethod(SelectOptions.DEFAULTS, Map.of(ModelUse.OPTION, "average", SelectMethod.KEEP, "best"));

    /** Fits one regression with its hyperparameters chosen by the evidence; by default Bayesian ridge. */
    public static final Method FIT = new FitMethod(FitOptions.DEFAULTS, Map.of());

    /** Pools hypotheses about the weights and the noise, or named sets of features. */
    public static final Method COMPARE = new CompareMethod(CompareOptions.DEFAULTS, Map.of(ModelUse.OPTION, "average"));

    /** Splits the rows into blocks, each with a regression of its own. */
    public static final Method PARTITION =
            new PartitionMethod(PartitionOptions.DEFAULTS, Map.of(ModelUse.OPTION, "average"));

    private OccamMethods() {}
}
