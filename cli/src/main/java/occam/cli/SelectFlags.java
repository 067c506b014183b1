package occam.cli;

import java.util.ArrayList;
import java.util.List;
import occam.core.fit.WeightPrior;
import occam.selection.SelectOptions;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** The options of a search over subsets. Each is handed, as typed, to {@link SelectOptions#with}. */
final class SelectFlags {
    @Option(
            names = "--weight-prior",
            paramLabel = "FORM",
            description = FitFlags.WEIGHT_PRIORS + " (default: zellner).")
    private @Nullable String weightPrior;

    @Option(names = "--noise", paramLabel = "FORM", description = FitFlags.NOISES + " (default: scalar).")
    private String noise = "scalar";

    @Mixin
    private FixedFlags fixed = new FixedFlags();

    @Option(
            names = "--g",
            paramLabel = "G",
            description = "Zellner's g: auto (default), a number, n, bric, hyper-g, zellner-siow or bic.")
    private @Nullable String g;

    @Option(names = "--min-g", paramLabel = "G", description = "The least g for auto (default: the row count).")
    private @Nullable String minG;

    @Option(
            names = "--model-prior",
            paramLabel = "PRIOR",
            description = "beta-binomial (default), beta-binomial:A,B, uniform, bernoulli:P, parsimony"
                    + " or expected-size:K.")
    private @Nullable String modelPrior;

    @Option(names = "--prior-inclusion", paramLabel = "COL=P", description = "Features with their own prior.")
    private List<String> priorInclusion = new ArrayList<>();

    @Option(names = "--always", paramLabel = "COLS", description = "Features that are in every model.")
    private List<String> always = new ArrayList<>();

    @Option(names = "--group", paramLabel = "COLS", description = "Features that enter together; may repeat.")
    private List<String> groups = new ArrayList<>();

    @Option(
            names = "--heredity",
            paramLabel = "RULE",
            description = "An interaction or power needs all its parents (strong, the default), one (weak) or none.")
    private @Nullable String heredity;

    @Option(names = "--max-size", paramLabel = "K", description = "The most features in a model, forced ones included.")
    private @Nullable String maxSize;

    @Option(names = "--no-intercept", description = "Fit through the origin.")
    private boolean noIntercept;

    @Option(
            names = "--search",
            paramLabel = "METHOD",
            description = "auto (default), exhaustive, bounded, best, sample or stepwise.")
    private @Nullable String search;

    @Option(
            names = "--tolerance",
            paramLabel = "P",
            description = "The error allowed on a probability (default: 0.01).")
    private @Nullable String tolerance;

    @Option(names = "--time-limit", paramLabel = "SECONDS", description = "Stop then, with the answer so far.")
    private @Nullable String timeLimit;

    @Option(names = "--top", paramLabel = "N", description = "How many models to list (default: 10).")
    private @Nullable String top;

    @Option(names = "--stored", paramLabel = "N", description = "The most models that --save averages (default: 200).")
    private @Nullable String stored;

    @Option(names = "--seed", paramLabel = "N", description = "The seed for sampling (default: 1).")
    private @Nullable String seed;

    SelectOptions options() {
        Setter<SelectOptions> with = SelectOptions::with;
        SelectOptions options = SelectOptions.DEFAULTS
                .withIntercept(!noIntercept)
                .with("prior-inclusion", String.join(",", priorInclusion))
                .with("always", String.join(",", always))
                .with("group", String.join(";", groups));
        options = fixed.applyTo(options.with("noise", noise), with);
        options = options.fixed().alpha().isEmpty() ? options : options.withWeightPrior(WeightPrior.SCALAR);
        options = with.ifGiven(options, "weight-prior", weightPrior);
        options = with.ifGiven(options, "g", g);
        options = with.ifGiven(options, "min-g", minG);
        options = with.ifGiven(options, "model-prior", modelPrior);
        options = with.ifGiven(options, "heredity", heredity);
        options = with.ifGiven(options, "max-size", maxSize);
        options = with.ifGiven(options, "search", search);
        options = with.ifGiven(options, "tolerance", tolerance);
        options = with.ifGiven(options, "time-limit", timeLimit);
        options = with.ifGiven(options, "top", top);
        options = with.ifGiven(options, "stored", stored);
        return with.ifGiven(options, "seed", seed);
    }
}
