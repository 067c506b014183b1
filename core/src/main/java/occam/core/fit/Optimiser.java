package occam.core.fit;

import java.util.List;
import java.util.Objects;
import java.util.OptionalDouble;
import java.util.stream.IntStream;
import occam.core.Execution;
import occam.core.InvalidInputException;
import occam.core.data.Layout;
import occam.core.fit.noise.Climb;
import occam.core.fit.noise.Climb.Trial;
import occam.core.fit.noise.NoiseForm;
import occam.core.fit.prior.LearnedForm;
import occam.core.fit.prior.Optimum;
import occam.core.fit.prior.RatioSearch.Held;
import occam.core.fit.prior.Reduced;
import occam.core.fit.prior.Relevance;
import occam.core.fit.prior.RelevanceForm;
import occam.core.fit.prior.RowSpace;
import occam.core.fit.prior.Stopping;
import occam.core.fit.prior.WeightForm;
import org.jspecify.annotations.Nullable;

/** Composes the form of A that the options name with a form of B, and maximises the evidence over both. */
final class Optimiser {
    private final FitOptions options;
    private final Fixed fixed;
    private final double[] theta;
    private final Stopping stopping;
    private final @Nullable GivenPrior given;

    /** How far the evidence determines β. */
    enum Determined {
        /** By the evidence, or by the user. */
        WELL,
        /** It has a peak, but no noise at all is nearly as probable. */
        WEAKLY,
        /** It has no peak, and is held one standard error short of its limit. */
        RESTRAINED,
        /** It is taken from the few features that stand out. */
        FROM_STRONG_FEATURES
    }

    /** The best hyperparameters, and how they were reached. */
    record Solution(Trial trial, List<Double> trace, boolean converged, Determined beta) {
        Optimum optimum() {
            return trial.optimum();
        }
    }

    /** Takes the θ that the noise starts from. */
    Optimiser(Layout layout, double[] theta, FitOptions options, Execution execution) {
        this.theta = theta;
        options.fixed().requireApplicable(options.weightPrior(), options.noise());
        this.options = options;
        this.fixed = options.fixed();
        this.stopping = new Stopping(options.maxIterations(), options.tolerance(), execution);
        this.given = options.weightPrior().matrix().isPresent() ? new GivenPrior(layout, options) : null;
    }

    /** Takes the regression reduced under the noise's starting shape. */
    Solution maximise(NoiseForm noise, Reduced start) {
        return switch (options.weightPrior().kind()) {
            case SCALAR -> scalar(noise, start, RowSpace.of(start, null), 1);
            case MATRIX -> given(noise, start);
            case ZELLNER -> zellner(noise, start);
            case FULL -> learned(noise, start);
            case MIXED ->
                throw new InvalidInputException(
                        "--weight-prior mixed is an average of many priors, which only fit takes and which select forecasts with by default. Choose another here.");
            case DIAGONAL ->
                fixed.alpha().single().isPresent()
                        ? scalar(noise, start, RowSpace.of(start, null), 1)
                        : diagonal(noise, start);
        };
    }

    private Solution given(NoiseForm noise, Reduced start) {
        double[][] prior = Objects.requireNonNull(given).scaled(start.frame().features());
        double meanVariance = IntStream.range(0, prior.length)
                .mapToDouble(j -> prior[j][j])
                .average()
                .orElse(1);
        return scalar(noise, start, RowSpace.of(start, prior), meanVariance);
    }

    private Solution scalar(NoiseForm noise, Reduced start, RowSpace space, double meanVariance) {
        OptionalDouble alpha = fixed.alpha().single();
        double least = leastVariance(start) / meanVariance;
        Solution found = climb(noise, start, WeightForm.scalar(space, Held.of(alpha, fixed.beta(), least)));
        OptionalDouble restraint = found.optimum().search().restraint();
        return restraint.isPresent()
                ? hold(found, WeightForm.scalar(space, Held.of(alpha, restraint, least)), Determined.RESTRAINED)
                : found;
    }

    private Solution zellner(NoiseForm noise, Reduced start) {
        OptionalDouble g = options.g(start.products().layout(), start.products().rows());
        return climb(noise, start, WeightForm.zellner(RowSpace.of(start, null), g, options.minG(), fixed.beta()));
    }

