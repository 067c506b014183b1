package occam.selection.sample;

import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.stream.Stream;
import occam.core.linalg.Dense;
import occam.core.probability.LogSum;
import occam.selection.search.Walker;
import occam.selection.space.Subset;
import occam.selection.space.TopModels;
import org.apache.commons.rng.UniformRandomProvider;
import org.apache.commons.rng.sampling.ArraySampler;

/**
 * A Gibbs sampler on a cheap approximation, each of whose moves is then accepted or refused by the true scores, so that
 * it keeps the true posterior (Christen and Fox 2005). A sweep jumps among the landmarks, offers each unit on the {@link Rota} a flip, and swaps some.
 *
 * <p>A unit's estimate is whether it is in, plus the change that the step is expected to make, which averages to zero. Where
 * the approximation is good that is its conditional probability, whose variance is far smaller than a frequency's.
 */
final class CheckedChain {
    private static final int CROWD = 10;

    private final KnownModels known;
    private final Walker walker;
    private final UniformRandomProvider random;
    /** By unit: what is added to the approximate log odds of its being in. */
    private final double[] corrections;

    private Rota rota;
    private int turn;
    private double score;

    /** By unit: the sums of its estimates if a proposal were all that a step could do, and of the proposals' surprises. */
    final double[] outcomes;

    final double[] surprises;
    /** By unit: how many steps it has had. */
    final double[] steps;

    /** By unit: how many flips were proposed, and their summed probability of being accepted. */
    final double[] proposed;

    final double[] accepted;

    /**
     * By unit: how far the last jump among landmarks and the swaps found it from its mean, which averages to zero too. Then the
     * sums of that, of its square, and of its product with the estimate that followed.
     */
    private final double[] luck;

    final double[] lucks;
    final double[] squaredLucks;
    final double[] luckyOutcomes;

    /** The models at the end of each sweep since they were last cleared, and how often. */
    final Map<Subset, Integer> visits = new LinkedHashMap<>();

    CheckedChain(KnownModels known, Walker walker, double[] corrections, Rota rota, UniformRandomProvider random) {
        this.rota = rota;
        this.known = known;
        this.walker = walker;
        this.random = random;
        this.corrections = corrections;
        this.steps = new double[walker.units()];
        this.outcomes = new double[steps.length];
        this.surprises = new double[steps.length];
        this.proposed = new double[steps.length];
        this.accepted = new double[steps.length];
        this.luck = new double[steps.length];
        this.lucks = new double[steps.length];
        this.squaredLucks = new double[steps.length];
        this.luckyOutcomes = new double[steps.length];
        this.score = known.get(walker.subset()).score;
    }

    double score() {
        return score;
    }

    void offerTo(TopModels top) {
        top.offer(walker.subset(), score);
    }

    void moveTo(Subset subset) {
        walker.moveTo(subset);
        score = known.get(subset).score;
    }

    /** Drops half the units, and lets the approximation alone refill the model in a random order. */
    void scatter() {
        Subset start = walker.subset();
        for (int i = 0; i < start.size(); i++) {
            if (random.nextBoolean() && change(start.get(i)) > Double.NEGATIVE_INFINITY) {
                walker.flip(start.get(i));
            }
        }
        for (int sweep = 0; sweep < 3; sweep++) {
            for (int unit : ArraySampler.shuffle(random, rota.near().clone())) {
                if (random.nextDouble() * (1 + Math.exp(-change(unit))) < 1) {
                    walker.flip(unit);
                }
            }
        }
        // Without a huge effect, everything that goes with it by chance crowds in, and would take long to leave.
        moveTo(walker.subset().size() > 2 * start.size() + CROWD ? start : walker.subset());
    }

    /** Starts a new tally under this rota, at one of its turns. */
    void forget(Rota next, int first) {
        rota = next;
        turn = first;
        Stream.of(steps, luck, outcomes, surprises, proposed, accepted, lucks, squaredLucks, luckyOutcomes)
                .forEach(sums -> Arrays.fill(sums, 0));
        visits.clear();
    }

