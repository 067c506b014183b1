package occam.core.encoding;

import java.util.function.Predicate;

/**
 * What an analysis can do with a category's levels.
 *
 * @param shrunk whether many levels share a variance of their own, so that none needs pooling
 * @param eliminable whether a column's effects can be solved for without a column each
 * @param outputs how many linear predictors each level has an effect on
 */
public record Levels(boolean shrunk, Predicate<String> eliminable, int outputs) {
    /** Each level is one more weight, so rare ones are pooled. */
    public static final Levels POOLED = new Levels(false, column -> false, 1);
}
