package occam.selection.sample;

import java.io.Serializable;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import occam.core.linalg.Dense;
import occam.core.predict.Posterior;
import occam.selection.search.Deadline;
import occam.selection.search.Scorer;
import occam.selection.search.Tally;
import occam.selection.search.Walker;
import occam.selection.space.Draw;
import occam.selection.space.Scored;
import occam.selection.space.Subset;
import occam.selection.space.TopModels;
import org.apache.commons.rng.UniformRandomProvider;

/**
 * One stretch of one chain of weighted tempered Gibbs sampling (Zanella and Roberts 2019). A feature with conditional
 * inclusion probability p leaves at the rate 1.1 − p and enters at that rate times its odds, which is detailed
 * balance; a model counts for the time that it would be held, one over the total rate. No step is rejected. That even
 * the strongest feature leaves gives swaps: a near-duplicate is then as likely to replace it as the posterior says.
 *
 * <p>Two things speed it up and keep the posterior. It only adds or only removes, and turns round at the rate by which
 * the other kind of flip is ahead, so that the size sweeps instead of diffusing (Gagnon and Maire 2024). And from one of
 * the {@link Landmarks} it also jumps to another, which crosses between modes in one step.
 */
final class Chain {
    /** Sixteen chains then give about 4,000 models, which places a 2.5% quantile well enough to print. */
    private static final int DRAWS = 256;

    /** How often a certain feature leaves, beside a doubtful one's ½: enough for swaps, and little time lost. */
    private static final double LEAST_RATE = 0.1;

    /** A chain at a landmark then jumps about as often as it flips. */
    private static final double JUMP_RATE = 2;

    /** Units this improbable add little to any mean, so their coefficients take turns to be tallied. */
    private static final double FAINT = 0.01;

    private static final int TURNS = 4;

    private final Scorer scorer;
    private final Walker walker;
    private final UniformRandomProvider random;
    private final FlipOdds odds;
    private final double[] rates;
    private final double[] conditional;

    /** By unit: {@link #LEAST_RATE} over its columns, since a flip costs in proportion to them. */
    private final double[] leastRates;

    private final Tally visits;
    private final Tally coefficients;
    private final Tally wholeModels;
    private final List<Draw> draws = new ArrayList<>();

    /** The total rates of the two kinds of flip, in the unit of {@link FlipOdds}. */
    private double adding;

    private double removing;
    private boolean growing;
    private double holdingTime;
    private int turn;

    /**
     * What a stretch saw.
     *
     * @param visits conditional inclusion probabilities and sizes, weighted by holding time
     * @param coefficients the same with coefficient moments, at a random share of the steps
     * @param wholeModels at those steps, the moments in the model itself
     * @param timeAtLandmarks the holding time spent at the landmarks
     * @param peak the best score visited
     */
    record Stretch(
            Tally visits,
            Tally coefficients,
            Tally wholeModels,
            double timeAtLandmarks,
            List<Scored> top,
            List<Draw> draws,
            Subset end,
            double peak,
            long scored)
            implements Serializable {}

    Chain(Scorer scorer, Walker walker, UniformRandomProvider random) {
        this.scorer = scorer;
        this.walker = walker;
        this.random = random;
        this.growing = random.nextBoolean();
        this.turn = random.nextInt(TURNS);
        this.odds = new FlipOdds(walker);
        this.rates = new double[walker.units()];
        this.conditional = new double[walker.units()];
        this.leastRates = new double[walker.units()];
        Arrays.setAll(leastRates, unit -> LEAST_RATE / scorer.space().unit(unit).columns.length);
        this.visits = new Tally(scorer);
        this.coefficients = new Tally(scorer);
        this.wholeModels = new Tally(scorer);
    }

