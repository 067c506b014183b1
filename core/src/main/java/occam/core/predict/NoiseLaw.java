package occam.core.predict;

import java.util.List;
import java.util.Optional;
import java.util.function.IntPredicate;
import occam.core.Saved;
import org.jspecify.annotations.Nullable;

/**
 * What a fitted noise structure says about a new row. Variances are multiples of 1/β. A row whose role is absent or
 * unseen gets the noise of a typical row.
 */
public interface NoiseLaw {

    /** Returns the row's noise given that of the rows seen. */
    NoiseForecast forecast(NewRow row);

    /** Returns the row's absorbed effects alone, if there are any. They belong to its mean, and not to its noise. */
    default Optional<NoiseForecast> absorbed(NewRow row) {
        return Optional.empty();
    }

    /** Returns the rows seen with whose noise a new row's is correlated, or null if it is independent. */
    default @Nullable SeenRows seen() {
        return null;
    }

    /** Returns the roles that say which rows share their noise. */
    default List<Integer> locators() {
        return List.of();
    }

    /** Returns whether a row's variance is a smooth function of these roles alone, as a constant is. */
    default boolean variesOnlyWith(IntPredicate shown) {
        return true;
    }

    /** Returns whether a training row had any say in the fit, which one of weight zero had not. */
    default boolean counts(NewRow row) {
        return true;
    }

    /**
     * The same variance for every row.
     *
     * @param variance that variance
     */
    @Saved("constant")
    record Constant(@Saved.Positive double variance) implements NoiseLaw {
        /** The noise of a plain regression. */
        public static final NoiseLaw PLAIN = new Constant(1);

        @Override
        public NoiseForecast forecast(NewRow row) {
            return NoiseForecast.fresh(variance);
        }
    }
}
