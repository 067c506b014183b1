package occam.core.data;

/**
 * What each level of a column adds to the linear predictors. The arrays are not copies: leave them unchanged.
 *
 * @param keys the levels, as the numbers that stood for them
 * @param effects by output and level
 * @param heldOut by output and training row, its level's effect as other rows alone estimate it, which is how a new row meets it
 */
@SuppressWarnings("ArrayRecordComponent")
public record LevelEffects(String column, double[] keys, double[][] effects, double[][] heldOut) {}
