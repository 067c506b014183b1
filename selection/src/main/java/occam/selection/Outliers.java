package occam.selection;

/** What becomes of far rows, such as those with a typing slip or a code for a missing value. */
public enum Outliers {
    /** They are set aside and named, if they are few. */
    AUTO,

    /** They stay. */
    KEEP
}
