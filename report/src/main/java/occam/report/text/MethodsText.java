package occam.report.text;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import occam.core.Decision;
import occam.core.encoding.feature.NumericFeature;
import occam.core.fit.Noise;
import occam.core.fit.WeightPrior;
import occam.pipeline.Selection;
import occam.report.format.Numbers;
import occam.selection.FoundShapes;
import occam.selection.GPrior;
import occam.selection.ModelAverage;
import occam.selection.NoiseChoice;
import occam.selection.SamplingWeights;
import occam.selection.ScaleChoice;
import occam.selection.SearchReport;
import occam.selection.SelectOptions;

/** A selection's methods as one paragraph for a paper. It names no option, and gives no advice. */
public final class MethodsText {
    private static final int MOST_NAMED = 8;

    private MethodsText() {}

    /** Returns the paragraph. */
    public static String of(Selection selection) {
        ModelAverage average = selection.average();
        List<String> sentences = new ArrayList<>();
        sentences.add("We modelled " + average.layout().target() + " by "
                + selection.family().regression() + " on "
                + Numbers.count(average.rows(), "row") + ", and averaged over subsets of "
                + Numbers.count(SelectionText.rankedFeatures(selection).size(), "candidate feature")
                + " by their marginal likelihood, with Occam "
                + selection.bestModel().provenance().version() + ".");
        if (selection.summary().droppedRows() > 0) {
            sentences.add(
                    "We left out " + Numbers.count(selection.summary().droppedRows(), "row") + " with missing values.");
        }
        if (selection.encoding().features().stream()
                .anyMatch(feature -> feature instanceof NumericFeature number && number.flagged())) {
            sentences.add("Missing values of features were filled in, and an indicator of missingness was added.");
        }
        selection.decisions().forEach(decision -> said(decision).ifPresent(sentences::add));
        sentences.add(noise(selection));
        sentences.add(priors(selection));
        sentences.add(search(average));
        if (!average.forced().isEmpty()) {
            sentences.add("Every model included " + Layouts.shortened(average.forced(), MOST_NAMED) + ".");
        }
        if (selection.decisions().stream()
                .anyMatch(decision -> decision.choice().equals("adjusted"))) {
            sentences.add(
                    "To guard their effects against confounding, we also included each one's fitted values from the other features (Hahn, Murray and Carvalho 2020).");
        }
        return String.join(" ", sentences);
    }

    private static Optional<String> said(Decision decision) {
        if (decision instanceof Decision.CodedGaps gaps && !gaps.codes().isEmpty()) {
            return Optional.of("Codes for missing values in "
                    + Layouts.shortened(List.copyOf(gaps.codes().keySet()), MOST_NAMED) + " were treated as missing.");
        }
        if (decision instanceof Decision.CopiedRows copies && copies.count() > 0) {
            return Optional.of("We removed " + Numbers.count(copies.count(), "duplicate row") + ".");
        }
        if (decision instanceof Decision.SetAside far && !far.rows().isEmpty()) {
            return Optional.of(
                    "We excluded " + Numbers.count(far.rows().size(), "row") + " with values far from all the others.");
        }
        if (decision instanceof ScaleChoice scale) {
            return Optional.of("Subsets were weighed " + scale.phrase()
                    + ", and coefficients are average effects in the target's units.");
        }
        if (decision instanceof FoundShapes shapes) {
            return Optional.of("Residuals were screened for curves and pairwise interactions, "
                    + (shapes.terms().isEmpty()
                            ? "and none had clear evidence."
                            : "and these were added as candidates: " + Layouts.shortened(shapes.names(), MOST_NAMED)
                                    + "."));
        }
        return Optional.of(
                        "The weights were treated as sampling weights, with a design effect estimated from the residuals.")
                .filter(any -> decision instanceof SamplingWeights);
    }

    private static String noise(Selection selection) {
        Noise named = selection.average().options().noise();
        Optional<Noise> chosen = selection.noiseChoice().map(NoiseChoice::noise);
        List<String> forms = Stream.concat(
                        named.parts().stream(), chosen.stream().flatMap(own -> own.parts().stream()))
                .filter(part -> part.kind() != Noise.Kind.SCALAR)
                .map(MethodsText::form)
                .distinct()
                .toList();
        return (forms.isEmpty()
                        ? "Rows were treated as independent"
                        : "The model allowed for " + String.join(" and ", forms))
                + (chosen.isPresent() ? ", as chosen by the marginal likelihood." : ".")
                + (named.absorbed().isEmpty()
                        ? ""
                        : " It had fixed effects for " + String.join(", ", named.absorbed()) + ".");
    }

    private static String form(Noise part) {
        String columns = String.join(" and ", part.columns());
        return switch (part.kind()) {
            case CLUSTERS ->
                "random intercepts by " + part.columns().get(0)
                        + (part.slopes().isEmpty()
                                ? ""
                                : " with random slopes on "
                                        + part.slopes().get(0).get(1));
            case AR1 -> "first-order autoregressive errors";
            case PANEL -> "unit effects and autoregressive errors by " + columns;
            case WEIGHTS -> "weights in " + columns;
            case COUNTS -> "frequencies in " + columns;
            case KNOWN -> "known variances in " + columns;
            case NUGGET -> "independent error besides";
            case VARIANCE -> "an error variance that changes with " + columns;
            default -> "errors of the form " + part;
        };
    }

    private static String g(Selection selection) {
        SelectOptions options = selection.average().options();
        if (!options.g().equals(GPrior.AUTO)) {
            return "g = " + options.g();
        }
        if (selection.response().isPresent()) {
            return SelectionText.mayRaiseG(options)
                    ? "g = n or, if that is more, a tenth of the null deviance"
                    : "g = n";
        }
        return "g chosen by the marginal likelihood and at least "
                + (options.minG().isPresent() ? Numbers.brief(options.minG().getAsDouble()) : "n");
    }

    private static String priors(Selection selection) {
        ModelAverage average = selection.average();
        SelectOptions options = average.options();
        List<String> own = SelectionText.ownVariances(average);
        String weights = !options.weightPrior().equals(WeightPrior.ZELLNER)
                ? "Coefficients had normal priors with a " + options.weightPrior() + " precision"
                : options.g().equals(GPrior.BIC)
                        ? "Marginal likelihoods were approximated by the BIC"
                        : "Coefficients had Zellner's g-prior with " + g(selection);
        return weights
                + (own.isEmpty()
                        ? ""
                        : ", except that the levels of " + Layouts.shortened(own, MOST_NAMED)
                                + " had normal priors with a variance of their own")
                + ". The prior over subsets was "
                + SelectionText.modelPrior(average)
                        .replaceFirst(":(.*)", "($1)")
                        .replace(",", ", ") + "."
                + (selection.response().isPresent() && !options.g().equals(GPrior.BIC)
                        ? " Marginal likelihoods were computed by Laplace's approximation."
                        : "");
    }

    private static String search(ModelAverage average) {
        SearchReport search = average.search();
        String error = Numbers.significant(search.error(), 2);
        return switch (search.accuracy()) {
            case EXACT, CONDITIONAL, INTEGRATED ->
                "All " + Numbers.count(search.models(), "model") + " were enumerated.";
            case BOUNDED -> "A branch-and-bound search gave every inclusion probability to within " + error + ".";
            case SAMPLED ->
                "Inclusion probabilities were estimated by Markov chain Monte Carlo (seed "
                        + average.options().seed() + "), with standard errors up to " + error + ".";
        };
    }
}
