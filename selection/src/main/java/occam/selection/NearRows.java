package occam.selection;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import occam.core.Decision;
import occam.core.Execution;
import occam.core.data.Dataset;
import occam.selection.check.FarRows;
import occam.selection.check.Scan;

/**
 * The rows that the far-row rule of {@code select} keeps, for an analysis that judges copies and noise itself.
 *
 * @param rows those kept
 * @param decisions which name the far rows
 */
public record NearRows(Dataset rows, List<Decision> decisions) {
    /** Applies the rule. */
    public static NearRows of(Dataset data, boolean intercept, Outliers rule, Execution execution) {
        List<Decision> decisions = new ArrayList<>();
        Scan read = Scan.of(data, Optional.empty(), execution);
        Scan kept = Stages.checked(
                read,
                codes -> read,
                rule == Outliers.AUTO ? List.of(new FarRows()) : List.of(),
                RunPlan.of(SelectOptions.DEFAULTS.withIntercept(intercept), execution),
                decisions::add);
        return new NearRows(kept.sample(), List.copyOf(decisions));
    }
}
