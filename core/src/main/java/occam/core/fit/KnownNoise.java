package occam.core.fit;

import java.util.Arrays;
import java.util.Map;
import java.util.stream.IntStream;
import occam.core.Execution;
import occam.core.data.Dataset;
import occam.core.data.Design;
import occam.core.data.Layout;
import occam.core.data.Rows;
import occam.core.predict.NoiseLaw;
import occam.core.stats.CrossProducts;
import occam.core.stats.Statistics;

/** A shape that needs no search and is already in the cross-products: scalar noise, or known row weights. */
record KnownNoise(CrossProducts products, NoiseLaw law) implements NoiseForm {
    static final NoiseLaw PLAIN = new NoiseLaw.Constant(1);

    /** Up to this many columns, the triangle of all products is cheap however few the rows are. */
    private static final int ALWAYS_STREAMED = 500;

    /** Takes cross-products that were gathered elsewhere. */
    static KnownNoise of(CrossProducts products, Noise noise) {
        Layout layout = products.layout();
        if (noise.kind() == Noise.Kind.WEIGHTS
                && products instanceof Statistics statistics
                && !layout.roles().isEmpty()) {
            int role = layout.role(noise.columns().get(0));
            return new KnownNoise(products, new NoiseLaw.Weighted(role, statistics.meanWeight()));
        }
        return new KnownNoise(products, PLAIN);
    }

    /** Streams the rows, unless there are more columns than rows. */
    static KnownNoise read(Design design, Noise noise, Execution execution) {
        int width = design.layout().width();
        if (width > Statistics.MAX_WIDTH || (width > ALWAYS_STREAMED && width > count(design, execution))) {
            return inMemory(design.load(execution), noise, execution);
        }
        return of(
                noise.kind() == Noise.Kind.WEIGHTS
                        ? Statistics.weighted(design, noise.columns().get(0), execution)
                        : Statistics.of(design, execution),
                noise);
    }

    private static long count(Design design, Execution execution) {
        if (design instanceof Dataset data) {
            return data.size();
        }
        long[] rows = {0};
        design.scan(execution, Dataset::size, size -> rows[0] += size);
        return rows[0];
    }

    private static KnownNoise inMemory(Dataset data, Noise noise, Execution execution) {
        int[] all = IntStream.range(0, data.layout().width()).toArray();
        if (noise.kind() != Noise.Kind.WEIGHTS) {
            return new KnownNoise(plain(data, all, execution), PLAIN);
        }
        String column = noise.columns().get(0);
        double[] given = data.role(column);
        IntStream.range(0, data.size()).forEach(i -> Rows.requireWeight(data.sourceRow(i), given[i]));
        Dataset counted = data.rows(
                IntStream.range(0, data.size()).filter(i -> given[i] > 0).toArray());
        double mean = Arrays.stream(counted.role(column)).average().orElse(1);
        double[] logs =
                Arrays.stream(counted.role(column)).map(w -> Math.log(w / mean)).toArray();
        return new KnownNoise(
                new Whitened(counted, all, Whitened.Shape.diagonal(logs), execution),
                new NoiseLaw.Weighted(data.layout().role(column), mean));
    }

    /** Returns the cross-products with every row counting alike. */
    static CrossProducts plain(Dataset data, int[] columns, Execution execution) {
        return new Whitened(data, columns, new Whitened.Shape(0, v -> v), execution);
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
