package occam.selection;

import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.Set;
import java.util.function.Function;
import java.util.function.IntPredicate;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import occam.core.InvalidInputException;
import occam.core.data.Dataset;
import occam.core.data.Layout;
import occam.core.data.LevelEffects;
import occam.core.data.Term;
import occam.core.fit.Fit;
import occam.core.fit.Noise;
import occam.core.fit.noise.FlatSpan;
import occam.core.fit.noise.Groups;
import occam.core.fit.noise.LinkEffects;
import occam.core.fit.noise.RandomEffects;
import occam.core.glm.Working;
import occam.core.linalg.Dense;
import occam.core.linalg.Vector;
import occam.core.stats.CountedProducts;
import occam.core.stats.CrossProducts;
import occam.selection.check.QuickFit;
import occam.selection.check.Scan;
import occam.selection.search.Lazy;
import occam.selection.suspect.Suspect;

/** The pilot of a Gaussian target: least squares on the features that a forward search finds. */
record LinearPilot(
        Scan rows, Noise own, RunPlan plan, Lazy<CrossProducts> plain, Lazy<QuickFit> fit, Optional<ChosenShape> shape)
        implements Pilot {
    /** A row is missed by more than so many of the noise's sd, or half as many of its forecast's: else a far cell would erase any slope with t < 5. */
    static final double MISS = 5;

    /** The share of the variance that is a cluster's, if its rows repeat their target. */
    private static final double REPEATED = 0.9999;

    static LinearPilot of(Scan rows, Noise own, RunPlan plan) {
        Lazy<CrossProducts> plain = new Lazy<>(() -> RepeatedTargets.isShared(rows)
                ? new CountedProducts(rows.products(), rows.products().meanWeight())
                : own.absorbed().isEmpty()
                        ? own.counting(rows.products())
                        : ShapeSearch.unshaped(rows.sample(), own, plan.execution()));
        return new LinearPilot(
                rows,
                own,
                plan,
                plain,
                new Lazy<>(() -> QuickFit.of(
                        plain.get(),
                        new QuickFit.Flat(
                                plan.options().intercept(), plan.options().always()))),
                Optional.empty());
    }

    @Override
    public boolean canJudge() {
        return fit.get().freedom() > 2 && fit.get().variance() > 0;
    }

    @Override
    public boolean leavesNoise() {
        return fit.get().leavesNoise() && fit.get().freedom() >= Suspect.MARGIN;
    }

    @Override
    public List<double[]> residuals(Dataset some) {
        return List.of(standardised(fit.get(), some));
    }

    @Override
    public Optional<double[]> errors(Dataset some) {
        return Optional.of(fit.get().residuals(some));
    }

    private double[] standardised(QuickFit model, Dataset some) {
        double[] residuals = model.residuals(some);
        double[] weights = rows.weights(some);
        Arrays.setAll(residuals, i -> residuals[i] * Math.sqrt(weights[i] / model.variance()));
        return residuals;
    }

    @Override
    public double logLikelihood(Dataset some) {
        double[] residuals = standardised(fit.get(), some);
        return -Dense.squares(residuals) / 2;
    }

    @Override
    public IntPredicate misses(Dataset some) {
        double[] residuals = standardised(fit.get(), some);
        double[] weights = rows.weights(some);
        double freedom = (double) fit.get().freedom();
        return row -> Math.abs(residuals[row])
                > MISS * Math.sqrt((1 + weights[row] * fit.get().leverage(some, row) / 4) * freedom / (freedom - 2));
    }

    /** Only a curve or a pair is worth the cost of fitting a named noise. */
    @Override
    public Set<String> features() {
        QuickFit model = shape.map(ChosenShape::model).orElseGet(fit);
        return Set.copyOf(termsOf(
                shape.isPresent() || own.streams() || termsOf(model).equals(termsOf(model.straight()))
                        ? model
                        : model.under(underNamed(termsOf(model.straight())))));
    }

    private List<String> termsOf(QuickFit model) {
        Layout layout = rows.sample().layout();
        return Arrays.stream(model.columns())
                .mapToObj(column -> layout.termAt(column).name())
                .distinct()
                .toList();
    }

    private CrossProducts underNamed(List<String> good) {
        return own.streams()
                ? plain.get()
                : Fit.of(rows.sample(), good, ShapeSearch.forShape(plan.options(), rows.products()), plan.execution())
                        .noise()
                        .whitened(plan.execution());
    }

    @Override
    public Pilot among(Predicate<Term> offered) {
        return new LinearPilot(
                rows, own, plan, plain, new Lazy<>(() -> fit.get().among(offered)), shape);
    }

    @Override
    public Pilot under(Scan scan, List<Suspect> suspects, Predicate<Term> offered, Pilot fewer) {
        return new LinearPilot(
                scan,
                own,
                plan,
                plain,
                fit,
                Optional.of(
                        new ChosenShape(scan, own, suspects, offered, fit.get(), ((LinearPilot) fewer).shape, plan)));
    }

    @Override
    public double gain() {
        return shape.map(ChosenShape::gain).orElse(0.0);
    }

    @Override
    public Map<String, Double> parameters() {
        return shape.map(chosen -> chosen.first().parameters()).orElse(Map.of());
    }

    @Override
    public Optional<SamplingWeights> sampling() {
        if (own.weights().isEmpty()
                || !(plan.acts()
                        && own.isOnly(Noise.Kind.WEIGHTS)
                        && plan.options().hasClosedForm()
                        && leavesNoise())) {
            return Optional.empty();
        }
        double[] left = FlatSpan.within(fit.get().residuals(rows.sample()), rows.sample(), own.absorbed());
        double[] weights = rows.weights(rows.sample());
        return SamplingWeights.in(Dense.tabulate(left.length, i -> left[i] * Math.sqrt(weights[i])), weights);
    }

    private UnaryOperator<CrossProducts> counted() {
        Optional<SamplingWeights> weights = sampling();
        return weights.isPresent() ? weights.get()::counted : UnaryOperator.identity();
    }

    @Override
    public Stream<ScaledTarget> scales() {
        boolean named = plan.namesScale();
        if (named && (own.hasKnownVariances() || !plan.options().intercept())) {
            throw new InvalidInputException(
                    "--scale goes with neither --noise known nor --no-intercept. Leave one of them out.");
        }
        Lazy<Function<Dataset, double[]>> fitted = new Lazy<>(this::fitted);
        return Stream.of(TargetScale.LOG, TargetScale.PULLED_IN)
                .filter(scale -> plan.tries(scale) && (named || (!plan.isLate() && leavesNoise())))
                .flatMap(scale -> (scale == TargetScale.LOG
                                ? ScaledTarget.logarithm(rows, fitted.get(), named)
                                : PulledErrors.ifHeavy(
                                        rows.sample(),
                                        fitted.get(),
                                        some -> of(rows.of(some), own, plan).fitted(),
                                        plan))
                        .stream());
    }

    /** Absorbed effects are known for its own rows alone, which are then held whole. */
    private Function<Dataset, double[]> fitted() {
        QuickFit model = fit.get();
        if (own.absorbed().isEmpty()) {
            return some -> Dense.minus(some.target(), model.residuals(some));
        }
        Dataset all = rows.sample();
        double[] fitted = Dense.minus(all.target(), FlatSpan.within(model.residuals(all), all, own.absorbed()));
        return any -> fitted;
    }

    @Override
    public double evidence(double logSlope) {
        return fit.get().score()
                + logSlope * (double) (plain.get().rows() - plain.get().absorbedRank());
    }

    @Override
    public Searched search() {
        return shape.isEmpty() && !own.streams() && sampling().isEmpty()
                ? new ShapeSearch(rows.sample(), plan).run()
                : LinearSearch.of(rows.sample(), plain.get(), own, shape, counted(), plan);
    }

    @Override
    public Forecasts forecasts(List<String> likely) {
        if (!own.forms().streams()) {
            return search().forecasts();
        }
        CrossProducts products = counted().apply(plain.get());
        return new LinearForecasts(
                rows.sample(),
                products,
                LinearSearch.fitted(own, rows.sample(), products, likely, plan),
                likely,
                Optional.empty(),
                plan);
    }

    /** A panel's errors that persist pass for a share of its unit's. Two of T times are (T + 1)/3 apart on average. */
    private static double share(Map<String, Double> shape, String column, Noise noise, Dataset rows) {
        double rho = shape.getOrDefault("rho", 0.0);
        double share = shape.getOrDefault("share[" + column + "]", rho);
        if (noise.effects().size() > 1 || noise.parts().stream().noneMatch(part -> part.kind() == Noise.Kind.PANEL)) {
            return share;
        }
        return share
                + (1 - share)
                        * Math.pow(
                                Math.max(0, rho),
                                ((double) rows.size() / new Groups(rows.role(column)).count() + 1) / 3);
    }

    /** Other serial noise counts as each row's own. Clusters that repeat their target have no shape, and their effects are all that is left. */
    @Override
    public List<LevelEffects> effects(List<Suspect> taken) {
        Noise noise = Suspect.joined(own, taken);
        Dataset all = Suspect.withRoles(rows.sample(), taken);
        List<String> random = noise.over(all).randomEffects();
        if (random.isEmpty()) {
            return List.of();
        }
        LinkEffects effects = new LinkEffects(all, 1, own.absorbed(), new RandomEffects(random), Optional.empty());
        Optional<ChosenShape.Shaped> settled = shape.map(ChosenShape::settled);
        Map<String, Double> parameters =
                settled.map(each -> each.noise().parameters()).orElse(Map.of("rho", REPEATED));
        double[] shares = effects.randomColumns().stream()
                .mapToDouble(column -> share(parameters, column, noise, all))
                .toArray();
        double left = 1 - Arrays.stream(shares).sum();
        double[] theta =
                Arrays.stream(shares).map(share -> Math.log(share / left)).toArray();
        QuickFit model = settled.map(each -> fit.get().under(each.products())).orElseGet(fit);
        return effects.new Prior(theta)
                .found(model.residuals(rows.sample()), rows.weights(rows.sample())).stream()
                        .filter(each -> effects.randomColumns().contains(each.column()))
                        .toList();
    }

    /** One row can decide a shape of the noise, so one that was estimated is estimated again. */
    @Override
    public Contest contest(List<String> good) {
        CrossProducts products =
                shape.map(chosen -> chosen.settled().products()).orElseGet(() -> underNamed(good));
        return Subsets.contest(
                counted().apply(products), plan.options().hasClosedForm() ? products : plain.get(), plan);
    }

    @Override
    public OptionalDouble contestCost() {
        double width = rows.sample().layout().width();
        return own.streams() && shape.isEmpty() && !(counted().apply(plain.get()) instanceof CountedProducts)
                ? OptionalDouble.empty()
                : OptionalDouble.of(20 * (double) rows.products().rows() * width * (10 + width / 10));
    }

    @Override
    public List<Working> working(Dataset some) {
        return List.of(new Working(
                some.target(),
                shape.flatMap(chosen -> chosen.first().rowPrecisions())
                        .map(Vector::toArray)
                        .orElseGet(() -> rows.weights(some))));
    }
}
