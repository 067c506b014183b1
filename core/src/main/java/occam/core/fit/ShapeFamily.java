package occam.core.fit;

import java.util.List;
import java.util.function.Function;
import java.util.function.ToDoubleFunction;
import occam.core.linalg.Vector;
import occam.core.stats.CrossProducts;

/**
 * The shapes that a form of the noise may take, for integrating them out. Coordinates are on scales where the evidence is
 * about as smooth as in a log variance.
 *
 * @param peak the coordinates that the evidence chose; none if there are too many to integrate over
 * @param grids for each coordinate a few points that span it, whose ends are its bounds
 * @param logPrior the log density of their prior, up to a constant
 * @param products the cross-products of every column under a shape
 */
public record ShapeFamily(
        Vector peak, List<Vector> grids, ToDoubleFunction<Vector> logPrior, Function<Vector, CrossProducts> products) {
    /** Copies the list. */
    public ShapeFamily {
        grids = List.copyOf(grids);
    }
}
