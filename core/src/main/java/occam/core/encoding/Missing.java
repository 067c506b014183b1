package occam.core.encoding;

import occam.core.Words;

/** What becomes of a row with a missing cell. */
public enum Missing {
    /** {@link #DROP} if that loses at most a tenth of the rows, and otherwise {@link #IMPUTE}. */
    AUTO,

    /** The row is dropped and counted. Losing more than half the rows is an error. */
    DROP,
    /** A feature takes its training mean, and gains a flag. A row without its target or a role is still dropped. */
    IMPUTE,
    /** It is an error. */
    FAIL;

    /** Reads {@code auto}, {@code drop}, {@code impute} or {@code fail}. */
    public static Missing parse(String text) {
        return Words.choice("--missing value", text, Missing.class);
    }

    @Override
    public String toString() {
        return Words.spelling(this);
    }
}
