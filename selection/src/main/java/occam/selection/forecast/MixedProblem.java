package occam.selection.forecast;

import java.util.List;
import java.util.OptionalDouble;
import java.util.Set;
import java.util.function.IntFunction;
import java.util.function.IntToDoubleFunction;
import occam.core.stats.CrossProducts;

/**
 * What a {@link SparseMixedModel} is fitted to.
 *
 * @param products under the shape of the noise
 * @param unshaped the products that scale the columns; only their means and sums of squares are read
 * @param forced the columns with a flat prior
 * @param start the columns that the search for large effects starts from
 * @param logStep given the number of candidates, the log prior odds of one more large effect than so many
 * @param background whether there may be small effects. The survivors of a screen would overstate them
 * @param noiseVariance σ² for a row of the mean weight, if it is known
 */
public record MixedProblem(
        CrossProducts products,
        CrossProducts unshaped,
        boolean intercept,
        List<Integer> forced,
        Set<Integer> start,
        IntFunction<IntToDoubleFunction> logStep,
        boolean background,
        OptionalDouble noiseVariance,
        long seed) {}
