package occam.selection;

import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.IntPredicate;
import java.util.function.Predicate;
import occam.core.data.Dataset;
import occam.core.data.Term;
import occam.core.fit.Noise;
import occam.core.fit.noise.FlatSpan;
import occam.core.linalg.Dense;
import occam.selection.check.Reference;
import occam.selection.check.Scan;
import occam.selection.suspect.Leftover;
import occam.selection.suspect.Suspect;

/**
 * A number less the errors that its rows share. Where those are most of its noise, they hide codes, far cells and curves that are
 * clear once they are allowed for.
 *
 * @param shared by source row
 * @param louder the errors' sd with them, over that without
 */
record Quieted(Map<Long, Double> shared, double louder) {
    /** Errors that are less of the variance hide little. */
    private static final double LEAST_SHARE = 0.5;

    /** Takes out the named effects and those of some forms, if that matters. */
    static Optional<Quieted> of(Dependence plain, List<String> effects, List<Suspect> forms) {
        Dataset rows = plain.rows().sample();
        return plain.pilot().errors(rows).flatMap(errors -> {
            double[] left = Leftover.unshared(FlatSpan.within(errors, rows, effects), forms, rows);
            double share = Dense.squares(left) / Dense.squares(errors);
            if (!(share > 0 && 1 - share > LEAST_SHARE)) {
                return Optional.empty();
            }
            Map<Long, Double> shared = new HashMap<>();
            for (int i = 0; i < left.length; i++) {
                shared.put(rows.sourceRow(i), errors[i] - left[i]);
            }
            return Optional.of(new Quieted(shared, 1 / Math.sqrt(share)));
        });
    }

    /** Returns a model for checking rows. The noise is not chosen yet, so the form that promises the most stands for it. */
    static Optional<Reference> reference(Scan rows, RunPlan plan) {
        if (!plan.acts()
                || plan.isLate()
                || !rows.isWhole()
                || rows.meaning().response().isPresent()) {
            return Optional.empty();
        }
        Dependence plain = Dependence.plain(rows, Noise.SCALAR, plan);
        List<Suspect> forms = plain.suggested(plan).stream()
                .filter(each -> each.noise().kind() != Noise.Kind.VARIANCE)
                .max(Comparator.comparingDouble(Suspect::promise))
                .stream()
                .toList();
        return of(plain, plan.options().noise().effects(), forms)
                .map(quieted -> new Judge(quieted, plan.pilot(quieted.applyTo(rows), Noise.SCALAR)));
    }

    Scan applyTo(Scan rows) {
        return rows.of(applyTo(rows.sample()));
    }

    private Dataset applyTo(Dataset rows) {
        double[] target = rows.target();
        return rows.withTarget(
                Dense.tabulate(target.length, i -> target[i] - shared.getOrDefault(rows.sourceRow(i), 0.0)));
    }

    private record Judge(Quieted quieted, Reference model) implements Reference {
        @Override
        public List<double[]> residuals(Dataset rows) {
            return model.residuals(quieted.applyTo(rows));
        }

        @Override
        public double logLikelihood(Dataset rows) {
            return model.logLikelihood(quieted.applyTo(rows));
        }

        /** What an unseen row shares is unknown, so it must be far beside that too. */
        @Override
        public IntPredicate misses(Dataset rows) {
            double[] residuals = model.residuals(rows).get(0);
            return model.misses(rows).and(row -> Math.abs(residuals[row]) > LinearPilot.MISS * quieted.louder);
        }

        @Override
        public Reference among(Predicate<Term> offered) {
            return new Judge(quieted, model.among(offered));
        }
    }
}
