package occam.selection;

import occam.core.probability.Interval;

/** The coefficient of one column of a forced feature, adjusted for the features that predict it.
 *
 * @param feature the feature that the column belongs to
 * @param mean in the user's units, on the scale of the link
 * @param sd its posterior standard deviation
 * @param interval holds it with probability 0.95
 */
public record ForcedEffect(String feature, double mean, double sd, Interval interval) {}
