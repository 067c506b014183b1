package occam.selection.glm;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.BooleanSupplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import occam.core.fit.Fit;
import occam.core.fit.noise.Hyperparameter;
import occam.core.glm.Glm;
import occam.core.glm.Newton;
import occam.core.glm.Observations;
import occam.core.glm.Peak;
import occam.core.glm.Tuning;
import occam.core.linalg.Dense;
import occam.selection.linear.ColumnScorer;
import occam.selection.linear.Gram;
import occam.selection.search.Effort;
import occam.selection.search.Scorer;
import occam.selection.search.Stepwise;
import occam.selection.search.Walker;
import occam.selection.space.ModelSpace;
import occam.selection.space.Scored;
import occam.selection.space.Subset;
import occam.selection.space.TopModels;

/** A family's evidence: Laplace's approximation at each model's own peak, or BIC. */
public final class LaplaceScorer extends ColumnScorer {
    private static final long serialVersionUID = 1L;
    /** How often the quadratic may move to a better model. */
    private static final int MOST_MOVES = 12;
    /** How many of its best models are then fitted. */
    private static final int CHECKED = 4;
    /** The quadratic misleads if it promises this gain and none is found. Then so many nanoseconds go to single steps. */
    private static final double MISLED = 10;

    private static final double STEPS_WORK = 3e7;
    /** An error in a sampled model's log evidence that is far below the sampling's. */
    private static final double FOR_SAMPLING = 0.02;

    /** A model that separates the classes takes several times as many. */
    private static final double USUAL_PASSES = 3;

    private final transient QuadraticScorer quadratic;
    private final transient Glm glm;
    private final transient Map<Subset, Peak> peaks = new ConcurrentHashMap<>();
    private final double ofBase;
    private final double accuracy;
    /** A model whose log Bayes factor is below this is fitted only as closely as its probability calls for. */
    private final double floor;

    /** A scorer, the best models that were fitted in making it, and the quadratic's own path. */
    public record Start(LaplaceScorer scorer, List<Scored> fitted, Stepwise.Path proposed) {
        /** Fits as many as a search is to rank. */
        public Stepwise.Path path(Effort effort) {
            List<Scored> top = scorer.joined(fitted, proposed.top().stream().limit(effort.ranked()), effort);
            return new Stepwise.Path(top, top.get(0), proposed.scored());
        }
    }

    private LaplaceScorer(Gram gram, QuadraticScorer quadratic, double ofBase, double accuracy, double floor) {
        super(gram, quadratic.space());
        this.quadratic = quadratic;
        this.glm = quadratic.prior.glm;
        this.ofBase = ofBase;
        this.accuracy = accuracy;
        this.floor = floor;
    }

    private static LaplaceScorer of(Gram gram, QuadraticScorer quadratic) {
        QuadraticModel base = quadratic.base();
        Peak peak = quadratic.prior.glm.climb(
                base.columns(), base.precision(), base.weights(), (near, left) -> Newton.EXACT);
        return new LaplaceScorer(gram, quadratic, base.logEvidence(peak), Newton.EXACT, Double.NEGATIVE_INFINITY);
    }

    /**
     * Searches the quadratic stepwise, fits the best models found, and expands again at the best of them until it stays the best.
     *
     * @param g empty for BIC
     * @param first the model to expand at first, whose peak is given
     */
    public static Start start(
            Glm glm,
            Gram gram,
            ModelSpace space,
            OptionalDouble g,
            boolean textbook,
            Effort effort,
            Subset first,
            Peak at) {
        FamilyPrior prior = new FamilyPrior(glm, space, g, textbook);
        Peak peak = at;
        Subset best = first;
        long scored = 0;
        for (int move = 0; ; move++) {
            QuadraticScorer quadratic = new QuadraticScorer(space, gram, prior, peak, best);
            LaplaceScorer scorer = of(gram, quadratic);
            Stepwise.Path path = Stepwise.run(quadratic, quadratic.neighbourhoods(), effort);
            scored += path.scored();
            List<Subset> tried = Stream.concat(
                            path.top().stream().limit(CHECKED).map(Scored::subset), Stream.of(best, Subset.EMPTY))
                    .distinct()
                    .toList();
            List<Scored> top =
                    scorer.forSampling().scored(tried, Set.copyOf(List.of(tried.get(0), best, Subset.EMPTY)), effort);
            if (top.get(0).subset().equals(best)
                    && path.top().get(0).score() > top.get(0).score() + MISLED) {
                top = scorer.joined(top, scorer.stepsFrom(best), effort);
            }
            boolean settled = top.get(0).subset().equals(best) && (move > 0 || gram.forcedCount() == 0);
            if (settled || move == MOST_MOVES || effort.deadline().hasPassed()) {
                return new Start(scorer, top, new Stepwise.Path(path.top(), path.rival(), scored));
            }
            best = top.get(0).subset();
            peak = scorer.peak(scorer.factored(best));
            prior = quadratic.prior;
        }
    }

