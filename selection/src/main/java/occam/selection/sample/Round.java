package occam.selection.sample;

import java.time.Duration;
import java.util.List;
import java.util.Optional;
import occam.core.Seeds;
import occam.selection.search.Deadline;
import occam.selection.search.Neighbourhood;
import occam.selection.search.Scorer;
import occam.selection.search.Shards;
import occam.selection.search.Walker;
import occam.selection.space.Subset;
import occam.selection.space.TopModels;
import org.apache.commons.rng.UniformRandomProvider;

/**
 * One stretch of every chain, as shards.
 *
 * @param starts where each chain stands
 * @param scatter whether chains first jump to a random model near their start
 * @param stride coefficients are tallied at one step in so many
 * @param floor the score that a model needs to join the landmarks
 * @param millis how long one stretch may take, or 0 for no limit
 */
record Round(
        Scorer scorer,
        Neighbourhood.Source neighbourhoods,
        List<Subset> starts,
        boolean scatter,
        int steps,
        int stride,
        Landmarks landmarks,
        double floor,
        int kept,
        long seed,
        long millis)
        implements Shards.Job<Chain.Stretch> {
    private static final int MOST_SCATTERED = 20;

    @Override
    public Chain.Stretch run(int chain) {
        Deadline deadline = Deadline.after(millis == 0 ? Optional.empty() : Optional.of(Duration.ofMillis(millis)));
        UniformRandomProvider random = Seeds.generator(seed, chain);
        Subset start = scatter && chain > 0 ? scattered(starts.get(chain), random) : starts.get(chain);
        return new Chain(scorer, new Walker(scorer.space(), neighbourhoods, start), random)
                .run(steps, stride, deadline, landmarks, new TopModels(kept, floor));
    }

    /** Drops a random share of the model's units, then adds some at random. */
    private Subset scattered(Subset start, UniformRandomProvider random) {
        Subset subset = start;
        double dropped = random.nextDouble();
        for (int i = start.size() - 1; i >= 0; i--) {
            subset = random.nextDouble() < dropped ? flippedIfPossible(subset, start.get(i)) : subset;
        }
        int units = scorer.space().count();
        int added = random.nextInt(
                1 + Math.min(MOST_SCATTERED, Math.min(units, scorer.space().maxRank() / 4)));
        for (int i = 0; i < added; i++) {
            Subset larger = scorer.space().withParents(subset, random.nextInt(units), random::nextInt);
            subset = scorer.score(larger) > Double.NEGATIVE_INFINITY ? larger : subset;
        }
        return subset;
    }

    private Subset flippedIfPossible(Subset subset, int unit) {
        Subset flipped = subset.flip(unit);
        return scorer.score(flipped) > Double.NEGATIVE_INFINITY ? flipped : subset;
    }
}
