package occam.selection.sample;

import java.time.Duration;
import java.util.List;
import java.util.Optional;
import occam.core.Seeds;
import occam.core.ShardRunner;
import occam.selection.search.Deadline;
import occam.selection.search.Scorer;
import occam.selection.search.Walker;
import occam.selection.space.ModelSpace;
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
        Anchor anchor,
        List<Subset> starts,
        boolean scatter,
        int steps,
        int stride,
        Landmarks landmarks,
        double floor,
        int kept,
        long seed,
        long millis)
        implements ShardRunner.Job<Chain.Stretch> {
    private static final int MOST_SCATTERED = 20;

    @Override
    public Chain.Stretch run(int chain) {
        Deadline deadline = Deadline.after(millis == 0 ? Optional.empty() : Optional.of(Duration.ofMillis(millis)));
        UniformRandomProvider random = Seeds.generator(seed, chain);
        Walker walker = new Walker(scorer.space(), anchor.copy(), starts.get(chain));
        if (scatter && chain > 0) {
            scatter(walker, random);
        }
        return new Chain(scorer, walker, random).run(steps, stride, deadline, landmarks, new TopModels(kept, floor));
    }

    /** Drops a random share of the model's units, then adds some at random. Fewer move where each costs much. */
    private void scatter(Walker walker, UniformRandomProvider random) {
        Subset start = walker.subset();
        ModelSpace space = scorer.space();
        double dropped = random.nextDouble() * Math.min(1, steps / (1.0 + start.size()));
        for (int i = start.size() - 1; i >= 0; i--) {
            if (random.nextDouble() * space.unit(start.get(i)).columns.length < dropped) {
                flipIfPossible(walker, start.get(i));
            }
        }
        int added = random.nextInt(
                1 + Math.min(Math.min(MOST_SCATTERED, steps), Math.min(space.count(), space.maxRank() / 4)));
        for (int i = 0; i < added; i++) {
            int unit = random.nextInt(space.count());
            // An interaction may be worth having although its parents alone are not.
            Subset family =
                    space.withParents(walker.subset(), unit, random::nextInt).without(walker.subset());
            for (int j = 0; j < family.size() && random.nextInt(space.unit(unit).columns.length) < 3; j++) {
                flipIfPossible(walker, family.get(j));
            }
        }
    }

    private static void flipIfPossible(Walker walker, int unit) {
        if (walker.change(unit) > Double.NEGATIVE_INFINITY) {
            walker.flip(unit);
        }
    }
}
