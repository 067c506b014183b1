package occam.core.encoding;

import occam.core.Words;

/** What becomes of a row with a missing cell. */
public enum Missing {
    /** {@link #IMPUTE} if the training table has any gap. The textbook analysis, under a named g, takes {@link #DROP}. */
    AUTO,

    /** The row is dropped and counted. Losing more than half the rows is an error. */
    DROP,
    /** A feature takes what the row's other features predict of it, and gains a flag. A row without its target or a role is still dropped. */
    IMPUTE,
    /** It is an error. */
    FAIL;

    /** Reads {@code auto}, {@code drop}, {@code impute} or {@code fail}. */
    public static Missing parse(String text) {
        return Words.choice("--missing value", text, Missing.class);
    }

    boolean fills() {
        return this == AUTO || this == IMPUTE;
    }

    @Override
    public String toString() {
        return Words.spelling(this);
    }
}
