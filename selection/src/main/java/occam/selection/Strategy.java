package occam.selection;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import occam.core.InvalidInputException;
import occam.core.Words;
import occam.selection.sample.Sampling;
import occam.selection.search.Effort;
import occam.selection.search.HeadStart;
import occam.selection.search.Lazy;
import occam.selection.search.Neighbourhood;
import occam.selection.search.Outcome;
import occam.selection.search.PlainEnumeration;
import occam.selection.search.Pruner;
import occam.selection.search.Scorer;
import occam.selection.search.Stepwise;
import occam.selection.space.Scored;
import occam.selection.space.SizePrior;

/** Chooses a search by its estimated cost, and runs it. Costs are in nanoseconds of one core. */
final class Strategy {
    /** The most that {@link Search#AUTO} spends on an exact answer, and then on a bounded one. */
    private static final double EXACT_COST = 8e9;

    /** Within a budget, bounds seldom reach this many models, and finding that out would cost a share of it. */
    private static final double HOPELESS = 2e9;

    /** No sampler's shortest run is worth more fits than this. */
    private static final double FEW = 4096;

    /** The most spent on exact probabilities when it is a ranking that was asked for. */
    private static final double ASIDE_COST = 2e8;

    /** A search that would cost more is refused, unless there is a time limit. */
    private static final double MOST_COST = 36e11;

    /** A search that was chosen for being quick gives up when it has cost this many times its limit. */
    private static final double OVERRUN = 2;

    /** A bound on the error that says less than a short sample does. */
    private static final double USELESS = 0.5;

    /** Up to this many models, a sample to guide the search of the tree costs more than it saves. */
    private static final double UNSAMPLED = 2e9;

    private final Scorer scorer;
    private final Effort effort;
    private final Neighbourhood.Source neighbourhoods;
    private final Stepwise.Path path;
    private final double models;
    private final Lazy<Sampling> sampler;
    private final Lazy<Optional<Pruner>> pruner;
    private final Lazy<HeadStart> headStart;
    private final List<String> notes = new ArrayList<>();
    private Search ran = Search.SAMPLE;

    /** The search that ran, what it found, and what the user should know about the choice. */
    record Answer(Search method, Outcome outcome, List<String> notes) {}

    Strategy(Scorer scorer, Effort effort) {
        this(scorer, effort, scorer.neighbourhoods());
    }

    private Strategy(Scorer scorer, Effort effort, Neighbourhood.Source neighbourhoods) {
        this(
                scorer,
                effort,
                neighbourhoods,
                Stepwise.run(scorer, neighbourhoods, effort),
                path -> Sampling.from(path, scorer, neighbourhoods, effort));
    }

    /** Takes a start that was found in another way, and what samples from there. */
    Strategy(
            Scorer scorer,
            Effort effort,
            Neighbourhood.Source neighbourhoods,
            Stepwise.Path path,
            Function<Stepwise.Path, Sampling> sampling) {
        this.scorer = scorer;
        this.effort = effort;
        this.neighbourhoods = neighbourhoods;
        this.path = path;
        this.models = SizePrior.count(scorer.space());
        this.sampler = new Lazy<>(() -> sampling.apply(path));
        this.pruner = new Lazy<>(() -> scorer.pruner(path.top().get(0).subset()));
        this.headStart = new Lazy<>(this::scout);
    }

    private HeadStart scout() {
        if (scorer.space().isSmall()) {
            return HeadStart.ofSmall(path.top());
        }
        if (models <= UNSAMPLED) {
            return HeadStart.of(path.top(), Scored.logMass(path.top()), scorer, neighbourhoods, effort.kept());
        }
        Outcome sample = sampler.get().briefly();
        return HeadStart.of(sample.top(), sample.logTotal(), scorer, neighbourhoods, effort.kept());
    }

    Answer run(Search search) {
        Outcome outcome = switch (search) {
            case AUTO -> automatically();
            case EXHAUSTIVE -> insist(search, Pruner.ROUNDING);
            case BOUNDED -> insist(search, effort.tolerance());
            case BEST -> best();
            case SAMPLE -> sample();
            case STEPWISE -> stepwise();
        };
        return new Answer(ran, outcome, List.copyOf(notes));
    }

    private Outcome sample() {
        ran = Search.SAMPLE;
        return sampler.get().toTolerance();
    }

    private Optional<Outcome> exactly(double cost) {
        if (pruner.get().isEmpty()) {
            return models * scorer.fitCost() <= affordable(cost)
                    ? PlainEnumeration.run(scorer, effort).map(found -> outcome(Search.EXHAUSTIVE, found))
                    : Optional.empty();
        }
        return ifQuick(Search.EXHAUSTIVE, Pruner.ROUNDING, cost);
    }

    private Outcome automatically() {
        double cost = Math.min(EXACT_COST, effort.budget());
        if (cost < EXACT_COST && models > HOPELESS) {
            return sample();
        }
        // With a few huge categories, even the shortest sample costs more than fitting every model.
        return exactly(models <= FEW ? Math.max(cost, sampler.get().leastCost() / OVERRUN) : cost)
                .or(() -> pruner.get().flatMap(unused -> ifQuick(Search.BOUNDED, effort.tolerance(), cost)))
                .orElseGet(this::sample);
    }

