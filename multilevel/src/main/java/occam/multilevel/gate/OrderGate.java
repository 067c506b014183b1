package occam.multilevel.gate;

import java.util.Set;
import occam.core.InvalidInputException;
import occam.core.Saved;
import occam.core.linalg.Vector;
import occam.core.predict.NewRow;

/**
 * Places a row by its value in an ordered column. A break is equally likely anywhere between the two values seen on
 * either side of it, so a row in that gap is shared by the two segments.
 *
 * @param role the ordered column's place among the layout's roles
 * @param lastBefore for each break, the last value seen before it
 * @param firstAfter for each break, the first value seen after it
 */
@Saved("order")
public record OrderGate(@Saved.Role int role, Vector lastBefore, Vector firstAfter) implements Gate {
    /** Checks that the breaks are in order. */
    public OrderGate {
        boolean ordered = lastBefore.size() == firstAfter.size();
        for (int b = 0; ordered && b < lastBefore.size(); b++) {
            ordered = lastBefore.get(b) < firstAfter.get(b) && (b == 0 || firstAfter.get(b - 1) <= lastBefore.get(b));
        }
        if (!ordered) {
            throw new InvalidInputException(
                    "The breaks after %s and before %s are out of order.", lastBefore, firstAfter);
        }
    }

    @Override
    public int blockCount() {
        return lastBefore.size() + 1;
    }

    @Override
    public Vector probabilities(NewRow row) {
        double position = row.role(role);
        if (Double.isNaN(position) && blockCount() > 1) {
            throw new InvalidInputException(
                    "New row %d has no value in the column that orders the rows. Give it one.", row.position() + 1);
        }
        return Vector.tabulate(blockCount(), k -> passed(k - 1, position) - passed(k, position));
    }

    @Override
    public Set<Integer> requiredRoles() {
        return blockCount() > 1 ? Set.of(role) : Set.of();
    }

    /** Returns the probability that break b lies before the position. */
    private double passed(int b, double position) {
        if (b < 0 || b == lastBefore.size()) {
            return b < 0 ? 1 : 0;
        }
        double fraction = (position - lastBefore.get(b)) / (firstAfter.get(b) - lastBefore.get(b));
        return Math.max(0, Math.min(1, fraction));
    }
}
