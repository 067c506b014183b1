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
 */
public record Term(String name, List<String> columns, List<String> parents, boolean shrunk, int contrasts)
        implements Serializable {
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
