package occam.cli;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The options that fix hyperparameters, which select, fit and compare share. */
final class FixedFlags {
    @Option(names = "--alpha", paramLabel = "A", description = "Fix the weight precision; diagonal also takes COL=A.")
    private List<String> alpha = new ArrayList<>();

    @Option(names = "--beta", paramLabel = "B", description = "Fix the noise precision.")
    private @Nullable String beta;

    @Option(
            names = "--prior-mean",
            paramLabel = "W",
            description = "The weights' prior mean: one for all, one for each, or COL=W (default: 0).")
    private List<String> priorMean = new ArrayList<>();

    @Option(
            names = "--fix",
            paramLabel = "NAME=X",
            description = "Fix rho, nu, range, nugget, ratio[LEVEL], slope[COL] or shrinkage.")
    private List<String> fix = new ArrayList<>();

    <T> T applyTo(T options, Setter<T> with) {
        T changed = with.set(options, "alpha", String.join(",", alpha));
        changed = with.ifGiven(changed, "beta", beta);
        changed = with.set(changed, "prior-mean", String.join(",", priorMean));
        return with.set(changed, "fix", String.join(",", fix));
    }
}
