package occam.benchmarks;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Locale;
import java.util.Optional;
import occam.benchmarks.harness.Bench;
import occam.benchmarks.harness.Command;
import occam.benchmarks.harness.Goal;
import occam.benchmarks.harness.Quantity;
import occam.benchmarks.harness.Run;
import occam.benchmarks.harness.Suite;
import occam.benchmarks.harness.Timed;
import occam.datasets.Datasets;
import occam.pipeline.Occam;
import occam.pipeline.Problem;
import occam.selection.GPrior;
import occam.selection.ModelPrior;
import occam.selection.Search;
import occam.selection.SelectOptions;

/** How fast the searches that do not score every model reach their stated error, on the growth data. */
public final class SearchSuite implements Suite {
    static final String PRIOR = "--g bric --model-prior uniform";

    private static final int G = Growth.FEATURES * Growth.FEATURES;
    private static final double ERROR = 0.0125;
    private static final int SEEDS = 10;
    private static final int PEER_DRAWS = 1_000_000;

    @Override
    public void run(Bench bench) throws IOException {
        Path all = Growth.firstColumns(Growth.FEATURES, bench);
        sample(all, bench);
        best(all, bench);
        bounded(bench);
        bench.remark("All under `" + PRIOR + "`, and unless warm in a new JVM with a 256 MB heap.");
    }

    /** Returns the inclusion probabilities of a long run of an independent Gibbs sampler. */
    static JsonNode reference(Bench bench) throws IOException {
        return new ObjectMapper()
                .readTree(bench.file("selection/src/test/resources/occam/selection/fls-gibbs.json")
                        .toFile());
    }

    private static void sample(Path file, Bench bench) throws IOException {
        double seconds = 0;
        double error = 0;
        for (int seed = 1; seed <= SEEDS; seed++) {
            Run run =
                    Growth.select(file, PRIOR + " --search sample --tolerance " + ERROR + " --seed " + seed, 2, bench);
            seconds += run.work() / SEEDS;
            error = Math.max(error, Growth.largestGap(run.json(), reference(bench)));
        }
        bench.figure("Sampling fls: largest error in " + SEEDS + " seeds", error, Goal.atMost(ERROR));
        against("BAS", 10, seconds, file, bench);
        against("BMS", 40, seconds, file, bench);
        bench.figure("… in a warm JVM", Quantity.seconds(warmSeconds(Search.SAMPLE, ERROR)), Goal.NONE);
    }

    private static void against(String name, int speedUp, double seconds, Path file, Bench bench) throws IOException {
        Optional<Command> peer = bench.r(name.toLowerCase(Locale.ROOT) + ".R", name, "jsonlite");
        if (peer.isPresent()) {
            Run theirs = peer.get().run(file, G, PEER_DRAWS);
            String label = name + ", a million draws, error "
                    + Quantity.of(Growth.largestGap(theirs.json(), reference(bench)));
            bench.speedUp("… mean time", seconds, label, theirs.work(), Goal.atLeast(speedUp));
        }
    }

    private static void best(Path file, Bench bench) {
        Run run = Growth.select(file, PRIOR + " --search best", 3, bench);
        Run proof = Growth.select(file, PRIOR + " --search best --tolerance 0.1", 3, bench);
        double warm = warmSeconds(Search.BEST, SelectOptions.DEFAULTS.tolerance());
        Optional<Command> leaps = bench.r("leaps.R", "leaps", "jsonlite");
        if (leaps.isPresent()) {
            Run theirs = leaps.get().run(file, G);
            Goal goal = Goal.atLeast(100);
            bench.speedUp(
                    "The ten proven best fls models, probabilities to 0.1", proof.work(), "leaps", theirs.work(), goal);
            bench.speedUp("… probabilities to the default 0.01", run.work(), "leaps", theirs.work(), goal);
            bench.speedUp("… the same in a warm JVM", warm, "leaps", theirs.work(), goal);
            double gap = Math.abs(run.number("topModels/0/logBayesFactor") - theirs.number("logBayesFactor"));
            bench.figure("… difference from leaps in the best log Bayes factor", gap, Goal.atMost(1e-6));
        }
    }

    /** Returns the time in this JVM once the JIT has done its work, as a service would see it. */
    private static double warmSeconds(Search search, double tolerance) {
        Problem problem = Problem.of(Datasets.load("fls"), "y");
        SelectOptions options = SelectOptions.DEFAULTS
                .withG(GPrior.BRIC)
                .withModelPrior(ModelPrior.UNIFORM)
                .withSearch(search)
                .withTolerance(tolerance);
        return Timed.seconds(5, () -> Occam.select(problem, options));
    }

    private static void bounded(Bench bench) throws IOException {
        Path file = Growth.firstColumns(35, bench);
        Run bounded = Growth.select(file, PRIOR + " --search bounded", 3, bench);
        Run exact = Growth.select(file, PRIOR + " --search exhaustive", 1, bench);
        bench.speedUp(
                "Bounded search of 35 fls columns", bounded.work(), "exhaustive search", exact.work(), Goal.atLeast(4));
        double bound = bounded.number("search/error");
        bench.figure("… its guaranteed error", bound, Goal.atMost(0.01));
        bench.ratio(
                "… its true error",
                Growth.largestGap(bounded.json(), exact.json()),
                "the guarantee",
                bound,
                Goal.atMost(1));
    }
}
