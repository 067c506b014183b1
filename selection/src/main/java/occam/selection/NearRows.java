package occam.selection;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import occam.core.Decision;
import occam.core.Execution;
import occam.core.data.Dataset;
import occam.core.family.Response;
import occam.selection.check.FarRows;
import occam.selection.check.MissingCodes;
import occam.selection.check.RowCheck;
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
        return checked(
                data,
                Optional.empty(),
                rule == Outliers.AUTO ? List.of(new FarRows()) : List.of(),
                RunPlan.of(SelectOptions.DEFAULTS.withIntercept(intercept), execution));
    }

    /** Looks for missing-value codes too, in a sample of rows that are held elsewhere. Their family is Gaussian unless it is given. */
    public static NearRows ofSample(Dataset data, Optional<Response> response, Execution execution) {
        return checked(
                data,
                response,
                List.of(new MissingCodes(), new FarRows()),
                RunPlan.of(SelectOptions.DEFAULTS, execution));
    }

    private static NearRows checked(Dataset data, Optional<Response> response, List<RowCheck> checks, RunPlan plan) {
        List<Decision> decisions = new ArrayList<>();
        Scan read = new Scan(data, new Scan.Meaning(response, Optional.empty(), rows -> Map.of()), plan.execution());
        return new NearRows(
                Stages.checked(read, codes -> read, checks, plan, decisions::add)
                        .sample(),
                List.copyOf(decisions));
    }
}