    private Optional<Outcome> ifQuick(Search method, double tolerance, double cost) {
        Pruner.Plan search = pruner.get().orElseThrow().within(tolerance, effort, headStart.get());
        return Optional.of(search)
                .filter(planned -> planned.fits(affordable(cost)))
                .map(planned -> planned.run(task(method), OVERRUN * cost))
                .filter(Outcome::rankingProven)
                .map(found -> outcome(method, found));
    }

    /** Returns the cost, or what the time limit leaves if that is less. */
    private double affordable(double cost) {
        return effort.deadline().isSet() ? Math.min(cost, timeLeft()) : cost;
    }

    /** Keeps a margin, since estimates are rough and machines differ. */
    private double timeLeft() {
        return Math.max(
                0,
                0.5e6
                        * (double) effort.deadline().millisLeft()
                        * effort.execution().threads());
    }

    private Outcome insist(Search method, double tolerance) {
        if (pruner.get().isEmpty()) {
            return enumeratePlainly(method);
        }
        Pruner.Plan search = pruner.get().get().within(tolerance, effort, headStart.get());
        if (!effort.deadline().isSet() && !search.fits(MOST_COST)) {
            throw tooLong(method, search.cost());
        }
        if (effort.deadline().isSet() && !search.hurry(timeLeft())) {
            return sampleInstead(method);
        }
        Outcome found = search.run(task(method), Double.POSITIVE_INFINITY);
        if (found.error() > Math.max(USELESS, tolerance)) {
            return sampleInstead(method);
        }
        if (method == Search.EXHAUSTIVE && found.error() > tolerance) {
            notes.add("The time limit did not allow an exhaustive search, so the search was bounded.");
            return outcome(Search.BOUNDED, found);
        }
        return outcome(method, found);
    }

    /** Nothing bounds a general scorer, so the only guarantee is to score every model. */
    private Outcome enumeratePlainly(Search method) {
        double cost = models * scorer.fitCost();
        if (!effort.deadline().isSet() && cost > MOST_COST) {
            throw tooLong(method, cost);
        }
        return (effort.deadline().isSet() && cost > timeLeft()
                        ? Optional.<Outcome>empty()
                        : PlainEnumeration.run(scorer, effort))
                .map(found -> outcome(Search.EXHAUSTIVE, found))
                .orElseGet(() -> sampleInstead(method));
    }

    private Outcome sampleInstead(Search method) {
        notes.add("The time limit did not allow --search " + Words.spelling(method) + ", so models were sampled.");
        return sample();
    }

    private Outcome best() {
        if (pruner.get().isEmpty()) {
            return enumeratePlainly(Search.BEST);
        }
        Optional<Outcome> exact = exactly(ASIDE_COST);
        if (exact.isPresent()) {
            return outcome(Search.BEST, exact.get());
        }
        Effort ranking = effort.until(effort.deadline().share(0.8));
        Pruner.Plan search = pruner.get().get().ranking(ranking, headStart.get());
        if (!effort.deadline().isSet() && !search.fits(MOST_COST)) {
            throw tooLong(Search.BEST, search.cost());
        }
        Outcome found = search.run(task(Search.BEST), Double.POSITIVE_INFINITY);
        sampler.get().learn(found.top());
        Outcome sampled = sample();
        ran = Search.BEST;
        return sampled.rankedBy(sampled.top(), found.models(), found.rankingProven());
    }

    private Outcome stepwise() {
        Outcome probabilities = exactly(scorer.space().isSmall() ? ASIDE_COST : 0)
                .orElseGet(() -> sampler.get().briefly());
        List<Scored> ranking = scorer.rescored(path.top(), effort.ranked());
        if (probabilities.top().get(0).score() > ranking.get(0).score() + 1e-6) {
            notes.add("The stepwise search ended at a model that is not the best. --search auto finds a better one.");
        }
        ran = Search.STEPWISE;
        return probabilities.rankedBy(ranking, path.scored(), false);
    }

    /** An exact answer covers every allowed model, whether or not it visited them all. */
    private Outcome outcome(Search method, Outcome found) {
        ran = method;
        return found.isExact() && models < Long.MAX_VALUE
                ? found.rankedBy(found.top(), (long) models - found.models(), found.rankingProven())
                : found;
    }

    private static String task(Search method) {
        return method == Search.EXHAUSTIVE ? "Scoring every model" : "Searching within bounds";
    }

    private InvalidInputException tooLong(Search method, double cost) {
        double hours = cost / 3.6e12;
        String time = hours < 2
                ? "about " + Math.round(60 * hours) + " minutes"
                : hours < 100
                        ? "about " + Math.round(hours) + " hours"
                        : hours < 1e4 ? "about " + Math.round(hours / 24) + " days" : "years";
        return new InvalidInputException(
                "--search %s over %d features would take %s of one core. Use %s--search sample, or allow fewer models"
                        + " with --max-size, or say how long it may run with --time-limit.",
                Words.spelling(method),
                scorer.space().count(),
                time,
                method == Search.EXHAUSTIVE && pruner.get().isPresent() ? "--search bounded or " : "");
    }
}
