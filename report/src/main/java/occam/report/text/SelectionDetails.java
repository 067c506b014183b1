package occam.report.text;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;
import occam.core.linalg.Vector;
import occam.core.probability.Interval;
import occam.pipeline.Selection;
import occam.pipeline.Sensitivity;
import occam.report.Formulas;
import occam.report.ResultTable;
import occam.report.format.Numbers;
import occam.report.format.Terminal;
import occam.selection.Coefficient;
import occam.selection.Jointness;
import occam.selection.ModelAverage;
import occam.selection.PooledPosterior;
import occam.selection.RankedModel;

/** What a model-averaging paper reports beyond {@link SelectionText}. */
public final class SelectionDetails {
    /** Madigan and Raftery's (1994) ratio for Occam's window. */
    public static final double WINDOW_RATIO = 20;

    /** The probability that a credible interval holds. */
    public static final double LEVEL = 0.95;

    private static final int MOST_PAIRS = 10;
    private static final double UNLIKELY_SIZE = 0.0005;

    /**
     * One encoded column's coefficient.
     *
     * @param column its name
     * @param moments its means and sds
     * @param interval its credible interval, with the point mass at zero
     * @param positive the probability that it is positive, given that it is not zero
     */
    public record Estimate(String column, Coefficient moments, Interval interval, double positive) {}

    /**
     * Two features.
     *
     * @param first the more probable
     * @param second the other
     * @param jointness how they share the posterior
     */
    public record Pair(String first, String second, Jointness jointness) {}

    private SelectionDetails() {}

    /** Returns the text for a terminal. */
    public static String of(Selection selection) {
        return Layouts.of(List.of(coefficients(selection), sizes(selection), jointness(selection)), summary(selection))
                + "\nMethods\n" + Terminal.paragraph(MethodsText.of(selection));
    }

    /** Returns the sentences of {@link #of}. */
    public static List<String> summary(Selection selection) {
        ModelAverage average = selection.average();
        List<RankedModel> window = average.occamsWindow(WINDOW_RATIO);
        double held = window.stream().mapToDouble(RankedModel::probability).sum();
        return List.of(
                "Median-probability model: " + SelectionText.list(average.medianModel()) + ".",
                "Occam's window, the models within a factor of " + Numbers.brief(WINDOW_RATIO) + " of the best: "
                        + (average.keptAllWithin(WINDOW_RATIO) ? "" : "more than ")
                        + Numbers.count(window.size(), "model") + " with probability "
                        + Numbers.probability(Math.min(1, held))
                        + ".",
                (selection.response().isEmpty()
                                ? "The best model has R² = " + Numbers.fixed(average.rSquared(), 4)
                                        + SelectionText.scale(selection)
                                        + (average.options().noise().absorbed().isEmpty()
                                                ? ""
                                                : " within the absorbed levels")
                                : "The best model explains " + Numbers.fixed(100 * average.rSquared(), 2)
                                        + "% of the deviance")
                        + ". The averaged intercept is " + Numbers.significant(average.intercept()) + ".");
    }

    /** Returns the estimates for every column, those of the most probable features first. */
    public static List<Estimate> estimates(Selection selection) {
        Map<String, Integer> ranks = new HashMap<>();
        SelectionText.rankedFeatures(selection).forEach(feature -> ranks.put(feature, ranks.size()));
        PooledPosterior pooled = selection.average().pooled();
        return selection.average().coefficients().entrySet().stream()
                .sorted(Comparator.comparingInt(
                        entry -> ranks.getOrDefault(entry.getValue().feature(), 0)))
                .map(entry -> new Estimate(
                        entry.getKey(),
                        entry.getValue(),
                        pooled.coefficient(entry.getKey()).interval(LEVEL),
                        pooled.probabilityPositive(entry.getKey())))
                .toList();
    }

    /** Returns every pair of the leading features, the most strongly linked first. */
    public static List<Pair> pairs(Selection selection) {
        List<String> leading = SelectionText.leadingFeatures(selection);
        PooledPosterior pooled = selection.average().pooled();
        List<Pair> pairs = new ArrayList<>();
        for (int i = 0; i < leading.size(); i++) {
            for (String other : leading.subList(i + 1, leading.size())) {
                pairs.add(new Pair(leading.get(i), other, pooled.jointness(leading.get(i), other)));
            }
        }
        pairs.sort(Comparator.comparingDouble(pair -> -Math.abs(pair.jointness().correlation())));
        return pairs;
    }

