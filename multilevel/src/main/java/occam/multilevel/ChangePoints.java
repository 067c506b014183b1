package occam.multilevel;

import java.util.List;
import occam.core.Words;
import occam.core.data.Role;
import occam.core.linalg.Vector;

/**
 * Where the rows break along an ordered column.
 *
 * @param column the ordered column
 * @param breaks the breaks of the best partition, in order
 * @param positions the values of the column after which a break was considered, ascending
 * @param probabilities the posterior probability of a break just after each position, averaged over K
 */
public record ChangePoints(Role column, List<Break> breaks, Vector positions, Vector probabilities) {

    /** Copies the breaks. */
    public ChangePoints {
        breaks = List.copyOf(breaks);
    }

    /** Returns a position as people write it: a number, or a date if the column holds dates. */
    public String label(double position) {
        return label(column, position);
    }

    /** Writes a position in any ordered column. */
    public static String label(Role role, double value) {
        return role.kind() == Role.Kind.DATE ? role.dateStyle().write(value) : Words.spelling(value);
    }
}
