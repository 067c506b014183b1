package occam.selection;

import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import occam.core.data.Dataset;
import occam.core.data.Term;
import occam.core.fit.Fit;
import occam.core.fit.FitOptions;
import occam.core.fit.FittedNoise;
import occam.core.fit.Noise;
import occam.core.fit.ShapeFamily;
import occam.core.fit.noise.Settled;
import occam.core.linalg.Vector;
import occam.core.stats.CrossProducts;
import occam.selection.check.QuickFit;
import occam.selection.check.Scan;
import occam.selection.search.Lazy;
import occam.selection.suspect.StreamedShape;
import occam.selection.suspect.Suspect;

/** Forms of a Gaussian noise that were not named. They are fitted as named ones are, but to a pilot's residuals, which is far quicker. */
final class ChosenShape {
    /** Estimates stand still once a slope moves less than this, and a correlation less than this share of its distance from 1. */
    private static final double STILL = 0.15;

    /** In nats. A fit to a pilot's residuals is itself no closer to the best model's. */
    private static final double TOLERANCE = 0.5;

    private final Scan scan;
    private final List<Suspect> suspects;
    private final Dataset sample;
    private final FitOptions options;
    private final QuickFit pilot;
    private final QuickFit onSample;
    private final RunPlan plan;

    /** Whether the plain pilot may hold features that imitate a form, so that each noise must be judged by its own best model. */
    private final boolean doubted;

    /** A slow estimate under some of these forms, which is held while the others are weighed. */
    private final Optional<FittedNoise> earlier;

    private final Lazy<FittedNoise> first;
    private final Lazy<Shaped> weighed;
    private final Lazy<Shaped> settled;

    /** A shape, and the cross-products under it. */
    record Shaped(FittedNoise noise, CrossProducts products) {}

    ChosenShape(
            Scan scan,
            Noise own,
            List<Suspect> suspects,
            Predicate<Term> offered,
            QuickFit plain,
            Optional<ChosenShape> fewer,
            RunPlan plan) {
        // A nugget or a second lag changes the meaning of its series' correlation.
        this.earlier = fewer.filter(shape -> refinements(shape.suspects) == refinements(suspects))
                .flatMap(shape -> shape.weighed
                        .ifKnown()
                        .map(Shaped::noise)
                        .or(shape.first::ifKnown)
                        .or(() -> shape.earlier))
                .filter(FittedNoise::isSlow);
        this.scan = scan;
        this.suspects = suspects;
        this.plan = plan;
        this.sample = Suspect.withRoles(scan.sample(), suspects);
        this.options = FitOptions.DEFAULTS
                .withNoise(Suspect.joined(own, suspects))
                .withTolerance(TOLERANCE)
                .withIntercept(plan.options().intercept())
                .withAlways(plan.options().always());
        this.onSample = scan.isWhole() ? plain : plain.under(own.products(scan.sample(), plan.execution()));
        this.pilot = onSample.among(offered);
        Optional<Predicate<Term>> unlike = Suspect.unlike(suspects);
        this.doubted = unlike.isPresent();
        this.first = new Lazy<>(() -> fitted(unlike.map(pilot::among).orElse(pilot), Optional.empty(), earlier));
        this.weighed = new Lazy<>(() -> settle(shaped(first()), earlier));
        this.settled = new Lazy<>(() -> earlier.isEmpty() ? weighed.get() : settle(weighed.get(), Optional.empty()));
    }

    private static long refinements(List<Suspect> forms) {
        return forms.stream()
                .flatMap(each -> each.noise().parts().stream())
                .filter(Suspect::refinesSeries)
                .count();
    }

    private FittedNoise fitted(QuickFit model, Optional<FittedNoise> near, Optional<FittedNoise> held) {
        return Fit.noiseOf(sample, model.residuals(sample), options, near, held, plan.execution());
    }

    /** Returns the shape that suits the plain pilot. */
    FittedNoise first() {
        return first.get();
    }

    /** Returns the log evidence over the named noise, scaled from the sample to all the rows. */
    double gain() {
        double gain =
                doubted ? model().lead(onSample) : pilot.gain(first().whitened(pilot.columns(), plan.execution()));
        return gain * (double) scan.products().rows() / sample.size();
    }

    private Shaped shaped(FittedNoise noise) {
        return new Shaped(noise, noise.whitened(plan.execution()));
    }

    private Shaped settle(Shaped start, Optional<FittedNoise> held) {
        return Settled.from(
                        start,
                        last -> Optional.of(fitted(pilot.under(last.products), Optional.of(last.noise), held))
                                .filter(next -> moves(last.noise, next))
                                .map(this::shaped),
                        plan::isLate)
                .state();
    }

    private static boolean moves(FittedNoise last, FittedNoise next) {
        return next.parameters().entrySet().stream()
                .anyMatch(each -> Math.abs(each.getValue() - last.parameters().getOrDefault(each.getKey(), 0.0))
                        > STILL * (each.getKey().startsWith("slope") ? 1 : 1.01 - Math.abs(each.getValue())));
    }

    /** Returns the shape under a pilot that was found under it, with the products of all the rows. */
    Shaped settled() {
        FittedNoise noise = settled.get().noise;
        return scan.isWhole()
                ? settled.get()
                : new Shaped(noise, StreamedShape.products(scan, suspects, noise.parameters()));
    }

    /** Returns the shapes to integrate over, unless it is to be held. A long table settles its own. */
    Optional<ShapeFamily> family(boolean held) {
        return settled.get()
                .noise
                .family(plan.execution())
                .map(all -> scan.isWhole() && !held
                        ? all
                        : new ShapeFamily(Vector.of(), List.of(), all.logPrior(), all.products()));
    }

    /** Returns the quick model under the settled shape. */
    QuickFit model() {
        return pilot.under(weighed.get().products);
    }
}
