package occam.selection;

import java.io.Serializable;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.apache.commons.rng.UniformRandomProvider;

/**
 * One stretch of one chain of weighted tempered Gibbs sampling (Zanella and Roberts 2019). A feature with conditional
 * inclusion probability p leaves at the rate ¼ + 1 − p and enters at that rate times its odds, which is detailed
 * balance; a model counts for the time that it would be held, one over the total rate. No step is rejected. That even
 * the strongest feature leaves gives swaps: a near-duplicate is then as likely to replace it as the posterior says.
 */
final class Chain {
    /** Coefficients are tallied at one step in so many, since they cost more than the step itself. */
    private static final int COEFFICIENT_STRIDE = 24;

    private static final int DRAWS = 256;

    private static final double LEAST_RATE = 0.25;

    private final Target target;
    private final Walker walker;
    private final UniformRandomProvider random;
    private final FlipOdds odds;
    private final double[] rates;
    private final double[] conditional;
    private final Tally visits;
    private final Tally coefficients;
    private final List<Draw> draws = new ArrayList<>();
    private double totalRate;
    private double holdingTime;

    /**
     * What a stretch saw.
     *
     * @param visits conditional inclusion probabilities and sizes, weighted by holding time
     * @param coefficients the same with coefficient moments, at a random share of the steps
     * @param timeInReference the holding time spent in the reference models
     * @param peak the best score visited
     */
    record Stretch(
            Tally visits,
            Tally coefficients,
            double timeInReference,
            List<Scored> top,
            List<Draw> draws,
            Subset end,
            double peak,
            long scored)
            implements Serializable {}

    Chain(Target target, Walker walker, UniformRandomProvider random) {
        this.target = target;
        this.walker = walker;
        this.random = random;
        this.odds = new FlipOdds(target, walker);
        this.rates = new double[walker.units()];
        this.conditional = new double[walker.units()];
        this.visits = new Tally(target);
        this.coefficients = new Tally(target);
    }

    /**
     * Takes steps.
     *
     * @param reference models whose share of the time tells how much probability lies outside them
     * @param top holds the reference models' floor
     */
    Stretch run(int steps, Deadline deadline, Set<Subset> reference, TopModels top) {
        double referenceFloor = top.floor();
        double timeInReference = 0;
        double peak = Double.NEGATIVE_INFINITY;
        for (int step = 0; step < steps; step++) {
            weighFlips();
            peak = Math.max(peak, walker.score());
            if (walker.score() >= referenceFloor && reference.contains(walker.subset())) {
                timeInReference += holdingTime;
            } else if (top.offer(walker.subset(), walker.score())) {
                walker.offerNeighboursTo(top);
            }
            tally(visits, holdingTime);
            double meanTime = visits.mass / (step + 1);
            double weight = thinned(step == 0 ? 0 : COEFFICIENT_STRIDE * meanTime);
            if (weight > 0) {
                tallyCoefficients(weight);
            }
            weight = thinned(meanTime * steps / DRAWS);
            if (weight > 0) {
                draws.add(new Draw(walker.subset(), weight));
            }
            if (totalRate == 0 || (step % 16 == 15 && deadline.hasPassed())) {
                break;
            }
            walker.flip(pick());
        }
        return new Stretch(
                visits, coefficients, timeInReference, top.ranked(), draws, walker.subset(), peak, walker.scored());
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
            rates[unit] = flipped[unit] * (LEAST_RATE + 1 - inclusion);
        }
        for (int i = 0; i < walker.subset().size(); i++) {
            int unit = walker.subset().get(i);
            conditional[unit] = own / (flipped[unit] + own);
            rates[unit] = flipped[unit] == 0 ? 0 : own * (LEAST_RATE + 1 - conditional[unit]);
        }
        double total = 0;
        for (double rate : rates) {
            total += rate;
        }
        totalRate = total;
        holdingTime = Math.max(own / Math.max(total, 1e-100), 1e-200);
    }

    private void tally(Tally tally, double weight) {
        tally.mass += weight;
        tally.sizes[walker.load().size()] += weight;
        for (int unit = 0; unit < conditional.length; unit++) {
            tally.inclusion[unit] += weight * conditional[unit];
        }
    }

    private void tallyCoefficients(double weight) {
        tally(coefficients, weight);
        for (int unit = 0; unit < conditional.length; unit++) {
            if (conditional[unit] > 0) {
                walker.addCoefficients(unit, weight * conditional[unit], coefficients);
            }
        }
        int[] forced = target.gram().forced();
        if (forced.length > 0) {
            target.fit(walker.subset()).map(SubsetScorer.Fit::posterior).ifPresent(posterior -> {
                for (int column : forced) {
                    coefficients.addCoefficient(posterior, column, weight);
                }
            });
        }
    }

    private int pick() {
        double left = random.nextDouble() * totalRate;
        int chosen = -1;
        for (int unit = 0; unit < rates.length && left >= 0; unit++) {
            if (rates[unit] > 0) {
                chosen = unit;
                left -= rates[unit];
            }
        }
        return chosen;
    }
}
