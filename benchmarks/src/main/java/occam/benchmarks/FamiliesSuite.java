package occam.benchmarks;

import java.io.IOException;
import java.util.Locale;
import java.util.Optional;
import java.util.Random;
import java.util.function.ToDoubleFunction;
import occam.benchmarks.harness.Bench;
import occam.benchmarks.harness.Command;
import occam.benchmarks.harness.Goal;
import occam.benchmarks.harness.PeerInput;
import occam.benchmarks.harness.Quantity;
import occam.benchmarks.harness.Run;
import occam.benchmarks.harness.Suite;
import occam.benchmarks.harness.Timed;
import occam.pipeline.Occam;
import occam.pipeline.Problem;
import occam.pipeline.Selection;
import occam.selection.GPrior;
import occam.selection.ModelPrior;
import occam.selection.Search;
import occam.selection.SelectOptions;

/** Yes/no targets: the searches beside {@code bas.glm}, and how time grows with the rows. */
public final class FamiliesSuite implements Suite {
    private static final SelectOptions BIC =
            SelectOptions.DEFAULTS.withG(GPrior.BIC).withModelPrior(ModelPrior.UNIFORM);
    private static final double ERROR = 0.01;
    private static final int MOST_DRAWS = 64_000;

    @Override
    public void run(Bench bench) throws IOException {
        Optional<Command> bas = bench.r("bas_glm.R", "BAS", "jsonlite");
        enumerate(bench, bas);
        sample(bench, bas);
        double fewer = seconds(100_000, 2);
        bench.times("1,000,000 × 50", seconds(1_000_000, 1), "100,000 × 50", fewer, Goal.LINEAR);
        bench.remark("Times are in a warm JVM. Beside BAS, both use BIC and the uniform model prior.");
    }

    private static double seconds(int rows, int repeats) {
        Problem problem = problem(rows, 50);
        return Timed.seconds(repeats, () -> Occam.select(problem, SelectOptions.DEFAULTS));
    }

    private static void enumerate(Bench bench, Optional<Command> bas) throws IOException {
        Problem problem = problem(1000, 13);
        Timed<Selection> all = Timed.best(15, () -> Occam.select(problem, BIC.withSearch(Search.EXHAUSTIVE)));
        bench.figure("Every model of 1,000 × 13", new Quantity(8192 / all.seconds(), "models/s"), Goal.atLeast(30_000));
        if (bas.isPresent()) {
            Run theirs = bas.get().run(PeerInput.write(problem.table(), bench.scratch("rows.csv")));
            bench.speedUp("… its time", all.seconds(), "bas.glm", theirs.work(), Goal.atLeast(15));
            double gap = gap(all.result(), name -> theirs.number("inclusion/" + name));
            bench.figure("… largest difference in a probability", gap, Goal.atMost(1e-5));
        }
    }

    /** The peer's draws double until it is within the error of a far longer sample. */
    private static void sample(Bench bench, Optional<Command> bas) throws IOException {
        Problem problem = problem(1000, 20);
        SelectOptions options = BIC.withSearch(Search.SAMPLE);
        Selection truth =
                Occam.select(problem, options.withTolerance(ERROR / 10).withSeed(2));
        Timed<Selection> ours = Timed.best(5, () -> Occam.select(problem, options.withTolerance(ERROR)));
        double own = gap(truth, name -> ours.result().inclusion().getOrDefault(name, 0.0));
        bench.figure("Sampling 1,000 × 20: largest error", own, Goal.atMost(ERROR));
        for (int draws = 4000; bas.isPresent() && draws <= MOST_DRAWS; draws *= 2) {
            Run theirs = bas.get().run(PeerInput.write(problem.table(), bench.scratch("rows.csv")), draws);
            double error = gap(truth, name -> theirs.number("inclusion/" + name));
            if (error <= ERROR || draws == MOST_DRAWS) {
                String peer = String.format(Locale.ROOT, "bas.glm, %,d draws, error %.3f", draws, error);
                bench.speedUp("… its time", ours.seconds(), peer, theirs.work(), Goal.atLeast(100));
                return;
            }
        }
    }

    private static double gap(Selection selection, ToDoubleFunction<String> other) {
        return selection.inclusion().entrySet().stream()
                .mapToDouble(entry -> Math.abs(entry.getValue() - other.applyAsDouble(entry.getKey())))
                .max()
                .orElseThrow();
    }

    /** Returns normal features and a target whose log odds are x1 + x2/2 + … + x5/5. */
    private static Problem problem(int rows, int features) {
        Random random = new Random(1);
        double[][] x = new double[rows][features];
        double[] y = new double[rows];
        for (int i = 0; i < rows; i++) {
            double logOdds = 0;
            for (int j = 0; j < features; j++) {
                x[i][j] = random.nextGaussian();
                logOdds += j < 5 ? x[i][j] / (j + 1) : 0;
            }
            y[i] = random.nextDouble() * (1 + Math.exp(-logOdds)) < 1 ? 1 : 0;
        }
        return Problem.of(x, y);
    }
}
