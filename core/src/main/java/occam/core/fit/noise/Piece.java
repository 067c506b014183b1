package occam.core.fit.noise;

import java.util.List;

/**
 * One part of an effect that is smooth in time or space, or that two columns' levels or a batch of rows share. Each is a factor whose effects are multiplied by a height, of mean square 1,
 * and all share one variance.
 */
public sealed interface Piece permits Wave, Tent, LevelCells, Stretches {
    /** Returns its place among the parts, from 0. */
    default int number() {
        return 0;
    }

    /** Returns its part of the variance. */
    default double share() {
        return 1;
    }

    /** Returns the roles that it reads. */
    List<Integer> roles();

    /** Returns some rows' levels and then their heights, given their values of those roles. NaN stays NaN. */
    double[][] at(double[][] values);
}
