package occam.selection.sample;

import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import occam.core.probability.LogSum;
import occam.selection.search.Walker;
import occam.selection.space.Subset;
import occam.selection.space.TopModels;
import org.apache.commons.rng.UniformRandomProvider;
import org.apache.commons.rng.sampling.ArraySampler;

/**
 * A Gibbs sampler on a cheap approximation, each of whose moves is then accepted or refused by the true scores, so that
 * it keeps the true posterior (Christen and Fox 2005). A sweep jumps among the landmarks, offers each unit a flip, and swaps one.
 *
 * <p>A unit's estimate is whether it is in, plus the change that the step is expected to make, which averages to zero. Where
 * the approximation is good that is its conditional probability, whose variance is far smaller than a frequency's.
 */
final class CheckedChain {
    private final KnownModels known;
    private final Walker walker;
    private final UniformRandomProvider random;
    /** By unit: what is added to the approximate log odds of its being in. */
    private final double[] corrections;

    private final double[] odds;
    private double score;

    /** By unit: the sums of its estimates if a proposal were all that a step could do, and of the proposals' surprises. */
    final double[] outcomes;

    final double[] surprises;
    /** By unit: how many flips were proposed, and their summed probability of being accepted. */
    final double[] proposed;

    final double[] accepted;

    /**
     * By unit: how far the last jump among landmarks left it from its mean among them, which averages to zero too. Then the
     * sums of that, of its square, and of its product with the estimate that followed.
     */
    private final double[] luck;

    final double[] lucks;
    final double[] squaredLucks;
    final double[] luckyOutcomes;

    /** The models at the end of each sweep since they were last cleared, and how often. */
    final Map<Subset, Integer> visits = new LinkedHashMap<>();

    CheckedChain(KnownModels known, Walker walker, double[] corrections, UniformRandomProvider random) {
        this.known = known;
        this.walker = walker;
        this.random = random;
        this.corrections = corrections;
        this.odds = new double[walker.units()];
        this.outcomes = new double[odds.length];
        this.surprises = new double[odds.length];
        this.proposed = new double[odds.length];
        this.accepted = new double[odds.length];
        this.luck = new double[odds.length];
        this.lucks = new double[odds.length];
        this.squaredLucks = new double[odds.length];
        this.luckyOutcomes = new double[odds.length];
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
            for (int unit :
                    ArraySampler.shuffle(random, IntStream.range(0, odds.length).toArray())) {
                if (random.nextDouble() * (1 + Math.exp(-change(unit))) < 1) {
                    walker.flip(unit);
                }
            }
        }
        score = known.get(walker.subset()).score;
    }

    void forget() {
        Stream.of(outcomes, surprises, proposed, accepted, lucks, squaredLucks, luckyOutcomes)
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
        Arrays.setAll(luck, unit -> jumps ? (walker.includes(unit) ? 1 : 0) - amongLandmarks[unit] : 0);
        for (int unit = 0; unit < odds.length; unit++) {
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
            outcomes[unit] += outcome;
            surprises[unit] += surprise;
            lucks[unit] += luck[unit];
            squaredLucks[unit] += luck[unit] * luck[unit];
            luckyOutcomes[unit] += luck[unit] * (outcome + surprise - amongLandmarks[unit]);
        }
        swap(top);
        visits.merge(walker.subset(), 1, Integer::sum);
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

    /** Takes one unit out, and draws the one to take its place. */
    private void swap(TopModels top) {
        Subset from = walker.subset();
        int leaving = from.size() == 0 ? -1 : from.get(random.nextInt(from.size()));
        if (leaving < 0 || change(leaving) == Double.NEGATIVE_INFINITY) {
            return;
        }
        walker.flip(leaving);
        Arrays.setAll(odds, unit -> walker.includes(unit) ? Double.NEGATIVE_INFINITY : change(unit));
        int joining = LogSum.draw(odds, random.nextDouble());
        walker.moveTo(from);
        if (joining != leaving && odds[leaving] > Double.NEGATIVE_INFINITY) {
            tryMove(from.flip(leaving).flip(joining), odds[joining] - odds[leaving], top);
        }
    }
}
