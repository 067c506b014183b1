package occam.multilevel.gate;

import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import occam.core.InvalidInputException;
import occam.core.Saved;
import occam.core.linalg.Vector;
import occam.core.predict.NewRow;

/**
 * Places a row in the leaf whose conditions its features meet.
 *
 * @param leaves for each block, the conditions on the way from the root to it
 */
@Saved("tree")
public record TreeGate(List<List<Condition>> leaves) implements Gate {
    /**
     * One side of a split.
     *
     * @param column the feature column
     * @param threshold where it is split, in the user's units
     * @param above whether the value must exceed the threshold, or else be at most the threshold
     */
    public record Condition(@Saved.Column int column, double threshold, boolean above) {
        boolean holds(NewRow row) {
            return (row.feature(column) > threshold) == above;
        }
    }

    /** Copies the lists. */
    public TreeGate {
        leaves = leaves.stream().map(List::copyOf).toList();
    }

    @Override
    public int blockCount() {
        return leaves.size();
    }

    @Override
    public Vector probabilities(NewRow row) {
        int leaf = leaf(row);
        return Vector.tabulate(blockCount(), k -> k == leaf ? 1 : 0);
    }

    @Override
    public Set<Integer> usedColumns() {
        return leaves.stream().flatMap(List::stream).map(Condition::column).collect(Collectors.toUnmodifiableSet());
    }

    private int leaf(NewRow row) {
        for (int k = 0; k < leaves.size(); k++) {
            if (leaves.get(k).stream().allMatch(condition -> condition.holds(row))) {
                return k;
            }
        }
        throw new InvalidInputException("The tree has no leaf for new row %d.", row.position() + 1);
    }
}
