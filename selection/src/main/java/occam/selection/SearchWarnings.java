package occam.selection;

import java.util.ArrayList;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.Locale;
import occam.core.Decision;
import occam.core.Words;
import occam.core.linalg.Rounding;
import occam.selection.search.Outcome;
import occam.selection.search.Tally;
import occam.selection.space.Subset;

/** What a user must know before trusting an outcome. */
final class SearchWarnings {
    /** Chains whose estimates of one probability span more than this are in different modes. */
    private static final double DISAGREEMENT = 0.25;

    private SearchWarnings() {}

    static List<String> of(Candidates candidates, Strategy.Answer answer, double tolerance) {
        Search method = answer.method();
        Outcome outcome = answer.outcome();
        List<String> warnings = new ArrayList<>(candidates.warnings());
        Subset best = outcome.best();
        int[] columns = candidates.space().columns(best);
        if (columns.length < candidates.gram().freedom()
                && candidates.gram().unexplained(columns) <= Rounding.EXACT_FIT) {
            warnings.add(format(
                    "The best model (%s) fits the target exactly." + Decision.Leaked.HINT,
                    Words.quoted(candidates.features(best))));
        }
        if (!outcome.isWithin(tolerance)) {
            warnings.add(shortfall(method, outcome, tolerance));
            disagreement(candidates, outcome, warnings);
        }
        if (outcome.apart()) {
            warnings.add(
                    "Searches up from small models and down from large ones ended far apart, and the chains do not pass between them. The probabilities are those around the better end, and a still better model may exist.");
        }
        if (method == Search.BEST && !outcome.rankingProven()) {
            warnings.add("The time limit came before the ranking was proven: these are the best models found.");
        }
        warnings.addAll(answer.notes());
        return List.copyOf(warnings);
    }

    private static String shortfall(Search method, Outcome outcome, double tolerance) {
        String error = outcome.isSampled()
                ? format("a standard error of up to %.2g", outcome.error())
                : format("an error of up to %.2g", outcome.error());
        String remedy = method == Search.STEPWISE
                ? "A stepwise search samples only briefly; --search auto goes on until they are within it."
                : "Give the search longer with --time-limit.";
        return format(
                "The probabilities have %s, which misses the tolerance of %s%s. %s",
                error,
                Words.spelling(Math.rint(1e12 * tolerance) / 1e12),
                outcome.isSampled() ? " on three standard errors" : "",
                remedy);
    }

    private static void disagreement(Candidates candidates, Outcome outcome, List<String> warnings) {
        double widest = DISAGREEMENT;
        String message = "";
        for (int unit = 0;
                unit < candidates.space().count() && !outcome.chains().isEmpty();
                unit++) {
            DoubleSummaryStatistics range = new DoubleSummaryStatistics();
            for (Tally chain : outcome.chains()) {
                // An estimate with its noise regressed out may stray past 0 or 1.
                range.accept(Math.max(0, Math.min(1, chain.inclusion[unit])));
            }
            if (range.getMax() - range.getMin() > widest) {
                widest = range.getMax() - range.getMin();
                message = format(
                        "The chains disagree: their probabilities for %s run from %.2f to %.2f.",
                        Words.quoted(candidates.names(candidates.space().unit(unit).terms)),
                        range.getMin(),
                        range.getMax());
            }
        }
        if (!message.isEmpty()) {
            warnings.add(message);
        }
    }

    @SuppressWarnings("AnnotateFormatMethod") // the annotation would be a dependency for every user
    private static String format(String pattern, Object... arguments) {
        return String.format(Locale.ROOT, pattern, arguments);
    }
}
