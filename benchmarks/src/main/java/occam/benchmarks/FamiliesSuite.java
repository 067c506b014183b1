package occam.benchmarks;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Random;
import java.util.function.ToDoubleFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import occam.benchmarks.harness.Bench;
import occam.benchmarks.harness.Command;
import occam.benchmarks.harness.Goal;
import occam.benchmarks.harness.Quantity;
import occam.benchmarks.harness.Run;
import occam.benchmarks.harness.Suite;
import occam.benchmarks.harness.Timed;
import occam.core.table.MemoryTable;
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
        Problem fewer = problem(rows(100_000, 50));
        double seconds =
                Timed.best(2, () -> Occam.select(fewer, SelectOptions.DEFAULTS)).seconds();
        Problem more = problem(rows(1_000_000, 50));
        bench.times(
                "1,000,000 × 50",
                Timed.once(() -> Occam.select(more, SelectOptions.DEFAULTS)).seconds(),
                "100,000 × 50",
                seconds,
                Goal.LINEAR);
        bench.remark("Times are in a warm JVM. Beside BAS, both use BIC and the uniform model prior.");
    }

    private static void enumerate(Bench bench, Optional<Command> bas) throws IOException {
        double[][] rows = rows(1000, 13);
        Timed<Selection> all = Timed.best(15, () -> Occam.select(problem(rows), BIC.withSearch(Search.EXHAUSTIVE)));
        bench.figure("Every model of 1,000 × 13", new Quantity(8192 / all.seconds(), "models/s"), Goal.atLeast(30_000));
        if (bas.isPresent()) {
            Run theirs = bas.get().run(written(rows, bench));
            bench.speedUp("… its time", all.seconds(), "bas.glm", theirs.number("seconds"), Goal.atLeast(15));
            bench.figure(
                    "… largest difference in a probability",
                    Quantity.of(gap(all.result(), name -> theirs.number("inclusion/" + name))),
                    Goal.atMost(1e-5));
        }
    }

    /** The peer's draws double until it is within the error of a far longer sample. */
    private static void sample(Bench bench, Optional<Command> bas) throws IOException {
        double[][] rows = rows(1000, 20);
        SelectOptions options = BIC.withSearch(Search.SAMPLE);
        Selection truth =
                Occam.select(problem(rows), options.withTolerance(ERROR / 10).withSeed(2));
        Timed<Selection> ours = Timed.best(5, () -> Occam.select(problem(rows), options.withTolerance(ERROR)));
        bench.figure(
                "Sampling 1,000 × 20: largest error",
                Quantity.of(gap(truth, name -> ours.result().inclusion().getOrDefault(name, 0.0))),
                Goal.atMost(ERROR));
        for (int draws = 4000; bas.isPresent() && draws <= MOST_DRAWS; draws *= 2) {
            Run theirs = bas.get().run(written(rows, bench), draws);
            double error = gap(truth, name -> theirs.number("inclusion/" + name));
            if (error <= ERROR || draws == MOST_DRAWS) {
                bench.speedUp(
                        "… its time",
                        ours.seconds(),
                        String.format(Locale.ROOT, "bas.glm, %,d draws, error %.3f", draws, error),
                        theirs.number("seconds"),
                        Goal.atLeast(100));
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

    /** Returns normal features and, last, a target whose log odds are x1 + x2/2 + … + x5/5. */
    private static double[][] rows(int count, int features) {
        Random random = new Random(1);
        double[][] rows = new double[count][features + 1];
        for (double[] row : rows) {
            double logOdds = 0;
            for (int j = 0; j < features; j++) {
                row[j] = random.nextGaussian();
                logOdds += j < 5 ? row[j] / (j + 1) : 0;
            }
            row[features] = random.nextDouble() * (1 + Math.exp(-logOdds)) < 1 ? 1 : 0;
        }
        return rows;
    }

    private static List<String> names(double[][] rows) {
        return IntStream.rangeClosed(1, rows[0].length)
                .mapToObj(j -> j < rows[0].length ? "x" + j : "y")
                .toList();
    }

    private static Problem problem(double[][] rows) {
        return Problem.of(MemoryTable.of(names(rows), rows), "y");
    }

    private static Path written(double[][] rows, Bench bench) throws IOException {
        return Files.write(
                bench.scratch("rows.csv"),
                Stream.concat(
                                Stream.of(String.join(",", names(rows))),
                                Arrays.stream(rows)
                                        .map(row -> Arrays.stream(row)
                                                .mapToObj(Double::toString)
                                                .collect(Collectors.joining(","))))
                        .toList());
    }
}
