package occam.selection;

import java.util.List;
import java.util.Map;
import occam.core.Execution;
import occam.core.data.Dataset;
import occam.core.fit.Noise;

/**
 * The rows that the far-row rule of {@code select} keeps, for an analysis that judges copies and noise itself.
 *
 * @param rows those kept
 * @param setAside the others, as data rows counted from 1
 * @param warnings which name the far rows
 */
public record NearRows(Dataset rows, List<Long> setAside, List<String> warnings) {
    /** Applies the rule. */
    public static NearRows of(Dataset data, boolean intercept, Outliers rule, Execution execution) {
        RowChecks checks = new RowChecks(
                data,
                rows -> Map.of(),
                SelectOptions.DEFAULTS
                        .withNoise(Noise.SCALAR)
                        .withIntercept(intercept)
                        .withOutliers(rule),
                execution);
        RowChecks.Findings found = checks.findings();
        return new NearRows(
                found.setAside().isEmpty() ? data : checks.kept().design().load(execution),
                found.setAside(),
                found.warnings());
    }
}
