package occam.selection;

import java.util.List;
import java.util.Optional;
import java.util.function.IntPredicate;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import occam.core.data.Dataset;
import occam.core.data.Term;
import occam.core.encoding.Encoder;
import occam.core.fit.Noise;
import occam.selection.check.Reference;
import occam.selection.check.Scan;

/**
 * A model for checking rows that sees what a line under scalar noise cannot.
 *
 * @param view gives some rows as the model has them
 * @param louder the errors' sd with those that the rows share, over that without, or 0 if none were taken out
 */
record SecondLook(UnaryOperator<Dataset> view, Reference model, double louder) implements Reference {
    /** Allows for the errors that the rows share and, if asked, for curves and pairs. Returns nothing if there are none. */
    static Optional<Reference> at(Scan all, Reference first, boolean shaped, RunPlan plan) {
        if (!plan.acts() || plan.isLate()) {
            return Optional.empty();
        }
        Scan rows = all.isWhole() ? all : all.of(all.sample());
        Dependence plain = all.isWhole() && first instanceof Pilot pilot
                ? Dependence.plain(rows, Noise.SCALAR, pilot)
                : Dependence.plain(rows, Noise.SCALAR, plan);
        Optional<Quieted> quieted = Quieted.roughly(plain, plan);
        Dependence calm = quieted.map(own -> Dependence.plain(own.applyTo(rows, plan), Noise.SCALAR, plan))
                .orElse(plain);
        FoundShapes shapes = shaped && plan.findsShapes()
                ? Screening.of(calm, true, plan).shapes().orElse(FoundShapes.NONE)
                : FoundShapes.NONE;
        if (quieted.isEmpty() && shapes.terms().isEmpty()) {
            return Optional.empty();
        }
        Scan wider = shapes.addedTo(calm.rows(), plan);
        UnaryOperator<Dataset> view = some -> Encoder.extended(
                quieted.map(own -> own.applyTo(some, rows)).orElse(some),
                wider.sample().layout(),
                shapes.features());
        return Optional.of(new SecondLook(
                view,
                shapes.terms().isEmpty() ? calm.pilot() : plan.pilot(wider, Noise.SCALAR),
                quieted.map(Quieted::louder).orElse(0.0)));
    }

    @Override
    public List<double[]> residuals(Dataset rows) {
        return model.residuals(view.apply(rows));
    }

    @Override
    public double logLikelihood(Dataset rows) {
        return model.logLikelihood(view.apply(rows));
    }

    /** What an unseen row shares is unknown, so it must be far beside that too. */
    @Override
    public IntPredicate misses(Dataset rows) {
        double[] residuals = residuals(rows).get(0);
        return model.misses(view.apply(rows)).and(row -> Math.abs(residuals[row]) >= LinearPilot.MISS * louder);
    }

    @Override
    public Reference among(Predicate<Term> offered) {
        return new SecondLook(view, model.among(offered), louder);
    }
}