    /** Returns the likeliest models one step away, for where the quadratic is no guide to those further off. */
    private Stream<Scored> stepsFrom(Subset model) {
        TopModels near = new TopModels((int) Math.max(1, Math.min(space().count(), STEPS_WORK / fitCost(model))));
        new Walker(space(), quadratic.neighbourhoods().create(), model).offerNeighboursTo(near);
        return near.ranked().stream();
    }

    /** Fits those of the quadratic's models that are new, and ranks them among the fitted ones. */
    private List<Scored> joined(List<Scored> fitted, Stream<Scored> proposed, Effort effort) {
        List<Subset> known = fitted.stream().map(Scored::subset).toList();
        List<Subset> more = proposed.map(Scored::subset)
                .filter(model -> !known.contains(model))
                .toList();
        return Stream.concat(fitted.stream(), forSampling().scored(more, Set.of(), effort).stream())
                .sorted()
                .toList();
    }

    /** Past the deadline only the needed ones are fitted. */
    private List<Scored> scored(List<Subset> models, Set<Subset> needed, Effort effort) {
        return effort
                .execution()
                .map(
                        models.size(),
                        i -> new Scored(
                                models.get(i),
                                effort.deadline().hasPassed() && !needed.contains(models.get(i))
                                        ? Double.NEGATIVE_INFINITY
                                        : score(models.get(i))))
                .stream()
                .filter(model -> model.score() > Double.NEGATIVE_INFINITY)
                .sorted()
                .toList();
    }

    @Override
    public Scorer proposer() {
        return quadratic;
    }

    /** Returns a copy that saves a pass or two a model, and errs by about a thousandth. */
    public LaplaceScorer forSampling() {
        return new LaplaceScorer(gram(), quadratic, ofBase, FOR_SAMPLING, floor);
    }

    /** Returns a copy for which a model's error, times its odds against one with this score, is below 10⁻⁹. */
    public LaplaceScorer exactAbove(double score) {
        double mostLogPrior = IntStream.rangeClosed(0, space().maxCounted())
                .mapToDouble(space()::logPrior)
                .max()
                .orElseThrow();
        for (int unit = 0; unit < space().count(); unit++) {
            mostLogPrior += Math.max(0, space().unit(unit).logOdds);
        }
        return new LaplaceScorer(gram(), quadratic, ofBase, accuracy, score - mostLogPrior);
    }

    /** Returns the log evidence that its Bayes factors are against. */
    public double logBaseEvidence() {
        return ofBase + glm.constant();
    }

    public Glm glm() {
        return glm;
    }

    @Override
    public int width() {
        return quadratic.width();
    }

    @Override
    public int[] coefficientsOf(int unit) {
        int[] columns = space().unit(unit).columns;
        return IntStream.range(0, columns.length * glm.outputs())
                .map(i -> glm.slot(columns, i))
                .toArray();
    }

    @Override
    public double loneError(int slot, double logBayesFactor) {
        return 1 / Math.sqrt(Math.max(0, glm.information(slot, slot)));
    }

