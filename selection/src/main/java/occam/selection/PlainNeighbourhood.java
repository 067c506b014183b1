package occam.selection;

import java.util.HashMap;
import java.util.Map;

/** Asks the scorer about each neighbour, and remembers its answers since a chain keeps coming back. */
final class PlainNeighbourhood implements Neighbourhood {
    private static final int MOST_REMEMBERED = 200_000;

    private final Target target;
    private final Map<Subset, Double> remembered = new HashMap<>();
    private Subset current = Subset.EMPTY;

    PlainNeighbourhood(Target target) {
        this.target = target;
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
    public void addCoefficients(int unit, double weight, Tally tally) {
        target.fit(current.contains(unit) ? current : current.flip(unit))
                .map(SubsetScorer.Fit::posterior)
                .ifPresent(posterior -> {
                    for (int column : target.space().unit(unit).columns) {
                        tally.addCoefficient(posterior, column, weight);
                    }
                });
    }

    private double recall(Subset subset) {
        if (remembered.size() == MOST_REMEMBERED) {
            remembered.clear();
        }
        return remembered.computeIfAbsent(subset, target::logBayesFactor);
    }
}
