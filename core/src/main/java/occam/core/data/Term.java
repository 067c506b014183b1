package occam.core.data;

import java.io.Serializable;
import java.util.List;
import java.util.stream.IntStream;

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
    /** What follows a feature's name in that of the column which flags its gaps. */
    public static final String FLAG = " (missing)";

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

    /** Returns the names of the columns that hold the effects of a column's levels, one for each linear predictor. */
    public static List<String> effectsOf(String column, int outputs) {
        return IntStream.rangeClosed(1, outputs)
                .mapToObj(c -> "effect(" + column + (outputs == 1 ? ")" : ")[" + c + "]"))
                .toList();
    }

    /** Returns whether it is a category of too many levels for a column each. Its columns are 0 until their effects are known. */
    public boolean isEffect() {
        return !columns.isEmpty()
                && columns.get(0).startsWith("effect(")
                && columns.equals(effectsOf(name, columns.size()));
    }

    /** Returns whether it is one of the table's own columns, and no curve or product. */
    public boolean isStraight() {
        return parents.isEmpty() && rivals == 0;
    }

    /** Returns whether it is one of the table's own numbers. */
    public boolean isNumber() {
        return isStraight() && contrasts == 0 && !isEffect();
    }
}
