package occam.core.fit;

import java.util.Map;
import occam.core.Execution;
import occam.core.predict.NoiseLaw;
import occam.core.stats.CrossProducts;

/** A shape that needs no search and is already in the cross-products: scalar noise, or known row weights. */
record KnownNoise(CrossProducts products, NoiseLaw law) implements NoiseForm {
    static final NoiseLaw PLAIN = new NoiseLaw.Constant(1);

    /** Statistics that were weighted elsewhere may have no role for the weights; new rows then count as typical. */
    static KnownNoise of(CrossProducts products, Noise noise) {
        if (noise.kind() == Noise.Kind.WEIGHTS && !products.layout().roles().isEmpty()) {
            int role = products.layout().role(noise.columns().get(0));
            return new KnownNoise(products, new NoiseLaw.Weighted(role, products.meanWeight()));
        }
        return new KnownNoise(products, PLAIN);
    }

    @Override
    public double[] start() {
        return new double[0];
    }

    @Override
    public int freeParameters() {
        return 0;
    }

    @Override
    public CrossProducts products(double[] theta, int[] columns, Execution execution) {
        return products;
    }

    @Override
    public boolean maximise(Climb climb) {
        return true;
    }

    @Override
    public Map<String, Double> describe(double[] theta, double beta) {
        return Map.of();
    }

    @Override
    public NoiseLaw law(double[] theta, int[] columns) {
        return law;
    }
}
