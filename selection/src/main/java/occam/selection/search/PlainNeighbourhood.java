package occam.selection.search;

import java.util.HashMap;
import java.util.Map;
import occam.core.predict.Posterior;
import occam.selection.space.Subset;

/** Asks the scorer about each neighbour, and remembers its answers since a chain keeps coming back. */
public final class PlainNeighbourhood implements Neighbourhood {
    private static final int MOST_REMEMBERED = 200_000;

    private final Scorer scorer;
    private final Map<Subset, Double> remembered = new HashMap<>();
    private Subset current = Subset.EMPTY;

    public PlainNeighbourhood(Scorer scorer) {
        this.scorer = scorer;
    }

    @Override
    public Neighbourhood copy() {
        PlainNeighbourhood copy = new PlainNeighbourhood(scorer);
        copy.remembered.putAll(remembered);
        copy.current = current;
        return copy;
    }

    @Override
    public void moveTo(Subset subset) {
        current = subset;
    }

    @Override
    public void flip(int unit) {
        current = current.flip(unit);
    }

    @Override
    public double logBayesFactor() {
        return recall(current);
    }

    @Override
    public double flipped(int unit) {
        return recall(current.flip(unit));
    }

    @Override
    public void addCoefficients(int unit, double conditional, double weight, Tally tally) {
        tally.inclusion[unit] += conditional * weight;
        Posterior posterior = scorer.posterior(current.contains(unit) ? current : current.flip(unit));
        for (int column : scorer.space().unit(unit).columns) {
            tally.addCoefficient(posterior, column, conditional * weight);
        }
    }

    private double recall(Subset subset) {
        if (remembered.size() == MOST_REMEMBERED) {
            remembered.clear();
        }
        return remembered.computeIfAbsent(subset, scorer::logBayesFactor);
    }
}
