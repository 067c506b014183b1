package occam.core.data;

import java.io.Serializable;
import java.util.List;
import occam.core.cells.DateStyle;

/**
 * A column that describes the rows without being a feature: their weight, group, cluster, place or order.
 *
 * @param column the column's name
 * @param kind how its cells become numbers
 * @param levels for labels, the level that each code 0, 1, … stands for, once they are known; for dates, the pattern of
 *     their {@link #dateStyle}, unless that is ISO 8601
 */
public record Role(String column, Kind kind, List<String> levels) implements Serializable {
    /** How a role's cells become numbers. */
    public enum Kind {
        /** The number itself. */
        NUMBER,
        /** Its natural logarithm. */
        LOGARITHM,
        /** Days since 1970-01-01. A request for a number gives this when the column holds dates. */
        DATE,
        /** The position of the label in {@link Role#levels}. */
        LABEL
    }

    /** Copies the levels. */
    public Role {
        levels = List.copyOf(levels);
    }

    /** Returns a role read as a number or a date. */
    public static Role number(String column) {
        return new Role(column, Kind.NUMBER, List.of());
    }

    /** Returns a role read as a label, whose levels are yet to be found. */
    public static Role label(String column) {
        return new Role(column, Kind.LABEL, List.of());
    }

    /** Returns how the column's dates were written. */
    public DateStyle dateStyle() {
        return kind == Kind.DATE && !levels.isEmpty() ? new DateStyle(levels.get(0)) : DateStyle.ISO;
    }
}
