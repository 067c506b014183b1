package occam.core.data;

import java.io.Serializable;
import java.util.List;

/**
 * A feature as the user sees it: one or more numeric columns that enter or leave a model together.
 *
 * @param name the feature's name
 * @param columns the names of its encoded columns; a plain number has one, named as the term is
 * @param parents for an interaction or a power, the terms that heredity makes it depend on
 * @param shrunk whether its weights are many and alike, so that they may share a variance of their own
 * @param contrasts how many of its first columns are levels measured against a baseline level
 * @param rivals for one of N curves or pairs that were looked at, N: its prior odds are 1/N, and the model prior does not
 *     count it. Otherwise 0.
 */
public record Term(String name, List<String> columns, List<String> parents, boolean shrunk, int contrasts, long rivals)
        implements Serializable {
    /** Takes a term that the model prior counts. */
    public Term(String name, List<String> columns, List<String> parents, boolean shrunk, int contrasts) {
        this(name, columns, parents, shrunk, contrasts, 0);
    }

    /** Takes a term whose weights have no variance of their own. */
    public Term(String name, List<String> columns, List<String> parents) {
        this(name, columns, parents, false, 0);
    }

    /** Copies the lists. */
    public Term {
        columns = List.copyOf(columns);
        parents = List.copyOf(parents);
    }

    /** Returns the term of one numeric column. */
    public static Term numeric(String name) {
        return new Term(name, List.of(name), List.of());
    }
}
