package occam.selection.glm;

import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicLongArray;
import java.util.function.DoubleSupplier;
import java.util.function.IntPredicate;
import java.util.stream.Stream;
import occam.core.Execution;
import occam.core.fit.Fit;
import occam.core.fit.noise.LineSearch;
import occam.core.glm.Derivatives;
import occam.core.glm.Glm;
import occam.core.glm.Peak;
import occam.core.linalg.Remembered;
import occam.selection.linear.Gram;
import occam.selection.search.Effort;
import occam.selection.search.Neighbourhood;
import occam.selection.search.Scorer;
import occam.selection.space.ModelSpace;
import occam.selection.space.Subset;
import org.apache.commons.math3.analysis.UnivariateFunction;
import org.jspecify.annotations.Nullable;

/**
 * The evidence if the log likelihood were the quadratic that it is near one fit. It needs no pass over the rows, so it
 * proposes models and starts their fits. It is never reported.
 */
final class QuadraticScorer extends Scorer {
    private static final long serialVersionUID = 1L;
    /** The sds that a category's levels may have on the log scale run from 0.01 to 10. */
    private static final double[] LOG_VARIANCES = LineSearch.grid(Math.log(1e-4), Math.log(1e2), 7);

    /** The most scores remembered, which take 16 MB. */
    private static final int MOST_REMEMBERED = 1 << 21;

    /** Among more units a chain asks for too few of a model's neighbours to make room for them all. */
    private static final int MOST_UNITS = 2000;

    /** A model of so few weights is factored again as quickly as it loses some. */
    private static final int SMALL = 12;

    final transient Remembered curvatures;
    final transient FamilyPrior prior;
    final transient List<LooseVariance> loose;
    private final int[] forced;
    /** By slot: the quadratic's gradient where all weights are 0. */
    private final double[] slopes;

    private final transient QuadraticModel base;

    /** By model: the bits of its neighbours' scores and then of its own, or 0. Under sharp evidence all chains meet the same few. */
    private final transient Map<Subset, AtomicLongArray> remembered = new ConcurrentHashMap<>();

    /** Expands at a peak. Each shrunk unit takes the variance of its likelier way into that model: beside the others, or in place of those that can stand in for it. */
    QuadraticScorer(ModelSpace space, Gram gram, FamilyPrior before, Peak at, Subset model) {
        super(space);
        Glm glm = before.glm;
        this.forced = gram.forced();
        Derivatives derivatives = glm.expand(at);
        this.slopes = new double[glm.slot(glm.intercept() + 1, 0)];
        this.curvatures = new Remembered(slopes.length, derivatives.curvature());
        hold(before.glm, at.columns());
        for (int slot = 0; slot < slopes.length; slot++) {
            slopes[slot] = derivatives.gradient(slot);
            for (int i = 0; i < at.weights().length; i++) {
                slopes[slot] += curvatures.get(slot, glm.slot(at.columns(), i)) * at.weights()[i];
            }
        }
        FamilyPrior tuned = before;
        for (int unit : space.units(each -> each.shrunk)) {
            FamilyPrior earlier = tuned;
            Subset others = model.where(other -> other != unit);
            tuned = Stream.of(
                            others,
                            others.where(other -> !gram.relates(space.unit(unit).columns, space.unit(other).columns)))
                    .distinct()
                    .map(beside -> tuned(earlier, beside, unit))
                    .max(Comparator.comparingDouble(Tuned::score))
                    .orElseThrow()
                    .prior;
        }
        this.prior = tuned;
        this.base = new QuadraticModel(this, tuned);
        base.add(forced);
        this.loose = LooseVariance.of(this, gram);
    }

    private record Tuned(FamilyPrior prior, double score) {}

    private Tuned tuned(FamilyPrior before, Subset beside, int unit) {
        QuadraticModel model = new QuadraticModel(this, before.withVariance(unit, 1));
        model.add(forced);
        model.add(space().columns(beside));
        int others = model.size();
        model.add(space().unit(unit).columns);
        UnivariateFunction evidence = model.byLogVariance(others);
        double log = LineSearch.maximise(evidence, LOG_VARIANCES, 30).point();
        return new Tuned(
                before.withVariance(unit, Math.exp(log)),
                evidence.value(log) + space().logPrior(space().totals(beside.flip(unit))));
    }

    /** Where products are passes over the rows, those of a model's columns are remembered. */
    private void hold(Glm glm, int[] columns) {
        for (int i = 0; glm.isLazy() && i < columns.length * glm.outputs(); i++) {
            curvatures.hold(glm.slot(columns, i));
            glm.hold(glm.slot(columns, i));
        }
    }

    double slope(int slot) {
        return slopes[slot];
    }

    /** Returns the model of the intercept and the forced columns, to add to. */
    QuadraticModel base() {
        return base.first(base.size());
    }

