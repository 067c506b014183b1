package occam.core.data;

import java.io.Serializable;
import java.util.List;

/**
 * A feature as the user sees it: one or more numeric columns that enter or leave a model together.
 *
 * @param name the feature's name
 * @param columns the names of its encoded columns; a plain number has one, named as the term is
 * @param parents for an interaction or a power, the terms that heredity makes it depend on
 */
public record Term(String name, List<String> columns, List<String> parents) implements Serializable {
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