    /** Returns the coefficients with their intervals and signs. */
    public static ResultTable coefficients(Selection selection) {
        List<Estimate> rows = new ArrayList<>(estimates(selection));
        Set<String> leading = Set.copyOf(SelectionText.leadingFeatures(selection));
        List<Estimate> shown = new ArrayList<>(rows.stream()
                .filter(row -> leading.contains(row.moments().feature()))
                .toList());
        if (selection.average().options().intercept()) {
            double none = Double.NaN;
            List<Double> intercepts = selection.average().intercepts();
            for (int c = 0; c < intercepts.size(); c++) {
                String name = selection.response().isEmpty()
                        ? "(intercept)"
                        : selection.response().get().coefficient("(intercept)", c);
                rows.add(new Estimate(
                        name,
                        new Coefficient("", intercepts.get(c), none, none, none),
                        new Interval(none, none),
                        none));
                shown.add(rows.get(rows.size() - 1));
            }
        }
        return ResultTable.of("Coefficients", rows)
                .formula("Column", Estimate::column, new Formulas(selection.encoding()))
                .inTerminal(shown, "less probable column")
                .number("Mean", estimate -> estimate.moments().mean())
                .number("sd", estimate -> estimate.moments().sd())
                .interval("95% interval", Estimate::interval)
                .number("Mean if in", estimate -> estimate.moments().meanIfIncluded())
                .number("sd if in", estimate -> estimate.moments().sdIfIncluded())
                .probability("Positive if in", Estimate::positive)
                .note("Intervals and signs are estimates, from the top models and a sample of the rest.")
                .build();
    }

    /** Returns the prior and posterior of the number of features. */
    public static ResultTable sizes(Selection selection) {
        Vector posterior = selection.average().sizePosterior();
        Optional<Vector> prior = selection.average().sizePrior();
        List<Integer> sizes = IntStream.range(0, posterior.size())
                .filter(size -> posterior.get(size) >= UNLIKELY_SIZE)
                .boxed()
                .toList();
        ResultTable.Builder<Integer> table = ResultTable.ofRows("Model size", posterior.size())
                .onScreen(sizes)
                .count("Features", size -> size);
        prior.ifPresent(known -> table.probability("Prior", known::get));
        return table.probability("Posterior", posterior::get)
                .bar(posterior::get)
                .build();
    }

    /** Returns the pairs of features whose inclusions are most strongly linked. */
    public static ResultTable jointness(Selection selection) {
        List<Pair> pairs = pairs(selection);
        int leading = SelectionText.leadingFeatures(selection).size();
        String scope = leading < selection.inclusion().size()
                ? " The pairs are those of the " + leading + " leading features."
                : "";
        return ResultTable.of("Jointness", pairs)
                .onScreen(pairs.stream().limit(MOST_PAIRS).toList())
                .text("Feature", Pair::first)
                .text("With", Pair::second)
                .probability("Both", pair -> pair.jointness().both())
                .probability("Either", pair -> pair.jointness().either())
                .fixed("Correlation", pair -> pair.jointness().correlation(), 2)
                .note("A negative correlation marks substitutes, a positive one complements." + scope)
                .build();
    }

    /** Returns how the features' inclusion moves over a grid of priors. */
    public static ResultTable sensitivity(Selection selection, Sensitivity grid) {
        ResultTable.Builder<String> table = ResultTable.of(
                        "Inclusion under other priors", SelectionText.rankedFeatures(selection))
                .inTerminal(SelectionText.leadingFeatures(selection), "less probable feature")
                .text("Feature", name -> name);
        for (int i = 0; i < grid.cases().size(); i++) {
            Sensitivity.Case analysis = grid.cases().get(i);
            String label = "(" + (i + 1) + ")";
            table.probability(label, name -> analysis.inclusion().getOrDefault(name, 0.0));
            table.note(label + " --g " + analysis.g() + " --model-prior " + analysis.modelPrior()
                    + (analysis.search().error() == 0
                            ? ""
                            : ", error " + Numbers.significant(analysis.search().error(), 2)));
        }
        return table.fixed(
                        "Range",
                        name -> grid.range(name).getMax() - grid.range(name).getMin(),
                        3)
                .build();
    }
}
