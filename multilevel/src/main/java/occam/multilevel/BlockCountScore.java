package occam.multilevel;

/**
 * How well one number of blocks does. The highest score among those not overruled is chosen.
 *
 * @param blockCount K
 * @param score log evidence + log prior under {@code noise}: of the best partition or, for free rows, a lower bound
 *     on the sum over all partitions
 * @param noise the noise that suits this K best: "normal", "heavy-tailed" or "AR(1)"
 * @param overruled whether this K scored higher than the chosen one, but one regime explains the rows about as well
 */
public record BlockCountScore(int blockCount, double score, String noise, boolean overruled) {}
