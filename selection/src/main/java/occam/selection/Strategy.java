package occam.selection;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import occam.core.InvalidInputException;
import occam.core.Words;

/** Chooses a search by its estimated cost, and runs it. Costs are in nanoseconds of one core; see {@link Costs}. */
final class Strategy {
    /** The most that {@link Search#AUTO} spends on an exact answer, and then on a bounded one. */
    private static final double EXACT_COST = 8e9;

    private static final double BOUNDED_COST = 8e9;

    /** The most spent on exact probabilities when it is a ranking that was asked for. */
    private static final double ASIDE_COST = 2e8;

    /** A search that would cost more is refused, unless there is a time limit. */
    private static final double MOST_COST = 36e11;

    /** A search that was chosen for being quick gives up when it has cost this many times its limit. */
    private static final double OVERRUN = 4;

    /** A bound on the error that says less than a short sample does. */
    private static final double USELESS = 0.5;

    /** Up to this many models, a sample to guide the search of the tree costs more than it saves. */
    private static final double UNSAMPLED = 2e9;

    private final Target target;
    private final Effort effort;
    private final RowCache rows;
    private final Stepwise.Path path;
    private final double models;
    private final Lazy<Sampler> sampler;
    private final Lazy<Optional<Tree>> tree;
    private final Lazy<Lead> lead;
    private final List<String> notes = new ArrayList<>();

    Strategy(Target target, Effort effort) {
        this.target = target;
        this.effort = effort;
        this.rows = new RowCache(target.gram());
        this.path = Stepwise.run(target, rows, effort);
        this.models = SizePrior.count(target.space());
        this.sampler = new Lazy<>(() -> new Sampler(target, rows, effort, path.top()));
        this.tree = new Lazy<>(() -> Tree.of(target, path.top().get(0).subset()));
        this.lead = new Lazy<>(this::scout);
    }

    private Lead scout() {
        if (isSmall()) {
            return Lead.ofSmall(path.top());
        }
        if (models <= UNSAMPLED) {
            return Lead.of(path.top(), Outcome.logMass(path.top()), target, rows, effort.kept());
        }
        Outcome sample = sampler.get().briefly();
        return Lead.of(sample.top(), sample.logTotal(), target, rows, effort.kept());
    }

    /** Returns what the user should know about the choice of search. */
    List<String> notes() {
        return List.copyOf(notes);
    }

    Outcome run(Search search) {
        return switch (search) {
            case AUTO -> exactly(EXACT_COST).or(this::boundedIfQuick).orElseGet(this::sample);
            case EXHAUSTIVE -> insist(search, TreeSearch.ROUNDING);
            case BOUNDED -> insist(search, effort.tolerance());
            case BEST -> best();
            case SAMPLE -> sample();
            case STEPWISE -> stepwise();
        };
    }

    private boolean isSmall() {
        return TreeSearch.isSmall(target.space());
    }

    private Outcome sample() {
        return sampler.get().toTolerance();
    }

    private Optional<Outcome> exactly(double cost) {
        if (tree.get().isEmpty()) {
            return models * target.plainCost() <= affordable(cost)
                    ? PlainEnumeration.run(target, effort)
                    : Optional.empty();
        }
        return ifQuick(Search.EXHAUSTIVE, TreeSearch.ROUNDING, cost);
    }

    private Optional<Outcome> boundedIfQuick() {
        return tree.get().flatMap(unused -> ifQuick(Search.BOUNDED, effort.tolerance(), BOUNDED_COST));
    }

    private Optional<Outcome> ifQuick(Search method, double tolerance, double cost) {
        TreeSearch search = TreeSearch.within(tolerance, tree.get().orElseThrow(), effort, lead.get());
        return Optional.of(search)
                .filter(planned -> planned.fits(affordable(cost)))
                .map(planned -> planned.run(task(method), OVERRUN * cost))
                .filter(TreeSearch.Found::complete)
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
        if (tree.get().isEmpty()) {
            return enumeratePlainly(method);
        }
        TreeSearch search = TreeSearch.within(tolerance, tree.get().get(), effort, lead.get());
        if (!effort.deadline().isSet() && !search.fits(MOST_COST)) {
            throw tooLong(method, search.cost());
        }
        if (effort.deadline().isSet() && !search.hurry(timeLeft())) {
            return sampleInstead(method);
        }
        TreeSearch.Found found = search.run(task(method), Double.POSITIVE_INFINITY);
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
        double cost = models * target.plainCost();
        if (!effort.deadline().isSet() && cost > MOST_COST) {
            throw tooLong(method, cost);
        }
        return (effort.deadline().isSet() && cost > timeLeft()
                        ? Optional.<Outcome>empty()
                        : PlainEnumeration.run(target, effort))
                .orElseGet(() -> sampleInstead(method));
    }

    private Outcome sampleInstead(Search method) {
        notes.add("The time limit did not allow --search " + Words.spelling(method) + ", so models were sampled.");
        return sample();
    }

    private Outcome best() {
        if (tree.get().isEmpty()) {
            return enumeratePlainly(Search.BEST);
        }
        Optional<Outcome> exact = exactly(ASIDE_COST);
        if (exact.isPresent()) {
            return exact.get().rankedBy(Search.BEST, exact.get().top(), 0, true);
        }
        Effort ranking = effort.until(effort.deadline().share(0.8));
        TreeSearch search = TreeSearch.ranking(tree.get().get(), ranking, lead.get());
        if (!effort.deadline().isSet() && !search.fits(MOST_COST)) {
            throw tooLong(Search.BEST, search.cost());
        }
        TreeSearch.Found found = search.run(task(Search.BEST), Double.POSITIVE_INFINITY);
        sampler.get().learn(found.top());
        Outcome sampled = sample();
        return sampled.rankedBy(Search.BEST, sampled.top(), found.models(), found.complete());
    }

    private Outcome stepwise() {
        Outcome probabilities = exactly(isSmall() ? ASIDE_COST : 0)
                .orElseGet(() -> sampler.get().briefly());
        List<Scored> ranking = target.rescored(path.top());
        if (probabilities.top().get(0).score() > ranking.get(0).score() + 1e-6) {
            notes.add("The stepwise search ended at a model that is not the best. --search auto finds a better one.");
        }
        return probabilities.rankedBy(Search.STEPWISE, ranking, path.scored(), false);
    }

    private Outcome outcome(Search method, TreeSearch.Found found) {
        boolean exact = found.error() <= TreeSearch.ROUNDING;
        return Outcome.enumerated(
                method,
                found.means(),
                found.top(),
                found.logTotal(),
                exact && models < Long.MAX_VALUE ? (long) models : found.models(),
                exact ? 0 : found.error(),
                found.complete());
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
                target.space().count(),
                time,
                method == Search.EXHAUSTIVE && tree.get().isPresent() ? "--search bounded or " : "");
    }
}
