package occam.core.fit.noise;

import java.util.List;

/**
 * The factors whose levels have random effects.
 *
 * @param clusters the columns of those with an intercept
 * @param slopes for each slope, the column of its levels and that of its number
 * @param smooth the seasons, and any field, cells or batches
 */
public record RandomEffects(List<String> clusters, List<List<String>> slopes, List<Smooth> smooth) {
    /** Takes intercepts alone. */
    public RandomEffects(List<String> clusters) {
        this(clusters, List.of(), List.of());
    }

    /** Pieces that share a variance, under its name. */
    public record Smooth(String name, List<Piece> pieces) {}
}