    /** Takes steps, tallies coefficients at one in {@code stride}, and offers {@code top} the models it meets. */
    Stretch run(int steps, int stride, Deadline deadline, Landmarks landmarks, TopModels top) {
        double timeAtLandmarks = 0;
        double peak = Double.NEGATIVE_INFINITY;
        for (int step = 0; step < steps; step++) {
            boolean atLandmark = landmarks.contains(walker.subset(), walker.score());
            weighFlips();
            boolean jumps = hold(atLandmark ? JUMP_RATE * odds.own() : 0);
            peak = Math.max(peak, walker.score());
            if (atLandmark) {
                timeAtLandmarks += holdingTime;
            } else if (top.offer(walker.subset(), walker.score())) {
                walker.offerNeighboursTo(top);
            }
            tallyVisit();
            double meanTime = visits.mass / (step + 1);
            double weight = thinned(step == 0 ? 0 : stride * meanTime);
            if (weight > 0) {
                tallyCoefficients(weight);
            }
            weight = thinned(meanTime * steps / DRAWS);
            if (weight > 0) {
                draws.add(new Draw(walker.subset(), weight));
            }
            if (adding + removing == 0 || deadline.hasPassed()) {
                break;
            }
            if (jumps) {
                walker.moveTo(landmarks.draw(random));
            } else {
                walker.flip(pick());
            }
        }
        return new Stretch(
                visits,
                coefficients,
                wholeModels,
                timeAtLandmarks,
                top.ranked(),
                draws,
                walker.subset(),
                peak,
                walker.scored());
    }

    /**
     * Keeps about one step in each such stretch of time, and returns its weight or 0. The choice is random because the
     * size is odd and even by turns, so a fixed stride would see half the models.
     */
    private double thinned(double time) {
        return random.nextDouble() * time < holdingTime ? Math.max(time, holdingTime) : 0;
    }

    private void weighFlips() {
        odds.weigh();
        double own = odds.own();
        double[] flipped = odds.flipped;
        for (int unit = 0; unit < rates.length; unit++) {
            double inclusion = flipped[unit] / (flipped[unit] + own);
            conditional[unit] = inclusion;
            rates[unit] = flipped[unit] * (leastRates[unit] + 1 - inclusion);
        }
        for (int i = 0; i < walker.subset().size(); i++) {
            int unit = walker.subset().get(i);
            conditional[unit] = own / (flipped[unit] + own);
            rates[unit] = 0;
        }
        double total = 0;
        for (double rate : rates) {
            total += rate;
        }
        adding = total;
        removing = 0;
        for (int i = 0; i < walker.subset().size(); i++) {
            removing += leavingRate(walker.subset().get(i));
        }
    }

    private double leavingRate(int unit) {
        return odds.flipped[unit] == 0 ? 0 : odds.own() * (leastRates[unit] + 1 - conditional[unit]);
    }

    /** Waits for the next flip or jump, turning round on the way if that comes first; returns whether it is a jump. */
    private boolean hold(double jumping) {
        double total = Math.max(adding, removing) + jumping;
        holdingTime = Math.max(odds.own() / Math.max(total, 1e-100), 1e-200);
        double event = random.nextDouble() * total;
        if (event < jumping + (growing ? adding : removing)) {
            return event < jumping;
        }
        growing = !growing;
        holdingTime *= 2;
        return random.nextDouble() * total < jumping;
    }

    private void tallyVisit() {
        visits.mass += holdingTime;
        visits.sizes[walker.totals().size()] += holdingTime;
        Dense.addScaled(visits.inclusion, holdingTime, conditional, conditional.length);
    }

    private void tallyCoefficients(double weight) {
        coefficients.mass += weight;
        turn++;
        for (int unit = 0; unit < conditional.length; unit++) {
            if (conditional[unit] > FAINT) {
                walker.addCoefficients(unit, conditional[unit], weight, coefficients);
            } else if (conditional[unit] > 0 && (unit + turn) % TURNS == 0) {
                walker.addCoefficients(unit, conditional[unit], TURNS * weight, coefficients);
            }
            if (walker.includes(unit)) {
                walker.addCoefficients(unit, 1, weight, wholeModels);
            }
        }
        int[] forced = scorer.forced();
        if (forced.length > 0) {
            Posterior posterior = scorer.posterior(walker.subset());
            for (int column : forced) {
                coefficients.addCoefficient(posterior, column, weight);
            }
        }
    }

    private int pick() {
        double left = random.nextDouble() * (growing ? adding : removing);
        int count = growing ? rates.length : walker.subset().size();
        int chosen = -1;
        for (int i = 0; i < count && left >= 0; i++) {
            int unit = growing ? i : walker.subset().get(i);
            double rate = growing ? rates[unit] : leavingRate(unit);
            if (rate > 0) {
                chosen = unit;
                left -= rate;
            }
        }
        return chosen;
    }
}
