package occam.benchmarks;

import java.util.Arrays;
import java.util.Random;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import occam.core.Execution;
import occam.core.Seeds;
import occam.multilevel.PartitionBy;
import occam.multilevel.PartitionOptions;
import occam.pipeline.Occam;
import occam.pipeline.Problem;

/** Tables of one regime whose noise passes for blocks. */
enum FalseBlocks {
    NORMAL,
    LOGNORMAL,
    HEAVY_TAILED,
    SERIAL,
    ROUNDED,
    GROWING,
    REPEATED;

    static final int SEEDS = 100;
    private static final int ROWS = 200;

    /** Returns in how many of the tables more than one block is found. */
    long count(PartitionBy by) {
        return IntStream.rangeClosed(1, SEEDS)
                .filter(seed -> Occam.partition(
                                        table(seed).withExecution(Execution.SERIAL),
                                        PartitionOptions.DEFAULTS.withBy(by))
                                .blockCount()
                        > 1)
                .count();
    }

    /** Odd seeds have two features, and even ones none. */
    @SuppressWarnings("EnumOrdinal") // only to give each kind its own random numbers
    private Problem table(int seed) {
        Random random = new Random(Seeds.derive(ordinal(), seed));
        double[][] x = new double[ROWS][2 * (seed % 2)];
        double[] y = new double[ROWS];
        double last = 0;
        for (int row = 0; row < ROWS; row++) {
            Arrays.setAll(x[row], j -> random.nextGaussian());
            double mean = Arrays.stream(x[row]).sum();
            double noise = random.nextGaussian();
            last = 0.8 * last + noise;
            y[row] = switch (this) {
                case NORMAL, REPEATED -> mean + noise;
                case LOGNORMAL -> mean + Math.exp(noise);
                case HEAVY_TAILED ->
                    mean
                            + noise
                                    / Math.sqrt(DoubleStream.generate(random::nextGaussian)
                                                    .limit(3)
                                                    .map(z -> z * z)
                                                    .sum()
                                            / 3);
                case SERIAL -> mean + last;
                case ROUNDED -> Math.rint(mean + noise);
                case GROWING -> mean + noise * (x[row].length == 0 ? 0.5 + 4.0 * row / ROWS : Math.exp(x[row][0]));
            };
            if (this == REPEATED && row % 4 > 0) {
                x[row] = x[row - 1];
                y[row] = y[row - 1];
            }
        }
        return Problem.of(x, y);
    }
}
