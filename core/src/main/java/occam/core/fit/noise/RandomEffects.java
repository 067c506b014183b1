package occam.core.fit.noise;

import java.util.List;

/**
 * The factors whose levels have random effects.
 *
 * @param clusters the columns of those with an intercept
 * @param slopes for each slope, the column of its levels and that of its number
 * @param seasons for each season, the column of its times and the name of its {@link Cycle}
 */
public record RandomEffects(List<String> clusters, List<List<String>> slopes, List<List<String>> seasons) {
    /** Takes intercepts alone. */
    public RandomEffects(List<String> clusters) {
        this(clusters, List.of(), List.of());
    }
}
