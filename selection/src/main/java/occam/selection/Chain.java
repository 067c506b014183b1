package occam.selection;

import java.io.Serializable;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.apache.commons.rng.UniformRandomProvider;

/**
 * One stretch of one chain of weighted tempered Gibbs sampling (Zanella and Roberts 2019). A feature that is out enters
 * at the rate of its conditional odds and one that is in leaves at rate 1, which is detailed balance; a model counts
 * for the time that it would be held, one over the total rate. No step is rejected. Leaving at rate 1 however strong a
 * feature is gives swaps: once it is out, a near-duplicate is as likely to replace it as the posterior says.
 */
final class Chain {
    /** Coefficients are tallied at one step in so many, since they cost more than the step itself. */
    private static final int COEFFICIENT_STRIDE = 8;

    private static final int DRAWS = 256;

    private final Target target;
    private final Walker walker;
    private final UniformRandomProvider random;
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
            walker.offerTo(top);
            if (walker.score() >= referenceFloor && reference.contains(walker.subset())) {
                timeInReference += holdingTime;
            }
            tally(visits);
            // Thinned at random: the size is odd and even by turns, so a fixed stride would see half the models.
            if (random.nextInt(COEFFICIENT_STRIDE) == 0 || coefficients.mass == 0) {
                tallyCoefficients();
            }
            if (random.nextInt(steps) < DRAWS) {
                draws.add(new Draw(walker.subset(), holdingTime));
            }
            if (totalRate == 0 || (step % 16 == 15 && deadline.hasPassed())) {
                break;
            }
            walker.flip(pick());
        }
        return new Stretch(
                visits, coefficients, timeInReference, top.ranked(), draws, walker.subset(), peak, walker.scored());
    }

    private void weighFlips() {
        // Odds overflow at a few thousand rows, so the rates are in units of the largest.
        double logUnit = 0;
        for (int unit = 0; unit < rates.length; unit++) {
            if (walker.change(unit) > logUnit && !walker.includes(unit)) {
                logUnit = walker.change(unit);
            }
        }
        double one = Math.exp(-logUnit);
        totalRate = 0;
        for (int unit = 0; unit < rates.length; unit++) {
            double change = walker.change(unit);
            if (walker.includes(unit)) {
                rates[unit] = change == Double.NEGATIVE_INFINITY ? 0 : one;
                conditional[unit] = 1 / (1 + Math.exp(change));
            } else {
                rates[unit] = Math.exp(change - logUnit);
                conditional[unit] = rates[unit] == 0 ? 0 : rates[unit] / (rates[unit] + one);
            }
            totalRate += rates[unit];
        }
        holdingTime = Math.max(one / Math.max(totalRate, 1e-100), 1e-200);
    }

    private void tally(Tally tally) {
        tally.mass += holdingTime;
        tally.sizes[walker.size()] += holdingTime;
        for (int unit = 0; unit < conditional.length; unit++) {
            tally.inclusion[unit] += holdingTime * conditional[unit];
        }
    }

    private void tallyCoefficients() {
        tally(coefficients);
        for (int unit = 0; unit < conditional.length; unit++) {
            if (conditional[unit] > 0) {
                walker.addCoefficients(unit, holdingTime * conditional[unit], coefficients);
            }
        }
        int[] forced = target.gram().forced();
        if (forced.length > 0) {
            target.fit(walker.subset()).map(SubsetScorer.Fit::posterior).ifPresent(posterior -> {
                for (int column : forced) {
                    coefficients.addCoefficient(posterior, column, holdingTime);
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
