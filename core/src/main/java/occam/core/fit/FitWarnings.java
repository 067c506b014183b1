package occam.core.fit;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import occam.core.Words;
import occam.core.fit.prior.Optimum;
import occam.core.fit.prior.Reduced;

/** Says what a user should know before trusting a fit. */
final class FitWarnings {
    private FitWarnings() {}

    static List<String> of(Optimiser.Solution estimate, FitOptions options, FittedNoise noise) {
        Optimum optimum = estimate.optimum();
        Reduced data = optimum.ridge().data();
        List<String> warnings = new ArrayList<>(data.frame().warnings());
        if (!optimum.ridge().redundant().isEmpty()) {
            warnings.add("Combinations of other columns to within rounding, so the prior shares their weight out: "
                    + Words.quoted(optimum.ridge().redundant())
                    + ". If a tiny difference matters, add it as a column.");
        }
        if (Optimiser.isExact(optimum)) {
            warnings.add(
                    noise.parameters().getOrDefault("nu", Double.POSITIVE_INFINITY) < 3
                            ? "Most rows are fitted exactly, so the noise precision is unidentified and is held at the"
                                    + " limit of rounding. Robust noise does not suit a target that mostly repeats one"
                                    + " value."
                            : "The features fit the target exactly, so the noise precision is unidentified and the"
                                    + " evidence is that of rounding. One of them may leak the target.");
        }
        if (estimate.beta() != Optimiser.Determined.WELL) {
            warnings.add(String.format(
                    Locale.ROOT,
                    "The noise precision is unidentified: %,d feature columns can fit any target in %,d rows. %s Fix it"
                            + " with --beta if you know it.",
                    data.size(),
                    data.products().rows(),
                    remedy(estimate.beta())));
        }
        warnings.addAll(noise.warnings());
        if (!estimate.converged()) {
            warnings.add(String.format(
                    Locale.ROOT,
                    "The search stopped unconverged after %,d steps, so the evidence may be below its maximum. Raise"
                            + " --max-iterations.",
                    options.maxIterations()));
        }
        return List.copyOf(warnings);
    }

    private static String remedy(Optimiser.Determined beta) {
        return switch (beta) {
            case WELL, WEAKLY -> "No noise at all is nearly as probable as the value shown.";
            case RESTRAINED ->
                "The evidence has no peak, so it is held at the smallest value within half a nat of the" + " best.";
            case FROM_STRONG_FEATURES -> "It is estimated from the features that stand out, and held there.";
        };
    }
}