    @Override
    public Optional<Fit> fit(int[] columns) {
        QuadraticModel model = quadratic.base();
        if (model.add(columns) < columns.length) {
            return Optional.empty();
        }
        Peak peak = peak(model);
        double own = 0;
        for (LooseVariance variance : quadratic.loose) {
            own += variance.gain(columns, model.logEvidence());
        }
        return Optional.of(new Fit(
                model.logEvidence(peak) + own - ofBase,
                () -> new SlotPosterior(glm, peak.columns(), peak.weights(), peak.covariance()),
                Math.max(1, peak.passes() / USUAL_PASSES)));
    }

    private Peak peak(QuadraticModel model) {
        return glm.climb(
                model.columns(),
                model.precision(),
                model.weights(),
                (near, left) -> floor == Double.NEGATIVE_INFINITY
                        ? accuracy
                        : Math.max(accuracy, 1e-9 * Math.exp(floor - (model.logEvidence(near) - ofBase) - left)));
    }

    private QuadraticModel factored(Subset subset) {
        QuadraticModel model = quadratic.base();
        model.add(space().columns(subset));
        return model;
    }

    /** See {@link Tuning#retuned}. */
    public Optional<Glm> retuned(Subset subset, double tolerance, BooleanSupplier late) {
        return glm.hasHyperparameters()
                ? Tuning.retuned(glm, peak(subset), factored(subset).precision(), tolerance, late)
                : Optional.empty();
    }

    /** See {@link Tuning#of}. */
    public Tuning under(
            Observations rows, List<Hyperparameter> held, Subset subset, double tolerance, BooleanSupplier late) {
        return Tuning.of(glm, rows, held, peak(subset), factored(subset).precision(), tolerance, late);
    }

    /** Returns what the user should know about a model's fit. */
    public List<String> warnings(Subset subset) {
        QuadraticModel model = factored(subset);
        Peak peak = peak(subset);
        List<String> warnings = new ArrayList<>(glm.warnings(peak, model.precision()));
        if (!peak.converged()) {
            warnings.add("The fit of the best model stopped unconverged.");
        }
        return warnings;
    }

    /** Returns a model's peak, which is remembered: many ask for the best one's. */
    public Peak peak(Subset subset) {
        return peaks.computeIfAbsent(subset, any -> peak(factored(subset)));
    }

    /** Returns the intercepts where every feature is zero, given a value for each slot. */
    public List<Double> intercepts(double[] weights) {
        return IntStream.range(0, glm.outputs())
                .mapToObj(c -> weights[glm.slot(glm.intercept(), c)]
                        - IntStream.range(0, glm.intercept())
                                .mapToDouble(j -> weights[glm.slot(j, c)] * glm.centre(j))
                                .sum())
                .toList();
    }

    /** Returns the share of the deviance that a model explains. */
    public double explained(Subset subset) {
        return 2 * (peak(subset).logLikelihood() - glm.base().logLikelihood()) / glm.deviance();
    }

    /** Returns, by unit, about the share of the deviance that a good model loses without it, or gains with it. */
    public double[] gains(Subset good) {
        double deviance = glm.deviance() / 2;
        double own = factored(good).height();
        return Dense.tabulate(
                space().count(),
                unit -> Math.min(1, Math.abs(factored(good.flip(unit)).height() - own) / deviance));
    }

    /** Half the units are in a typical model, which is improbable enough to take little more than one pass. */
    @Override
    public double fitCost() {
        int[] shrunk = space().units(unit -> unit.shrunk);
        double levels = space().columns(Subset.of(shrunk)).length;
        return 1.5
                * passCost(
                        space().count() / 2.0,
                        levels / 2 + Math.min(space().maxRank(), (space().columnCount() - levels) / 2));
    }

    @Override
    public double fitCost(Subset model) {
        return USUAL_PASSES * passCost(model.size(), space().columns(model).length);
    }

    /** A category's columns together cost a row about as much as a few numbers do. Shared effects take several passes. */
    private double passCost(double units, double columns) {
        double dense = (gram().forcedCount() + 1 + Math.min(columns, 2 * units)) * glm.outputs();
        double all = (gram().forcedCount() + 1 + columns) * glm.outputs();
        return 7000
                + all * all * (10 + all / 6)
                + (double) glm.products().rows()
                        * ((glm.isDependent() ? 300 * glm.outputs() : 8) * glm.outputs() + dense * (all + 4) / 6);
    }
}