    @Override
    public Optional<Fit> fit(Subset subset) {
        QuadraticModel model = base();
        for (int i = 0; i < subset.size(); i++) {
            if (model.add(space().unit(subset.get(i)).columns) == 0) {
                return Optional.empty();
            }
        }
        return Optional.of(new Fit(
                model.logEvidence() - base.logEvidence(),
                () -> new SlotPosterior(prior.glm, model.columns(), model.weights(), model.covariance())));
    }

    @Override
    public int width() {
        return slopes.length;
    }

    @Override
    public int[] forced() {
        return forced;
    }

    @Override
    public List<int[]> crowds(Subset greedy, Effort effort) {
        return List.of();
    }

    /** A column joins in k² steps, and leaves in k³/6. */
    @Override
    public double stepCost(Subset near) {
        double size = base.size() + space().columns(near).length * (double) prior.glm.outputs();
        double each = 300 + size * ((prior.glm.isLazy() ? 70 : 10) + size / 4);
        return each * (prior.glm.outputs() * (double) space().columnCount() + near.size() * size / 3);
    }

    @Override
    public Neighbourhood.Source neighbourhoods() {
        return Near::new;
    }

    private @Nullable AtomicLongArray scoresNear(Subset model) {
        if (space().count() > MOST_UNITS) {
            return null;
        }
        if (remembered.size() > MOST_REMEMBERED / (space().count() + 32)) {
            remembered.clear();
        }
        return remembered.computeIfAbsent(model, any -> new AtomicLongArray(space().count() + 1));
    }

    /** Units are added in order, so that a model's scores do not depend on the way to it. */
    private final class Near implements Neighbourhood {
        private Subset current = Subset.EMPTY;
        private @Nullable AtomicLongArray scores = scoresNear(current);
        /** The model that is factored, which catches up only when a score is not remembered. */
        private Subset factored = Subset.EMPTY;

        private final QuadraticModel model = base();

        /** The number of weights before each of the model's units, and then in all. */
        private int[] starts = {base.size()};

        @Override
        public Neighbourhood copy() {
            Near copy = new Near();
            copy.moveTo(current);
            return copy;
        }

        @Override
        public void moveTo(Subset subset) {
            current = subset;
            scores = scoresNear(subset);
        }

        private double recalled(int place, DoubleSupplier score) {
            if (scores != null && scores.get(place) != 0) {
                return Double.longBitsToDouble(scores.get(place));
            }
            if (!factored.equals(current)) {
                factor(current);
            }
            double found = score.getAsDouble() - base.logEvidence();
            if (scores != null) {
                scores.set(place, Double.doubleToRawLongBits(found));
            }
            return found;
        }

        private void factor(Subset subset) {
            int shared = 0;
            while (shared < Math.min(subset.size(), factored.size()) && subset.get(shared) == factored.get(shared)) {
                shared++;
            }
            model.truncate(starts[shared]);
            starts = Arrays.copyOf(starts, subset.size() + 1);
            for (int i = shared; i < subset.size(); i++) {
                hold(prior.glm, space().unit(subset.get(i)).columns);
                model.add(space().unit(subset.get(i)).columns);
                starts[i + 1] = model.size();
            }
            factored = subset;
        }

        @Override
        public void flip(int unit) {
            moveTo(current.flip(unit));
        }

        @Override
        public double logBayesFactor() {
            return recalled(space().count(), model::logEvidence);
        }

        @Override
        public double flipped(int unit) {
            return recalled(unit, () -> logEvidenceFlipping(unit, model));
        }

        @Override
        public void prepare(IntPredicate wanted, Execution execution) {
            Execution shared = execution.forWork(stepCost(current));
            if (scores != null && shared.threads() > 1) {
                factor(current);
                shared.forEach(space().count(), unit -> {
                    if (wanted.test(unit)) {
                        recalled(unit, () -> logEvidenceFlipping(unit, model.first(model.size())));
                    }
                });
            }
        }

        /** Returns whether no column was left out as dependent, which might come back once a unit has gone. */
        private boolean isWhole() {
            return starts[current.size()] == base.size() + space().columns(current).length * prior.glm.outputs();
        }

        private double logEvidenceFlipping(int unit, QuadraticModel model) {
            if (!current.contains(unit)) {
                double with =
                        model.add(space().unit(unit).columns) == 0 ? Double.NEGATIVE_INFINITY : model.logEvidence();
                model.truncate(starts[current.size()]);
                return with;
            }
            int at = 0;
            while (current.get(at) != unit) {
                at++;
            }
            OptionalDouble quick = at + 1 < current.size() && model.size() > SMALL && isWhole()
                    ? model.logEvidenceWithout(starts[at], starts[at + 1])
                    : OptionalDouble.empty();
            if (quick.isPresent()) {
                return quick.getAsDouble();
            }
            QuadraticModel without = model.first(starts[at]);
            for (int i = at + 1; i < current.size(); i++) {
                without.add(space().unit(current.get(i)).columns);
            }
            return without.logEvidence();
        }
    }
}
