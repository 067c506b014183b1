package occam.selection;

/** When an interaction or a power may enter a model. */
public enum Heredity {
    /** Only with all of its parents. */
    STRONG,
    /** Only with at least one of its parents. */
    WEAK,
    /** Freely. */
    NONE
}
