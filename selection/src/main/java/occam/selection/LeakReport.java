package occam.selection;

import java.util.List;
import java.util.Optional;
import occam.core.Decision;
import occam.core.InvalidInputException;
import occam.core.Words;
import occam.selection.check.Leaks;
import occam.selection.check.QuickFit;
import occam.selection.check.Scan;

/** Names the leaks, and runs the stages again without them in the time that is left. */
final class LeakReport {
    private LeakReport() {}

    static Optional<Decision> of(Scan rows, List<String> forced, Stages.Source source, RunPlan plan) {
        List<String> leaks = Leaks.among(rows, new QuickFit.Flat(plan.options().intercept(), forced));
        if (leaks.isEmpty()) {
            return Optional.empty();
        }
        String reason = Words.quoted(leaks) + " probably leak" + (leaks.size() == 1 ? "s" : "") + " the target."
                + (plan.isLate() ? "" : remainder(source.without(leaks), plan))
                + " Use --ignore for a column that is not known before the target is, and --always for one that is.";
        return Optional.of(new Decision.Leaked(leaks, reason));
    }

    private static String remainder(Stages.Source source, RunPlan plan) {
        try {
            Stages run = Stages.of(source, plan);
            List<String> best =
                    run.shapes().besides(run.search().average().best().features());
            return " Without leaks, the best model has " + (best.isEmpty() ? "no feature" : Words.quoted(best)) + ".";
        } catch (InvalidInputException e) {
            return ""; // an option names a leak, or no feature is left
        }
    }
}
