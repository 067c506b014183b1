package occam.selection;

/**
 * What a feature is worth to someone who keeps only some, once its substitutes are allowed for.
 *
 * @param probability its inclusion probability or, for the j-th of a set of substitutes, that a model holds j of them
 * @param redundant whether it adds nothing to the features that rank before it
 */
public record Credit(double probability, boolean redundant) {}
