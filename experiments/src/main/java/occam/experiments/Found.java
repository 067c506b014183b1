package occam.experiments;

/**
 * One value from the fits to all the rows.
 *
 * @param data the data set's name
 * @param method the method's name
 * @param finding the kind of value
 * @param item the feature, column or model or, if samples differ in their truth, its role, such as "true features"
 * @param mean its mean over the samples, counting 0 where a sample does not list the item
 * @param wins for a model, the share of the samples in which the method chose it; otherwise 0
 * @param truth the true coefficient, or 1 or 0 for whether a feature matters, averaged like the mean; NaN if unknown
 */
public record Found(String data, String method, Finding finding, String item, double mean, double wins, double truth) {}
