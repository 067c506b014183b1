package occam.multilevel;

import occam.core.linalg.Vector;
import occam.core.probability.Interval;

/**
 * A change point of the best partition. Positions are values of the ordered column, dates being days since 1970.
 *
 * @param rowsBefore how many rows precede it
 * @param lastBefore the last value before it
 * @param firstAfter the first value after it
 * @param probability the posterior probability that it falls just there, given the number of blocks
 * @param interval the 95% credible interval of {@code lastBefore}
 * @param posterior the probability that it falls just after each of {@link ChangePoints#positions}
 */
public record Break(
        int rowsBefore,
        double lastBefore,
        double firstAfter,
        double probability,
        Interval interval,
        Vector posterior) {}
