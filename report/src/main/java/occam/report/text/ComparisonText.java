package occam.report.text;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Collectors;
import occam.core.compare.CandidatePrior;
import occam.core.compare.Ranked;
import occam.core.data.Term;
import occam.core.fit.Solution;
import occam.core.glm.FamilyFit;
import occam.pipeline.Comparison;
import occam.pipeline.Hypothesis;
import occam.report.ResultTable;
import occam.report.format.Numbers;

/** A comparison at a glance: the ranked hypotheses and their pooled coefficients. */
public final class ComparisonText {
    /** Odds closer than this would be written as 1.00. */
    private static final double TIE = 0.005;

    private ComparisonText() {}

    /** Returns the text for a terminal. */
    public static String of(Comparison comparison) {
        return Layouts.of(List.of(hypotheses(comparison), coefficients(comparison)), summary(comparison));
    }

    /** Returns the sentences of {@link #of}. */
    public static List<String> summary(Comparison comparison) {

        List<String> sentences = new ArrayList<>();
        sentences.add(verdict(comparison.best(), comparison.models().get(1)));
        addShares(sentences, "Scale", comparison, fit -> fit.layout().target());
        addShares(sentences, "Weight prior", comparison, fit -> fit.options().weightPrior());
        addShares(sentences, "Noise", comparison, fit -> fit.options().noise());
        if (comparison.best().model().solution() instanceof FamilyFit best) {
            FamilyText.sentence(comparison, best.dispersion()).ifPresent(sentences::add);
        }
        sentences.add(Numbers.count(comparison.rows(), "row") + "; model prior "
                + comparison.options().modelPrior() + ".");
        return sentences;
    }

    /** Returns the hypotheses, the most probable first. */
    public static ResultTable hypotheses(Comparison comparison) {
        Ranked<Hypothesis> best = comparison.best();
        boolean uniform = comparison.options().modelPrior().equals(CandidatePrior.UNIFORM);
        boolean sets = !comparison.options().sets().isEmpty();
        ResultTable.Builder<Ranked<Hypothesis>> table = ResultTable.of(
                        "Hypotheses about " + comparison.encoding().targetColumn(), comparison.models())
                .text(sets ? "Hypothesis" : "Weights/noise", Ranked::name);
        if (!uniform) {
            table.probability("Prior", Ranked::priorProbability);
        }
        table.probability("Probability", Ranked::probability)
                .bar(Ranked::probability)
                .fixed("Log evidence", model -> model.model().logEvidence(), 2)
                .fixed("Score", Ranked::logEvidence, 2)
                .fromLog("Bayes factor", model -> model.bayesFactor(best).log());
        if (!uniform) {
            table.fromLog("Odds", model -> model.posteriorOdds(best).log());
        }
        return table.fixed("log10 odds", model -> model.posteriorOdds(best).log10(), 2)
                .note("The score is the log evidence less a charge for extra hyperparameters. Bayes factors and odds"
                        + " use it, and are against the first row.")
                .build();
    }

    /** Returns the coefficients pooled over the hypotheses. */
    public static ResultTable coefficients(Comparison comparison) {
        String scale = comparison.encoding().logsTarget()
                ? " for " + comparison.layout().target()
                : "";
        return Coefficients.of(comparison).table("Pooled coefficients" + scale).build();
    }

    /** Returns the names of the pooled columns, those furthest from zero in standard deviations first. */
    public static List<String> strongestFirst(Comparison comparison) {
        return Coefficients.of(comparison).rows().stream()
                .filter(row -> row.column() >= 0)
                .sorted(Comparator.comparingDouble(
                        row -> isForcedLevel(comparison, row.column()) ? Double.MAX_VALUE : -row.strength()))
                .map(Coefficients.Row::name)
                .toList();
    }

    /** Forced dummies are often strong and seldom of interest. */
    private static boolean isForcedLevel(Comparison comparison, int column) {
        Term term = comparison.layout().termAt(column);
        return term.columns().size() > 2
                && comparison.models().get(0).model().solution().options().always().stream()
                        .anyMatch(term.name()::equalsIgnoreCase);
    }

    private static String verdict(Ranked<Hypothesis> best, Ranked<Hypothesis> next) {
        double log = best.posteriorOdds(next).log();
        if (Double.isInfinite(log)) {
            return "The prior allows only " + best.name() + ".";
        }
        return log < TIE
                ? best.name() + " and " + next.name() + " are equally probable."
                : best.name() + " leads " + next.name() + " by odds of " + Numbers.fromLog(log) + " to 1.";
    }

    /** Sums the probabilities by form, where that says more than the table does. */
    private static void addShares(
            List<String> sentences, String what, Comparison comparison, Function<Solution, ?> form) {
        Map<String, Double> shares = new LinkedHashMap<>();
        for (Ranked<Hypothesis> model : comparison.models()) {
            Solution fit = model.model().solution();
            shares.merge(form.apply(fit).toString(), model.probability(), Double::sum);
        }
        if (shares.size() > 1 && shares.size() < comparison.models().size()) {
            sentences.add(shares.entrySet().stream()
                    .sorted(Comparator.comparingDouble(share -> -Math.rint(1e8 * share.getValue())))
                    .map(share -> share.getKey() + " " + Numbers.probability(share.getValue()))
                    .collect(Collectors.joining(", ", what + ": ", ".")));
        }
    }
}
