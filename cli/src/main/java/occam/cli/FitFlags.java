package occam.cli;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** The options that fit and compare share. Each is handed, as typed, to the options' {@code with}. */
final class FitFlags {
    static final String WEIGHT_PRIORS = "scalar, diagonal, zellner, full or matrix:FILE";
    static final String NOISES = "scalar, weights:COL, groups:COL, variance:COLS, robust, ar1, clusters:COL,"
            + " kernel:COLS or matrix:FILE";

    @Mixin
    private FixedFlags fixed = new FixedFlags();

    @Option(names = "--g", paramLabel = "G", description = "Zellner's g: auto (default), a number, n or bric.")
    private @Nullable String g;

    @Option(names = "--min-g", paramLabel = "G", description = "The least g, or rows × beta / alpha, for the evidence.")
    private @Nullable String minG;

    @Option(names = "--always", paramLabel = "COLS", description = "Features with a flat prior, which are not shrunk.")
    private List<String> always = new ArrayList<>();

    @Option(names = "--no-intercept", description = "Fit through the origin.")
    private boolean noIntercept;

    @Option(names = "--max-iterations", paramLabel = "N", description = "The most steps of a search (default: 1000).")
    private @Nullable String maxIterations;

    @Option(names = "--tolerance", paramLabel = "NATS", description = "Stop once a step gains less (default: 1e-9).")
    private @Nullable String tolerance;

    @Option(names = "--seed", paramLabel = "N", hidden = true, description = "Has no effect: nothing here is random.")
    long seed;

    boolean hasG() {
        return g != null;
    }

    <T> T applyTo(T options, Setter<T> with) {
        T changed = fixed.applyTo(options, with);
        changed = with.ifGiven(changed, "g", g);
        changed = with.ifGiven(changed, "min-g", minG);
        changed = with.set(changed, "always", String.join(",", always));
        changed = with.set(changed, "no-intercept", Boolean.toString(noIntercept));
        changed = with.ifGiven(changed, "max-iterations", maxIterations);
        return with.ifGiven(changed, "tolerance", tolerance);
    }
}