    /**
     * Offers {@code top} the models that it fits.
     *
     * @param amongLandmarks each unit's probability among the landmarks
     */
    void sweep(Landmarks landmarks, double[] amongLandmarks, TopModels top) {
        boolean jumps = landmarks.contains(walker.subset(), score);
        if (jumps) {
            moveTo(landmarks.draw(random));
        }
        for (int unit : rota.near()) {
            luck[unit] = jumps ? (walker.includes(unit) ? 1 : 0) - amongLandmarks[unit] : 0;
        }
        int[] near = rota.near();
        double[] estimates = Dense.tabulate(near.length, i -> step(near[i], top));
        int[] movable = walker.subset().stream()
                .filter(unit -> rota.leagueOf(unit).length > 0)
                .toArray();
        if (rota.far().length > 0) {
            for (int leaving : ArraySampler.shuffle(random, movable)) {
                swap(leaving, 1, top);
            }
        } else if (movable.length > 0) {
            swap(movable[random.nextInt(movable.length)], 0, top);
        }
        for (int i = 0; i < near.length; i++) {
            int unit = near[i];
            lucks[unit] += luck[unit];
            squaredLucks[unit] += luck[unit] * luck[unit];
            luckyOutcomes[unit] += luck[unit] * (estimates[i] - amongLandmarks[unit]);
        }
        turn = (turn + 1) % Rota.TURNS;
        for (int i = turn * rota.far().length / Rota.TURNS; i < (turn + 1) * rota.far().length / Rota.TURNS; i++) {
            step(rota.far()[i], top);
        }
        visits.merge(walker.subset(), 1, Integer::sum);
    }

    /** Offers a unit a flip, and returns its estimate. */
    private double step(int unit, TopModels top) {
        double change = change(unit);
        double chance = 1 / (1 + Math.exp(-change));
        double sign = walker.includes(unit) ? -1 : 1;
        double outcome = walker.includes(unit) ? 1 : 0;
        double surprise = sign * chance;
        if (random.nextDouble() < chance) {
            double acceptance = tryMove(walker.subset().flip(unit), change, top);
            outcome += sign * acceptance;
            surprise -= sign;
            proposed[unit]++;
            accepted[unit] += acceptance;
        }
        steps[unit]++;
        outcomes[unit] += outcome;
        surprises[unit] += surprise;
        return outcome + surprise;
    }

    private double change(int unit) {
        return walker.change(unit) + (walker.includes(unit) ? -1 : 1) * corrections[unit];
    }

    /** Returns the probability with which the move was accepted. */
    private double tryMove(Subset to, double expectedChange, TopModels top) {
        double there = known.get(to).score;
        top.offer(to, there);
        double acceptance =
                score == Double.NEGATIVE_INFINITY ? 1 : Math.min(1, Math.exp(there - score - expectedChange));
        if (random.nextDouble() < acceptance) {
            walker.moveTo(to);
            score = there;
        }
        return acceptance;
    }

    /**
     * Takes one unit out, and draws the one to take its place. In a wide table every unit has that in turn, and the change expected of it,
     * which averages to zero, counts as luck with this weight.
     */
    private void swap(int leaving, double weight, TopModels top) {
        Subset from = walker.subset();
        if (change(leaving) == Double.NEGATIVE_INFINITY) {
            return;
        }
        walker.flip(leaving);
        int[] league = rota.leagueOf(leaving);
        double[] odds = Dense.tabulate(
                league.length, i -> walker.includes(league[i]) ? Double.NEGATIVE_INFINITY : change(league[i]));
        int drawn = LogSum.draw(odds, random.nextDouble());
        double back = odds[Arrays.binarySearch(league, leaving)];
        walker.moveTo(from);
        if (back == Double.NEGATIVE_INFINITY) {
            return;
        }
        double acceptance =
                league[drawn] == leaving ? 1 : tryMove(from.flip(leaving).flip(league[drawn]), odds[drawn] - back, top);
        luck[leaving] += weight * acceptance;
        luck[league[drawn]] += weight * (1 - acceptance);
        double logTotal = weight == 0 ? 0 : LogSum.of(odds);
        for (int i = 0; weight > 0 && i < league.length; i++) {
            luck[league[i]] -= weight * Math.exp(odds[i] - logTotal);
        }
    }
}
