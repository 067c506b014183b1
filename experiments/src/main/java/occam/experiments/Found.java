package occam.experiments;

/**
 * One value from the fits to all the rows.
 *
 * @param data the data set's name
 * @param method the method's name
 * @param finding the kind of value
 * @param item the feature, column or model that it is about
 * @param mean its mean over the samples, counting 0 where a sample does not list the item
 * @param wins for a model, the share of the samples in which the method chose it; otherwise 0
 */
public record Found(String data, String method, Finding finding, String item, double mean, double wins) {}
