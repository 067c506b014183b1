package occam.benchmarks;

import java.io.IOException;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;
import java.util.function.ToDoubleFunction;
import occam.benchmarks.harness.Bench;
import occam.benchmarks.harness.Goal;
import occam.benchmarks.harness.PeerInput;
import occam.benchmarks.harness.Quantity;
import occam.benchmarks.harness.Suite;
import occam.core.data.Dataset;
import occam.core.linalg.Dense;
import occam.pipeline.Occam;
import occam.pipeline.Problem;
import occam.pipeline.Selection;
import occam.selection.SelectOptions;

/** What the screen for curves and pairs finds where the truth is known. */
public final class NonlinearSuite implements Suite {
    private static final int SEEDS = 50;

    @Override
    public void run(Bench bench) throws IOException {
        List<String> five = List.of("x1", "x2", "x3", "x4", "x5");
        int exact = 0;
        double falseTerms = 0;
        for (int seed = 1; seed <= SEEDS; seed++) {
            Selection friedman = select(table(seed, 500, 50, NonlinearSuite::friedman));
            exact += friedman.selected().equals(five) ? 1 : 0;
            Selection linear = select(table(seed, 200, 10, x -> 4 * (x[0] + x[1] - x[2])));
            falseTerms += (double) linear.average().best().features().stream()
                    .filter(term -> !five.subList(0, 3).contains(term))
                    .count();
        }
        bench.figure(
                "Friedman, 500 × 50: share of seeds with exactly x1 to x5", (double) exact / SEEDS, Goal.atLeast(0.9));
        bench.figure("Linear, 200 × 10: false terms", falseTerms / SEEDS, Goal.atMost(0.2));

        Path file = PeerInput.write(table(1, 500, 50, NonlinearSuite::friedman), bench.scratch("friedman.csv"));
        bench.figure(
                "Friedman, 500 × 50, as a whole process",
                Quantity.seconds(
                        bench.occam().best(2, "select", file, "--target", "y").seconds()),
                Goal.atMost(10));
    }

    private static double friedman(double[] x) {
        return 10 * Math.sin(Math.PI * x[0] * x[1]) + 20 * Math.pow(x[2] - 0.5, 2) + 10 * x[3] + 5 * x[4];
    }

    private static Selection select(Dataset rows) {
        return Occam.select(Problem.of(rows), SelectOptions.DEFAULTS);
    }

    /** Uniform features and standard normal noise. */
    private static Dataset table(int seed, int rows, int columns, ToDoubleFunction<double[]> truth) {
        SplittableRandom random = new SplittableRandom(seed);
        double[][] x = Dense.tabulate(rows, columns, (row, j) -> random.nextDouble());
        return Dataset.of(
                x,
                Arrays.stream(x)
                        .mapToDouble(row -> truth.applyAsDouble(row) + random.nextGaussian())
                        .toArray());
    }
}