    /** The scalar solution gives α. Where the features can fit any target, it gives B too. */
    private Solution learned(NoiseForm noise, Reduced start) {
        if (Math.min(start.size(), start.freedom()) > GivenMatrix.MAX_SIZE) {
            throw new InvalidInputException(
                    "--weight-prior full learns a dense matrix, so it takes at most %,d feature columns, not %,d. Use"
                            + " fewer features, or --weight-prior scalar.",
                    GivenMatrix.MAX_SIZE, start.size());
        }
        RowSpace space = RowSpace.of(start, null);
        Solution pilot = scalar(noise, start, space, 1);
        if (pilot.optimum().ratio() == 0 || space.rank() == 0) {
            return pilot;
        }
        double alpha = fixed.alpha().single().orElse(pilot.optimum().alpha());
        double shrinkage = fixed.others().get("shrinkage").orElse(start.size());
        if (space.rank() >= start.freedom() && fixed.beta().isEmpty()) {
            OptionalDouble beta = OptionalDouble.of(pilot.optimum().beta());
            return hold(pilot, new LearnedForm(space, alpha, beta, shrinkage, stopping), pilot.beta());
        }
        return climb(noise, start, new LearnedForm(space, alpha, fixed.beta(), shrinkage, stopping));
    }

    /**
     * With as many features as rows, some of them fit any noise, and the evidence follows them to β = ∞. B then comes
     * from a search in which a feature must add log k nats, the price of picking it out of k.
     */
    private Solution diagonal(NoiseForm noise, Reduced start) {
        double least = leastVariance(start);
        if (start.size() < start.freedom() || fixed.beta().isPresent()) {
            return climb(noise, start, new RelevanceForm(new Relevance.Rules(fixed.beta(), least, 0), stopping));
        }
        Relevance.Rules strict = new Relevance.Rules(OptionalDouble.empty(), 0, Math.log(start.size() + 1.0));
        Solution pilot = climb(noise, start, new RelevanceForm(strict, stopping));
        Relevance.Rules rules =
                new Relevance.Rules(OptionalDouble.of(pilot.optimum().beta()), least, 0);
        return hold(pilot, new RelevanceForm(rules, stopping), Determined.FROM_STRONG_FEATURES);
    }

    /** On scaled features XᵀX is about mI, so g ≥ minG stands for β/α ≥ minG/m. */
    private double leastVariance(Reduced data) {
        return options.minG() / data.products().rows();
    }

    private Solution climb(NoiseForm noise, Reduced start, WeightForm form) {
        Climb climb =
                new Climb(noise, theta, start, form, stopping, fixed.beta().isEmpty());
        // An exact fit leaves no noise whose shape could be estimated.
        boolean searches = noise.searches() && !isExact(climb.best().optimum());
        boolean converged = !searches || noise.maximise(climb);
        Optimum.Search inner = climb.best().optimum().search();
        return new Solution(
                climb.best(),
                searches ? climb.trace() : shifted(inner.trace(), climb.best().correction()),
                converged && inner.converged(),
                inner.identified() ? Determined.WELL : Determined.WEAKLY);
    }

    /** Refits A under the shape of the noise that was found. */
    private static Solution hold(Solution found, WeightForm form, Determined beta) {
        Trial before = found.trial();
        Optimum optimum = form.maximise(before.data());
        return new Solution(
                new Trial(before.theta(), optimum, before.correction()),
                shifted(optimum.search().trace(), before.correction()),
                found.converged() && optimum.search().converged(),
                beta);
    }

    private static List<Double> shifted(List<Double> trace, double correction) {
        return trace.stream().map(value -> value + correction).toList();
    }

    /** Returns whether the features leave no more than rounding, though they are too few to fit any target. */
    static boolean isExact(Optimum optimum) {
        Reduced data = optimum.ridge().data();
        int rank = optimum.ridge().rank();
        double freedom = data.freedom();
        return data.total() <= data.floor()
                || (rank < freedom && optimum.misfit() * (freedom - rank) <= 2 * freedom * data.floor());
    }
}
