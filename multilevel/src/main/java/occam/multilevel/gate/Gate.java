package occam.multilevel.gate;

import java.util.Set;
import occam.core.linalg.Vector;
import occam.core.predict.NewRow;

/** Gives the probability that a new row belongs to each block. Blocks are numbered from 0. */
public sealed interface Gate permits SoftmaxGate, OrderGate, LevelGate, TreeGate {
    /** Returns the number of blocks. */
    int blockCount();

    /** Returns one probability for each block. */
    Vector probabilities(NewRow row);

    /** Returns the feature columns that the gate reads. */
    default Set<Integer> usedColumns() {
        return Set.of();
    }

    /** Returns the roles that the gate cannot do without. */
    default Set<Integer> requiredRoles() {
        return Set.of();
    }
}
