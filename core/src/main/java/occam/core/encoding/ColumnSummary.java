package occam.core.encoding;

import java.io.Serializable;

/**
 * How one column of a table was read.
 *
 * @param name the column
 * @param use what became of it
 * @param detail its levels, the reason it was set aside or the like; may be empty
 * @param missing how many of its cells were missing, if it was read at all
 */
public record ColumnSummary(String name, Use use, String detail, long missing) implements Serializable {
    /** What became of a column. */
    public enum Use {
        /** It is the target. */
        TARGET,
        /** It is a numeric feature. */
        NUMERIC,
        /** It is a categorical feature. */
        CATEGORICAL,
        /** It is a feature that counts days. */
        DATE,
        /** It describes the rows: their weight, group, cluster or order. */
        ROLE,
        /** The options leave it out. */
        IGNORED,
        /** It cannot be a feature. */
        SET_ASIDE
    }
}
