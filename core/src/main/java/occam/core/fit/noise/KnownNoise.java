package occam.core.fit.noise;

import java.util.List;
import java.util.function.IntPredicate;
import occam.core.Execution;
import occam.core.InvalidInputException;
import occam.core.Saved;
import occam.core.predict.LinearPredictor;
import occam.core.predict.NewRow;
import occam.core.predict.NoiseForecast;
import occam.core.predict.NoiseLaw;
import occam.core.stats.CountedProducts;
import occam.core.stats.CrossProducts;

/** A shape that needs no search and is already in the cross-products: scalar noise, or known row weights. */
public record KnownNoise(CrossProducts products, NoiseLaw law) implements NoiseForm {

    /** Statistics that were weighted elsewhere may have no role for the weights; new rows then count as typical. */
    public static KnownNoise of(CrossProducts products, List<String> weights) {
        if (!weights.isEmpty()
                && !(products instanceof CountedProducts)
                && !products.layout().roles().isEmpty()) {
            int role = products.layout().role(weights.get(0));
            return new KnownNoise(products, new Weighted(role, products.meanWeight()));
        }
        return new KnownNoise(products, NoiseLaw.Constant.PLAIN);
    }

    @Override
    public CrossProducts products(double[] theta, int[] columns, Execution execution) {
        return products;
    }

    @Override
    public NoiseLaw law(double[] theta, int[] columns, LinearPredictor leading) {
        return law;
    }

    /**
     * Precision in proportion to a weight.
     *
     * @param role the weight's role
     * @param meanWeight the weight at which the precision is β
     */
    @Saved("weights")
    public record Weighted(
            @Saved.Role int role, @Saved.Positive double meanWeight) implements NoiseLaw {
        @Override
        public NoiseForecast forecast(NewRow row) {
            double weight = row.role(role);
            if (weight < 0) {
                throw new InvalidInputException(
                        "Data row %d has weight %s, but a weight must not be negative. Correct it or leave it empty.",
                        row.position() + 1, weight);
            }
            return NoiseForecast.fresh(weight > 0 ? meanWeight / weight : 1);
        }

        @Override
        public boolean variesOnlyWith(IntPredicate shown) {
            return false;
        }

        @Override
        public boolean counts(NewRow row) {
            return row.role(role) > 0;
        }
    }

    /**
     * A variance that each row brings.
     *
     * @param role the variance's role
     * @param typical the mean of those in training, for a row without one
     */
    @Saved("known")
    public record Variances(
            @Saved.Role int role, @Saved.Positive double typical) implements NoiseLaw {
        @Override
        public NoiseForecast forecast(NewRow row) {
            return NoiseForecast.fresh(row.role(role) >= 0 ? row.role(role) : typical);
        }

        @Override
        public boolean variesOnlyWith(IntPredicate shown) {
            return false;
        }
    }
}
