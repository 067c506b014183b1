package occam.selection;

import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import occam.core.Decision;
import occam.selection.check.Scan;
import occam.selection.search.Lazy;

/**
 * Rows whose shapes have been looked for, with their target on one scale. The stages that choose the scale and the noise
 * start here.
 *
 * @param linear them under the noise that was named
 * @param shaped the same with the shapes
 * @param scale the target's, unless it is its own
 */
record Screened(
        Scan rows,
        Dependence linear,
        Screening screening,
        FoundShapes shapes,
        Dependence shaped,
        Optional<TargetScale> scale) {

    static Screened of(Scan rows, Optional<TargetScale> scale, boolean looks, RunPlan plan) {
        Dependence linear = Dependence.named(rows, plan);
        Screening screening = Screening.of(linear, looks, plan);
        return new Screened(rows, linear, screening, FoundShapes.NONE, linear, scale)
                .with(screening.shapes().orElse(FoundShapes.NONE), plan);
    }

    private Screened with(FoundShapes others, RunPlan plan) {
        return new Screened(
                rows,
                linear,
                screening,
                others,
                others.terms().isEmpty() ? linear : Dependence.named(others.addedTo(rows, plan), plan),
                scale);
    }

    /**
     * Returns the rows on the scale that is named or that the evidence prefers, of their own and those that the residuals suggest. A rival
     * must also make up for whatever more the own scale's noise promises, such as a variance that grows with a feature.
     */
    Screened rescaled(boolean looks, RunPlan plan) {

        return linear.pilot()
                .scales()
                .map(other -> of(other.of(rows), Optional.of(other), looks, plan))
                .max(Comparator.comparingDouble(Screened::evidence))
                .filter(best -> {
                    double lead = best.evidence()
                            - evidence()
                            - TargetScale.margin(rows.products().rows());
                    if (plan.namesScale() || lead <= 0) {
                        return plan.namesScale();
                    }
                    double promise = shaped.promise(plan);
                    return lead > promise || lead > promise - best.shaped.promise(plan);
                })
                .orElse(this);
    }

    private double evidence() {
        return shaped.pilot().evidence(scale.map(other -> other.logSlope).orElse(0.0));
    }

    /** Chooses the noise beside the shapes. Those that only imitated dependent rows are then withdrawn, or forecasts would follow them. */
    Dependence chosen(Scan left, RunPlan plan, Consumer<Decision> decided) {
        List<Decision> noted = new ArrayList<>();
        Dependence noise = shaped.chosen(left, plan, noted::add);
        if (!shapes.terms().isEmpty() && noise.tiesRows() && !plan.isLate()) {
            FoundShapes kept = shapes.among(noise.lasting(), noise.form());
            if (!kept.equals(shapes)) {
                return with(kept, plan).chosen(left, plan, decided);
            }
        }
        scale.ifPresent(decided);
        screening.shapes().ifPresent(any -> decided.accept(shapes));
        noted.forEach(decided);
        noise.pilot().sampling().ifPresent(decided);
        return noise;
    }

    /** Returns those of its shapes that a forecast needs beside a search of another scale. If that ties rows, their columns must matter in it. */
    FoundShapes beside(Dependence ranked) {
        List<String> known = ranked.rows().sample().layout().termNames();
        Lazy<Set<String>> used = new Lazy<>(ranked.pilot()::features);
        return shapes.where(t -> {
            String name = shapes.terms().get(t).name();
            return !known.contains(name)
                    && (!ranked.tiesRows()
                            || (used.get().containsAll(shapes.columnsOf(name))
                                    && Collections.disjoint(
                                            shapes.columnsOf(name),
                                            ranked.form().effects())));
        });
    }
}
