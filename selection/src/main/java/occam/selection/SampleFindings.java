package occam.selection;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import occam.core.Decision;
import occam.core.Execution;
import occam.core.data.Dataset;
import occam.core.data.Layout;
import occam.core.family.Response;
import occam.core.stats.CrossProducts;
import occam.selection.check.FarRows;
import occam.selection.check.Marginals;
import occam.selection.check.MissingCodes;
import occam.selection.check.Scan;

/**
 * What a sample shows of rows that are held elsewhere, and their sums cannot.
 *
 * @param decisions of missing-value codes, far rows, and curves and pairs
 * @param alone by feature, the log Bayes factor that it is related to the target; the sides of a pair that was found have at least {@value #PAIRED}
 */
public record SampleFindings(List<Decision> decisions, Map<String, Double> alone) {
    /** A pair is found only if its log Bayes factor is above this. */
    private static final double PAIRED = 3;

    /** Checks and screens a sample of the rows that have these sums. Their family is Gaussian unless it is given. */
    public static SampleFindings of(
            Dataset sample, CrossProducts sums, Optional<Response> response, SelectOptions options) {
        RunPlan plan = RunPlan.of(SelectOptions.DEFAULTS, Execution.DEFAULTS);
        List<Decision> decisions = new ArrayList<>();
        Scan read = Scan.of(sample, response, plan.execution());
        Scan kept = Stages.checked(
                read,
                codes -> read,
                options.outliers() == Outliers.AUTO ? List.of(new MissingCodes(), new FarRows()) : List.of(),
                plan,
                decisions::add);
        Screening screening = Screening.of(
                Dependence.named(kept, plan),
                RunPlan.of(options, plan.execution()).findsShapes(),
                plan);
        Map<String, Double> alone = new HashMap<>(screening.alone());
        Layout layout = sums.layout();
        int target = layout.width();
        for (int j = 0; j < target; j++) {
            double spread = sums.centred(j, j) * sums.centred(target, target);
            double rSquared = spread > 0 ? Math.min(1, Math.pow(sums.centred(j, target), 2) / spread) : 0;
            alone.merge(layout.termAt(j).name(), Marginals.asLine(rSquared, (double) sums.rows()), Math::max);
        }
        screening.shapes().ifPresent(shapes -> {
            decisions.add(shapes);
            shapes.names().stream()
                    .flatMap(name -> shapes.columnsOf(name).stream())
                    .forEach(column -> alone.merge(column, PAIRED, Math::max));
        });
        return new SampleFindings(List.copyOf(decisions), Map.copyOf(alone));
    }
}
