package occam.selection;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import occam.core.Decision;
import occam.core.fit.Noise;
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
        Lazy<Dependence> shaped,
        Optional<ScaledTarget> scale) {

    /** Once shapes are withdrawn, a shorter table's noise is chosen again, which now and then finds a form that they hid. In a longer one that takes seconds. */
    private static final int LONG = 3000;

    static Screened of(Scan rows, Optional<ScaledTarget> scale, boolean looks, RunPlan plan) {
        Dependence linear = Dependence.named(rows, plan);
        Screening screening = Screening.of(linear, looks, plan);
        return of(rows, linear, screening, screening.shapes().orElse(FoundShapes.NONE), scale, plan);
    }

    private static Screened of(
            Scan rows,
            Dependence linear,
            Screening screening,
            FoundShapes shapes,
            Optional<ScaledTarget> scale,
            RunPlan plan) {
        Lazy<Dependence> shaped = new Lazy<>(
                () -> shapes.terms().isEmpty() ? linear : Dependence.named(shapes.addedTo(rows, plan), plan));
        return new Screened(rows, linear, screening, shapes, shaped, scale);
    }

    /** Returns other rows with the same shapes. */
    private Screened over(Scan other, RunPlan plan) {
        return of(other, Dependence.named(other, plan), screening, shapes, scale, plan);
    }

    /** Returns the rows on the scale that is named, or that the evidence prefers of those that the residuals suggest. A long table's sample decides. */
    Screened rescaled(boolean looks, RunPlan plan) {
        Lazy<Screened> own = new Lazy<>(() -> rows.isWhole() ? this : over(rows.of(rows.sample()), plan));
        return linear.pilot()
                .scales()
                .map(other -> of(other.of(own.get().rows), Optional.of(other), looks, plan))
                .max(Comparator.comparingDouble(Screened::evidence))
                .filter(best -> plan.namesScale() || best.beats(own.get(), plan))
                .map(best -> rows.isWhole()
                        ? best
                        : best.over(best.scale.orElseThrow().of(rows), plan))
                .orElse(this);
    }

    /** With half the margin to spare, it must also make up for whatever more the own scale's noise promises, such as a variance that grows. */
    private boolean beats(Screened own, RunPlan plan) {
        double margin = ScaledTarget.margin(rows.products().rows());
        double lead = evidence() - own.evidence();
        if (!(lead > margin)) {
            return false;
        }
        double lacking = own.shaped.get().promise(plan) + margin / 2 - lead;
        return lacking < 0 || lacking < shaped.get().promise(plan);
    }

    private double evidence() {
        return shaped.get().pilot().evidence(scale.map(ScaledTarget::logSlope).orElse(0.0));
    }

    /** Chooses the noise beside the shapes, and looks again for any that it hid. */
    Dependence chosen(Scan left, RunPlan plan, Consumer<Decision> decided) {
        return chosen(left, plan, decided, screening.shapes().isPresent() && plan.acts());
    }

    /** Shapes that only imitated dependent rows are withdrawn, or forecasts would follow them. */
    private Dependence chosen(Scan left, RunPlan plan, Consumer<Decision> decided, boolean looks) {
        List<Decision> noted = new ArrayList<>();
        Dependence noise = shaped.get().chosen(left, plan, noted::add);
        FoundShapes all = looks && rows.isWhole() && !plan.isLate() ? withHidden(noise, plan) : shapes;
        if (!all.equals(shapes)) {
            return of(rows, linear, screening, all, scale, plan).chosen(left, plan, decided, false);
        }
        FoundShapes kept = !shapes.terms().isEmpty() && noise.tiesRows() && !plan.isLate()
                ? shapes.among(noise.lasting(), noise.form())
                : shapes;
        if (!kept.equals(shapes)) {
            Screened fewer = of(rows, linear, screening, kept, scale, plan);
            if (!noise.rows().equals(shaped.get().rows())
                    || !plan.acts()
                    || rows.sample().size() < LONG) {
                return fewer.chosen(left, plan, decided, false);
            }
            noise = noise.onto(fewer.shaped.get());
        }
        scale.map(ScaledTarget::choice).ifPresent(decided);
        screening.shapes().ifPresent(any -> decided.accept(kept));
        noted.forEach(decided);
        noise.pilot().sampling().ifPresent(decided);
        return noise;
    }

    private FoundShapes withHidden(Dependence noise, RunPlan plan) {
        Noise own = linear.own();
        if (!noise.rows().equals(shaped.get().rows())
                || (noise.taken().isEmpty() && own.effects().equals(own.absorbed()))) {
            return shapes;
        }
        return Quieted.under(noise, shaped.get(), rows, plan)
                .map(quieted -> new ShapeScreen(quieted, plan).found())
                .map(found -> shapes.plus(
                        found.where(t -> !shapes.names().contains(found.names().get(t)))))
                .orElse(shapes);
    }
}
