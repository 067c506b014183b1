package occam.benchmarks;

import com.sun.management.ThreadMXBean;
import java.lang.management.ManagementFactory;
import java.nio.file.Path;
import java.util.Optional;
import occam.benchmarks.harness.Bench;
import occam.benchmarks.harness.Command;
import occam.benchmarks.harness.Goal;
import occam.benchmarks.harness.PeerInput;
import occam.benchmarks.harness.Run;
import occam.benchmarks.harness.Suite;
import occam.benchmarks.harness.Timed;
import occam.core.Execution;
import occam.core.data.Dataset;
import occam.core.data.Role;
import occam.core.fit.Fit;
import occam.core.fit.FitOptions;
import occam.core.fit.Noise;
import occam.core.fit.WeightPrior;
import occam.core.linalg.Dense;
import occam.datasets.synthetic.Generator;
import occam.datasets.synthetic.Generator.Kind;

/** How fast one regression is fitted to data in memory: against scikit-learn, and as the rows grow. */
public final class FitSuite implements Suite {
    private static final int CLUSTER_ROWS = 10;

    @Override
    public void run(Bench bench) {
        Optional<Command> peer = bench.python("bayesian_ridge.py", "sklearn");
        ridge(bench, peer);
        relevance(bench, peer);
        growth(bench, Noise.AR1);
        growth(bench, Noise.clusters("cluster"));
    }

    private static void ridge(Bench bench, Optional<Command> peer) {
        Dataset data = Generator.of(Kind.SPARSE, 1_000_000, 100).generate(1).data();
        double seconds = Timed.seconds(3, () -> Fit.of(data, FitOptions.DEFAULTS, Execution.DEFAULTS));
        Path file = bench.scratch("ridge.bin");
        Optional<Run> theirs = peer.map(script -> script.run("ridge", PeerInput.writeDoubles(data, file), data.size()));
        bench.speedUp("Scalar fit, 1,000,000 × 100", seconds, "BayesianRidge", theirs, Goal.atLeast(10));
    }

    private static void relevance(Bench bench, Optional<Command> peer) {
        String name = "ARD, 10,000 × 500";
        Dataset data = Generator.of(Kind.SPARSE, 10_000, 500).generate(1).data();
        FitOptions options = FitOptions.DEFAULTS.withWeightPrior(WeightPrior.DIAGONAL);
        Timed<Fit> fit = Timed.best(10, () -> Fit.of(data, options, Execution.DEFAULTS));
        Path file = bench.scratch("ard.bin");
        Optional<Run> theirs =
                peer.map(script -> script.best(10, "ard", PeerInput.writeDoubles(data, file), data.size()));
        bench.speedUp(name, fit.seconds(), "ARDRegression", theirs, Goal.atLeast(2));
        double own = fit.result().logEvidence();
        theirs.map(run -> run.number("logEvidence"))
                .ifPresent(other ->
                        bench.difference(name + ", log evidence", own, "ARDRegression", other, Goal.atLeast(0)));
    }

    /** One thread does all the work, so what it allocates bounds the memory that the fit needs. */
    private static void growth(Bench bench, Noise noise) {
        FitOptions options = FitOptions.DEFAULTS.withNoise(noise);
        Timed<Double> large = allocation(clustered(1_000_000), options);
        Timed<Double> small = allocation(clustered(100_000), options);
        String name = "`--noise " + noise + "`, 1,000,000 × 10, ";
        bench.times(name + "one thread", large.seconds(), "100,000 rows", small.seconds(), Goal.LINEAR);
        bench.memory(name + "memory allocated", large.result(), "100,000 rows", small.result(), Goal.LINEAR);
    }

    private static Timed<Double> allocation(Dataset data, FitOptions options) {
        ThreadMXBean threads = (ThreadMXBean) ManagementFactory.getThreadMXBean();
        return Timed.best(5, () -> {
            long before = threads.getCurrentThreadAllocatedBytes();
            Fit.of(data, options, Execution.SERIAL);
            return (threads.getCurrentThreadAllocatedBytes() - before) / 1e6;
        });
    }

    /** Runs of AR(1) noise are correlated, so the same rows suit both forms. */
    private static Dataset clustered(int rows) {
        Dataset data = Generator.of(Kind.AUTOCORRELATED, rows, 10).generate(1).data();
        return data.withRole(Role.label("cluster"), Dense.tabulate(rows, i -> Math.floorDiv(i, CLUSTER_ROWS)));
    }
}
