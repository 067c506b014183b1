package occam.report.text;

import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import occam.core.Decision;
import occam.core.Words;
import occam.core.data.Term;
import occam.core.encoding.feature.NumericFeature;
import occam.core.family.Family;
import occam.core.fit.Noise;
import occam.core.fit.WeightPrior;
import occam.pipeline.Selection;
import occam.report.format.Numbers;
import occam.selection.FoundShapes;
import occam.selection.GPrior;
import occam.selection.ModelAverage;
import occam.selection.SamplingWeights;
import occam.selection.ScaleChoice;
import occam.selection.Search;
import occam.selection.SearchReport;
import occam.selection.SelectOptions;

/** Tells a selection's methods: in a paragraph for a paper, or in one sentence for a terminal. */
public final class MethodsText {
    private static final int MOST_NAMED = 8;

    private MethodsText() {}

    /** Returns the paragraph. It names no option, and gives no advice. */
    public static String of(Selection selection) {
        ModelAverage average = selection.average();
        List<String> sentences = new ArrayList<>();
        sentences.add("We modelled " + average.layout().target() + " by "
                + selection.family().regression() + " on "
                + Numbers.count(average.rows(), "row") + ", and averaged over subsets of "
                + Numbers.count(new SelectionTables(selection).ranked().size(), "candidate feature")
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
        selection.decisions().forEach(decision -> tell(decision, sentences));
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

    private static void tell(Decision decision, List<String> sentences) {
        if (decision instanceof Decision.CodedGaps gaps && !gaps.codes().isEmpty()) {
            String columns = Layouts.shortened(gaps.codes().keySet(), MOST_NAMED);
            sentences.add("Codes for missing values in " + columns + " were treated as missing.");
        } else if (decision instanceof Decision.CopiedRows copies && copies.count() > 0) {
            sentences.add("We removed "
                    + Numbers.count(copies.count(), copies.made().isEmpty() ? "duplicate row" : "row")
                    + (copies.made().isEmpty() ? "." : " made from others."));
        } else if (decision instanceof Decision.SetAside far && !far.rows().isEmpty()) {
            sentences.add(
                    "We excluded " + Numbers.count(far.rows().size(), "row") + " with values far from all the others.");
        } else if (decision instanceof ScaleChoice scale) {
            sentences.add("Subsets were weighed " + scale.phrase()
                    + ", and coefficients are average effects in the target's units.");
        } else if (decision instanceof FoundShapes shapes) {
            String added = "these were added as candidates: " + Layouts.shortened(shapes.names(), MOST_NAMED);
            sentences.add("Residuals were screened for curves and pairwise interactions, and "
                    + (shapes.terms().isEmpty() ? "none had clear evidence" : added) + ".");
        } else if (decision instanceof SamplingWeights) {
            sentences.add(
                    "The weights were treated as sampling weights, with a design effect estimated from the residuals.");
        }
    }

    private static String noise(Selection selection) {
        Noise named = selection.average().options().noise();
        List<Noise> parts = new ArrayList<>(named.parts());
        selection.noiseChoice().ifPresent(chosen -> parts.addAll(chosen.noise().parts()));
        String forms = parts.stream()
                .filter(part -> part.kind() != Noise.Kind.SCALAR)
                .map(MethodsText::form)
                .distinct()
                .collect(Collectors.joining(" and "));
        String absorbed = String.join(", ", named.absorbed());
        return (forms.isEmpty() ? "Rows were treated as independent" : "The model allowed for " + forms)
                + (selection.noiseChoice().isPresent() ? ", as chosen by the marginal likelihood." : ".")
                + (absorbed.isEmpty() ? "" : " It had fixed effects for " + absorbed + ".");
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
            case LAG2 -> "a second autoregressive lag";
            case PANEL -> "unit effects and autoregressive errors by " + columns;
            case WEIGHTS -> "weights in " + columns;
            case COUNTS -> "frequencies in " + columns;
            case KNOWN -> "known variances in " + columns;
            case CELLS -> "random intercepts for each combination of " + columns;
            case BATCHES -> "random intercepts for batches of consecutive rows, divided where the features jump";
            case SEASON -> "a seasonal random effect along " + part.columns().get(0);
            case FIELD -> "a smooth random field over " + columns;
            case NUGGET -> "an independent error in each row";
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
            return mayRaiseG(options) ? "g = n or, if that is more, a tenth of the null deviance" : "g = n";
        }
        return "g chosen by the marginal likelihood and at least "
                + (options.minG().isPresent() ? Numbers.brief(options.minG().getAsDouble()) : "n");
    }

    private static String priors(Selection selection) {
        ModelAverage average = selection.average();
        SelectOptions options = average.options();
        boolean bic = options.g().equals(GPrior.BIC);
        String weights = bic
                ? "Marginal likelihoods were approximated by the BIC"
                : "Coefficients had Zellner's g-prior with " + g(selection);
        if (!options.weightPrior().equals(WeightPrior.ZELLNER)) {
            weights = "Coefficients had normal priors with a " + options.weightPrior() + " precision";
        }
        String own = Layouts.shortened(ownVariances(average), MOST_NAMED);
        if (!own.isEmpty()) {
            weights += ", except that those of " + own + " had normal priors with a variance of their own";
        }
        String subsets = modelPrior(average).replaceFirst(":(.*)", "($1)").replace(",", ", ");
        boolean laplace = selection.response().isPresent() && !bic;
        return weights + ". The prior over subsets was " + subsets + "."
                + (laplace ? " Marginal likelihoods were computed by Laplace's approximation." : "");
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

    /** Returns the priors and the search, as a sentence. */
    static String brief(ModelAverage average) {
        SelectOptions options = average.options();
        boolean laplace = options.family().orElse(Family.GAUSSIAN) != Family.GAUSSIAN
                && !options.g().equals(GPrior.BIC);
        String dropped = Numbers.count(options.screenedOut(), "feature");
        return briefWeightPrior(options, average.rows(), laplace)
                + (ownVariances(average).isEmpty()
                        ? ""
                        : ", and a variance of its own for each curve or category of many levels")
                + (laplace ? ", by Laplace's approximation" : "") + "; model prior " + modelPrior(average) + "; "
                + absorbing(options.noise()) + briefSearch(average.search())
                + (options.screenedOut() == 0 ? "." : ", without the " + dropped + " that a screen dropped.");
    }

    private static String briefWeightPrior(SelectOptions options, long rows, boolean laplace) {
        double minG = options.minG().orElse((double) rows);
        boolean auto = options.g().equals(GPrior.AUTO);
        if (laplace && auto) {
            return "Zellner's prior with g " + (mayRaiseG(options) ? "≥ n" : "= n");
        }
        if (options.weightPrior().equals(WeightPrior.ZELLNER)) {
            return "Zellner's prior with g "
                    + (auto ? "≥ " + Numbers.brief(minG) + " by evidence" : "= " + options.g());
        }
        String bound = minG > 0 ? " ≤ " + Numbers.brief(rows / minG) + " beta" : "";
        String alpha = options.fixed().alpha().isEmpty()
                ? bound + " by evidence"
                : " = " + options.fixed().alpha();
        return "Weight prior " + options.weightPrior() + " with alpha" + alpha;
    }

    private static String briefSearch(SearchReport search) {
        String method = Words.spelling(search.method()) + " search of " + Numbers.count(search.models(), "model");
        String ranking = search.method() == Search.BEST && search.rankingProven() ? "ranking proven, " : "";
        String error = Numbers.significant(search.error(), 2);
        String accuracy = switch (search.accuracy()) {
            case EXACT -> "exact";
            case CONDITIONAL, INTEGRATED -> "every model counted";
            case BOUNDED -> "every probability is guaranteed to within " + error;
            case SAMPLED -> "probabilities sampled, with standard errors up to " + error;
        };
        String shapes = search.shapes() == 1
                ? ", given the noise's estimated shape"
                : ", over " + search.shapes() + " shapes of the noise";
        return method + ": " + ranking + accuracy + (search.shapes() == 0 ? "" : shapes);
    }

    /** Returns the clause, if any, that names the absorbed columns. */
    static String absorbing(Noise noise) {
        return noise.absorbed().isEmpty() ? "" : "effects of " + String.join(", ", noise.absorbed()) + " absorbed, ";
    }

    /** A family's g grows with a deviance that only counts can have. */
    private static boolean mayRaiseG(SelectOptions options) {
        return !options.isTextbook()
                && options.family().filter(Family::hasClasses).isEmpty();
    }

    /** A prior that was resolved for the table may have numbers of many digits. */
    private static String modelPrior(ModelAverage average) {
        return Pattern.compile("\\d+\\.\\d{5,}")
                .matcher(average.modelPrior().toString())
                .replaceAll(number ->
                        Numbers.significant(Double.parseDouble(number.group())).replace(",", ""));
    }

    /** Returns the features whose levels are shrunk by a variance of their own. */
    private static List<String> ownVariances(ModelAverage average) {
        return average.options().isTextbook()
                        || !average.options().weightPrior().equals(WeightPrior.ZELLNER)
                ? List.of()
                : average.layout().terms().stream()
                        .filter(term -> term.shrunk() && !average.forced().contains(term.name()))
                        .map(Term::name)
                        .toList();
    }
}
