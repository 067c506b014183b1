package occam.datasets;

import occam.core.Words;

/** What to make of a row with fewer cells than the header. */
public enum ShortRows {
    /** It cannot be read, since nothing says which cell was left out. */
    FAIL,
    /** Its last cells are missing. */
    PAD;

    @Override
    public String toString() {
        return Words.spelling(this);
    }
}
