package occam.multilevel.gate;

import java.util.List;
import java.util.Set;
import occam.core.InvalidInputException;
import occam.core.Saved;
import occam.core.linalg.Vector;
import occam.core.predict.NewRow;

/**
 * Places a row by its level in a grouping column. An unseen or missing level gets the mixture of the blocks.
 *
 * @param role the grouping column's place among the layout's roles
 * @param blockOfLevel the block of each level code, or −1 for a level that no row had
 * @param unseen each block's probability for an unseen level
 */
@Saved("levels")
public record LevelGate(
        @Saved.Role int role,
        List<Integer> blockOfLevel,
        @Saved.Share Vector unseen) implements Gate {
    /** Checks that every level has a block. */
    public LevelGate {
        blockOfLevel = List.copyOf(blockOfLevel);
        for (int block : blockOfLevel) {
            if (block < -1 || block >= unseen.size()) {
                throw new InvalidInputException("A level is in block %d of only %d.", block + 1, unseen.size());
            }
        }
    }

    @Override
    public int blockCount() {
        return unseen.size();
    }

    @Override
    public Vector probabilities(NewRow row) {
        double level = row.role(role);
        int block = level >= 0 && level < blockOfLevel.size() ? blockOfLevel.get((int) level) : -1;
        return block < 0 ? unseen : Vector.tabulate(blockCount(), k -> k == block ? 1 : 0);
    }

    /** A table without the column is a mistake, though a row without a known level is not. */
    @Override
    public Set<Integer> requiredRoles() {
        return blockCount() > 1 ? Set.of(role) : Set.of();
    }
}
