package occam.multilevel;

import java.util.List;
import occam.core.InvalidInputException;
import occam.core.Words;
import occam.core.data.Role;

/**
 * What is partitioned, as {@code --by} spells it.
 *
 * @param kind the kind of partition
 * @param column the column that orders or groups the rows, "data row" for the table's own order; empty for the other kinds
 */
public record PartitionBy(Kind kind, String column) {
    private static final String DATA_ROW = "data row";

    /** Change points in the table's own order. */
    public static final PartitionBy ORDER = new PartitionBy(Kind.ORDER, DATA_ROW);

    /** Any row may go in any block. */
    public static final PartitionBy ROWS = new PartitionBy(Kind.ROWS, "");

    /** Blocks are the leaves of a tree of thresholds on the features. */
    public static final PartitionBy TREE = new PartitionBy(Kind.TREE, "");

    /** The kinds of partition. */
    public enum Kind {
        /** Free rows: a mixture of regressions. */
        ROWS,
        /** Change points along an ordered column. */
        ORDER,
        /** Sets of a column's levels. */
        GROUPS,
        /** Thresholds on the features. */
        TREE
    }

    /** Checks that a column is named where one is needed, and only there. */
    public PartitionBy {
        column = kind == Kind.ORDER && column.isEmpty() ? DATA_ROW : column;
        boolean needsColumn = kind == Kind.ORDER || kind == Kind.GROUPS;
        if (needsColumn == column.isEmpty()) {
            throw new InvalidInputException(
                    needsColumn
                            ? "--by %1$s needs a column. Write --by %1$s:COLUMN."
                            : "--by %1$s takes no column. Write --by %1$s, and name the features with --features.",
                    Words.spelling(kind));
        }
    }

    /** Returns change points along a column of numbers or dates. */
    public static PartitionBy order(String column) {
        return new PartitionBy(Kind.ORDER, column);
    }

    /** Returns sets of the column's levels. */
    public static PartitionBy groups(String column) {
        return new PartitionBy(Kind.GROUPS, column);
    }

    /** Reads {@code rows}, {@code order}, {@code order:COL}, {@code groups:COL} or {@code tree}. */
    public static PartitionBy parse(String text) {
        String[] parts = text.split(":", 2);
        return new PartitionBy(
                Words.choice("kind of partition", parts[0], Kind.class), parts.length == 1 ? "" : parts[1].strip());
    }

    /** Returns the roles that the data's layout must hold. */
    public List<Role> roles() {
        return switch (kind) {
            case ORDER -> equals(ORDER) ? List.of() : List.of(Role.number(column));
            case GROUPS -> List.of(Role.label(column));
            case ROWS, TREE -> List.of();
        };
    }

    @Override
    public String toString() {
        return Words.spelling(kind) + (column.isEmpty() || equals(ORDER) ? "" : ":" + column);
    }
}
