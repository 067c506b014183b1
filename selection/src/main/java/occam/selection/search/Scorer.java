package occam.selection.search;

import java.io.Serializable;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import occam.core.predict.Posterior;
import occam.selection.space.ModelSpace;
import occam.selection.space.Scored;
import occam.selection.space.Subset;

/** All that a search sees: the models allowed, and the evidence for each. It is called from many threads. */
public abstract class Scorer implements Serializable {
    private static final long serialVersionUID = 1L;

    /** Nanoseconds that nobody notices. */
    private static final double RESCORING = 1e7;

    private final ModelSpace space;

    /**
     * One model's log Bayes factor against the base model, and its posterior, which is asked for far less often.
     *
     * @param overrun what it cost over its {@link #fitCost(Subset)}
     */
    public record Fit(double logBayesFactor, Supplier<? extends Posterior> posterior, double overrun) {
        /** Takes a fit that cost what was expected. */
        public Fit(double logBayesFactor, Supplier<? extends Posterior> posterior) {
            this(logBayesFactor, posterior, 1);
        }
    }

    protected Scorer(ModelSpace space) {
        this.space = space;
    }

    public final ModelSpace space() {
        return space;
    }

    /** Fits a model, unless it is impossible, as it is when one of its units repeats the others. */
    public abstract Optional<Fit> fit(Subset subset);

    /** Returns how many coefficients there are, in a model or not. */
    public abstract int width();

    /** Returns the coefficients that every model has. */
    public abstract int[] forced();

    /** Returns the coefficients that a unit brings. */
    public int[] coefficientsOf(int unit) {
        return space.unit(unit).columns;
    }

    /** Returns about the standard error of a coefficient whose column were unlike all others, in a model with this evidence. */
    public double loneError(int coefficient, double logBayesFactor) {
        return Double.POSITIVE_INFINITY;
    }

    /** Returns about how many nanoseconds one fit takes. */
    public double fitCost() {
        double rank = Math.min(space.maxRank(), 30) / 2.0;
        return 5000 + 300 * rank * rank;
    }

    /** Returns about how many nanoseconds this model's evidence takes. */
    public double fitCost(Subset model) {
        return fitCost();
    }

    /** Returns lists of units to add to the greedy model, and search down from. */
    public List<int[]> crowds(Subset greedy, Effort effort) {
        return List.of(space.units(unit -> unit.fragile));
    }

    /** Returns about how many nanoseconds it takes to move and weigh every flip, near this model. */
    public double stepCost(Subset near) {
        return 300 + space.count() * fitCost();
    }

    /** Returns the source of one search's neighbourhoods. By default they fit every neighbour. */
    public Neighbourhood.Source neighbourhoods() {
        return () -> new PlainNeighbourhood(this);
    }

    /** Returns a scorer that is close to this one near the best model and far cheaper, or else this one. */
    public Scorer proposer() {
        return this;
    }

    /** Returns the same evidence with neighbourhoods whose moves cost nothing for the units that are not asked about, if that is quicker near this model. */
    public Optional<Scorer> oneByOne(Subset near) {
        return Optional.empty();
    }

    /** Returns a way to skip models within a guaranteed bound, if the evidence has one. A good model helps it start. */
    public Optional<Pruner> pruner(Subset good) {
        return Optional.empty();
    }

    /** Returns the log Bayes factor plus the log prior odds, or −∞ if the model is not allowed or not possible. */
    public final double score(Subset subset) {
        return space.allows(subset) ? logBayesFactor(subset) + space.logPrior(subset) : Double.NEGATIVE_INFINITY;
    }

    public final double logBayesFactor(Subset subset) {
        return fit(subset).map(Fit::logBayesFactor).orElse(Double.NEGATIVE_INFINITY);
    }

    /**
     * Returns a model's posterior. A model at the very edge of dependence can pass in one order of its columns and fail
     * in another; the unit that adds nothing is then left out.
     */
    public final Posterior posterior(Subset subset) {
        return fit(subset)
                .orElseGet(() -> {
                    Subset possible = Subset.EMPTY;
                    for (int i = 0; i < subset.size(); i++) {
                        Subset larger = possible.flip(subset.get(i));
                        possible = fit(larger).isPresent() ? larger : possible;
                    }
                    return fit(possible).orElseThrow();
                })
                .posterior()
                .get();
    }

    /** Scores ranked models afresh, free of the rounding that a walk gathers: the first few, and more while that is cheap. */
    public final List<Scored> rescored(List<Scored> models, int few) {
        List<Scored> rescored = new ArrayList<>();
        double work = 0;
        for (Scored model : models) {
            work += fitCost(model.subset());
            rescored.add(
                    rescored.size() < few || work < RESCORING
                            ? new Scored(model.subset(), score(model.subset()))
                            : model);
        }
        return rescored.stream()
                .filter(model -> model.score() > Double.NEGATIVE_INFINITY)
                .sorted()
                .toList();
    }
}
