package occam.selection;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import occam.core.Decision;
import occam.selection.check.Scan;
import occam.selection.suspect.Suspect;

/**
 * What a search assumes of some rows: the stages that find their shapes, choose their noise and choose their target's
 * scale.
 *
 * @param linear the rows without shapes, under the noise that was named
 * @param shapes those that are offered
 * @param decisions in order
 */
record Assumptions(
        Dependence linear,
        Screening screening,
        FoundShapes shapes,
        Dependence noise,
        Optional<TargetScale> scale,
        List<Decision> decisions) {

    /** Returns them for rows whose target is on its own scale, or on this one. */
    static Assumptions of(Stages.Checked rows, Optional<TargetScale> scale, boolean looks, RunPlan plan) {
        plan.begin("Looking for curves");
        Dependence linear = Dependence.named(rows.used(), plan);
        Screening screening = Screening.of(linear, looks, plan);
        plan.begin("Choosing the noise");
        FoundShapes kept = screening.shapes().orElse(FoundShapes.NONE);
        while (true) {
            FoundShapes shapes = kept;
            List<Decision> decisions = new ArrayList<>(scale.stream().toList());
            screening.shapes().ifPresent(any -> decisions.add(shapes));
            boolean straight = shapes.terms().isEmpty();
            Dependence noise = (straight ? linear : Dependence.named(shapes.addedTo(rows.used(), plan), plan))
                    .chosen(rows.left(), plan, decisions::add);
            // Shapes that only imitated dependent rows are withdrawn, or forecasts would follow them.
            kept = straight || !noise.tiesRows() || plan.isLate()
                    ? shapes
                    : shapes.among(noise.lasting(), noise.form());
            if (kept.equals(shapes)) {
                return new Assumptions(linear, screening, shapes, noise, scale, decisions);
            }
        }
    }

    /** Returns them on the scale that the evidence prefers, of the target's own and those that its residuals suggest. */
    Assumptions rescaled(boolean looks, RunPlan plan) {
        return linear.pilot()
                .scales()
                .filter(any -> !plan.isLate())
                .map(other -> {
                    Scan rows = other.of(linear.rows());
                    return of(new Stages.Checked(rows, rows), Optional.of(other), looks, plan);
                })
                .filter(other -> other.rows() == rows() && other.evidence() > evidence() + Suspect.MARGIN)
                .max(Comparator.comparingDouble(Assumptions::evidence))
                .orElse(this);
    }

    private long rows() {
        return noise.rows().products().rows();
    }

    private double evidence() {
        return noise.pilot().evidence(scale.map(other -> other.logSlope).orElse(0.0)) + noise.gain();
    }

    /** Returns the noise over rows that have these shapes in place of its own. */
    Dependence noiseWith(FoundShapes others, RunPlan plan) {
        return others.equals(shapes) ? noise : noise.on(others.inPlaceOf(shapes, noise.rows(), plan), plan);
    }
}
