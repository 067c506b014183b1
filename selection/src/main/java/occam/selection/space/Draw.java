package occam.selection.space;

import java.io.Serializable;

/** A model standing for a share of the posterior. */
public record Draw(Subset subset, double weight) implements Serializable {}
