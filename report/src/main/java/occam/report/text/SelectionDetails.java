package occam.report.text;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.ToDoubleFunction;
import occam.core.linalg.Vector;
import occam.core.probability.Interval;
import occam.pipeline.Selection;
import occam.pipeline.Sensitivity;
import occam.report.Formulas;
import occam.report.ResultTable;
import occam.report.format.Numbers;
import occam.report.format.Terminal;
import occam.selection.Coefficient;
import occam.selection.ForcedEffect;
import occam.selection.Influence;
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

    /** Updated probabilities are good to about this, so a smaller move names no row. */
    private static final double UNMOVED = 0.0005;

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

    private final Selection selection;
    private final ModelAverage average;
    private final SelectionTables features;

    /** Takes a selection. */
    public SelectionDetails(Selection selection) {
        this.selection = selection;
        this.average = selection.average();
        this.features = new SelectionTables(selection);
    }

    /** Returns the text for a terminal. */
    public String text() {
        return Layouts.of(List.of(coefficients(), sizes(), jointness()), summary()) + "\nMethods\n"
                + Terminal.paragraph(MethodsText.of(selection));
    }

    /** Returns the sentences of {@link #text}. */
    public List<String> summary() {
        List<RankedModel> window = average.occamsWindow(WINDOW_RATIO);
        double held = window.stream().mapToDouble(RankedModel::probability).sum();
        boolean within = selection.response().isEmpty()
                && !average.options().noise().absorbed().isEmpty();
        return List.of(
                "Median-probability model: " + Layouts.list(average.medianModel()) + ".",
                "Occam's window, the models within a factor of " + Numbers.brief(WINDOW_RATIO) + " of the best: "
                        + (average.keptAllWithin(WINDOW_RATIO) ? "" : "more than ")
                        + Numbers.count(window.size(), "model") + " with probability "
                        + Numbers.probability(Math.min(1, held)) + ".",
                "The best model " + SelectionText.fit(selection, 4) + (within ? " within the absorbed levels" : "")
                        + ". The averaged intercept is " + Numbers.significant(average.intercept()) + ".");
    }

    /** Returns the estimates for every column, those of the most probable features first. */
    public List<Estimate> estimates() {
        Map<String, Integer> ranks = new HashMap<>();
        features.ranked().forEach(feature -> ranks.put(feature, ranks.size()));
        PooledPosterior pooled = average.pooled();
        List<Estimate> estimates = new ArrayList<>();
        average.coefficients()
                .forEach((column, moments) -> estimates.add(new Estimate(
                        column,
                        moments,
                        pooled.coefficient(column).interval(LEVEL),
                        pooled.probabilityPositive(column))));
        estimates.sort(Comparator.comparingInt(each -> ranks.getOrDefault(each.moments.feature(), 0)));
        return estimates;
    }

    /** Returns every pair of the leading features, the most strongly linked first. */
    public List<Pair> pairs() {
        List<String> leading = features.leading();
        PooledPosterior pooled = average.pooled();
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
    public ResultTable coefficients() {
        List<Estimate> rows = new ArrayList<>(estimates());
        List<Double> intercepts = average.options().intercept() ? average.intercepts() : List.of();
        double none = Double.NaN;
        for (int c = 0; c < intercepts.size(); c++) {
            Coefficient mean = new Coefficient("", intercepts.get(c), none, none, none);
            rows.add(new Estimate(Coefficients.interceptName(selection, c), mean, new Interval(none, none), none));
        }
        Set<String> shown = new HashSet<>(features.leading());
        shown.add(""); // the intercepts belong to no feature
        return ResultTable.of("Coefficients", rows)
                .formula("Column", Estimate::column, new Formulas(selection.encoding()))
                .inTerminal(row -> shown.contains(row.moments().feature()), "less probable column")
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
    public ResultTable sizes() {
        Vector posterior = average.sizePosterior();
        ResultTable.Builder<Integer> table = ResultTable.ofRows("Model size", posterior.size())
                .onScreen(size -> posterior.get(size) >= UNLIKELY_SIZE)
                .count("Features", size -> size);
        average.sizePrior().ifPresent(prior -> table.probability("Prior", prior::get));
        return table.probability("Posterior", posterior::get)
                .bar(posterior::get)
                .build();
    }

    /** Returns the pairs of features whose inclusions are most strongly linked. */
    public ResultTable jointness() {
        List<Pair> pairs = pairs();
        int leading = features.leading().size();
        String scope = leading < selection.inclusion().size()
                ? " The pairs are those of the " + leading + " leading features."
                : "";
        return ResultTable.of("Jointness", pairs)
                .onScreen(pairs.stream().limit(MOST_PAIRS).toList()::contains)
                .text("Feature", Pair::first)
                .text("With", Pair::second)
                .probability("Both", pair -> pair.jointness().both())
                .probability("Either", pair -> pair.jointness().either())
                .fixed("Correlation", pair -> pair.jointness().correlation(), 2)
                .note("A negative correlation marks substitutes, a positive one complements." + scope)
                .build();
    }

    /** Returns how the features' inclusion moves over a grid of priors. */
    public ResultTable sensitivity(Sensitivity grid) {
        ResultTable.Builder<String> table = ResultTable.of("Inclusion under other priors", features.ranked())
                .inTerminal(features.leading(), "less probable feature")
                .text("Feature", name -> name);
        for (int i = 0; i < grid.cases().size(); i++) {
            Sensitivity.Case analysis = grid.cases().get(i);
            String label = "(" + (i + 1) + ")";
            double error = analysis.search().error();
            table.probability(label, name -> analysis.inclusion().getOrDefault(name, 0.0));
            table.note(label + " --g " + analysis.g() + " --model-prior " + analysis.modelPrior()
                    + (error == 0 ? "" : ", error " + Numbers.significant(error, 2)));
        }
        ToDoubleFunction<String> range =
                name -> grid.range(name).getMax() - grid.range(name).getMin();
        return table.fixed("Range", range, 3).build();
    }

    /** Returns how the forced features' effects move over a grid of priors. It has no rows if none is forced. */
    public static ResultTable effects(Sensitivity grid) {
        Map<String, ForcedEffect> all = new LinkedHashMap<>();
        for (String column : grid.cases().get(0).effects().keySet()) {
            for (int i = 0; i < grid.cases().size(); i++) {
                ForcedEffect effect = grid.cases().get(i).effects().get(column);
                if (effect != null) {
                    all.put(column + " (" + (i + 1) + ")", effect);
                }
            }
        }
        return SelectionTables.effects("Effects under other priors", all).build();
    }

    /** Returns each feature's most influential row or cluster, the largest move first. */
    public ResultTable influence(Influence influence) {
        List<Map.Entry<String, Influence.Removal>> rows =
                new ArrayList<>(selection.shapes().besides(influence.removals()).entrySet());
        rows.sort(Comparator.comparingDouble(row -> -Math.abs(row.getValue().change())));
        Set<String> leading = Set.copyOf(features.leading());
        String note =
                "The " + influence.by().map(column -> "level of " + column).orElse("row")
                        + " whose removal moves each probability most. These are estimates, updated from the search's models and their neighbours.";
        if (influence.weighed() != influence.possible()) {
            note += " The " + Numbers.count(influence.weighed()) + " most promising of "
                    + Numbers.count(influence.possible()) + " were weighed in full.";
        }
        return ResultTable.of("What the probabilities rest on", rows)
                .inTerminal(
                        row -> leading.contains(row.getKey()) || row.getValue().inclusion() >= 0.5,
                        "less probable feature")
                .text("Feature", Map.Entry::getKey)
                .probability("Inclusion", row -> features.inclusion(row.getKey()))
                .text("Without " + influence.by().orElse("data row"), row -> nameOf(row.getValue()))
                .probability("Becomes", row -> row.getValue().inclusion())
                .fixed("Change", row -> row.getValue().change(), 3)
                .note(note)
                .build();
    }

    private static String nameOf(Influence.Removal removal) {
        return Math.abs(removal.change()) < UNMOVED ? "(any)" : removal.name();
    }
}
