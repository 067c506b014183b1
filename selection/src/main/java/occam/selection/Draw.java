package occam.selection;

import java.io.Serializable;

/** A model standing for a share of the posterior. */
record Draw(Subset subset, double weight) implements Serializable {}
