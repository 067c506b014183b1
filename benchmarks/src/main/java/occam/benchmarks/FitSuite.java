package occam.benchmarks;

import com.sun.management.ThreadMXBean;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import occam.benchmarks.harness.Bench;
import occam.benchmarks.harness.Command;
import occam.benchmarks.harness.Goal;
import occam.benchmarks.harness.PeerInput;
import occam.benchmarks.harness.Quantity;
import occam.benchmarks.harness.Run;
import occam.benchmarks.harness.Suite;
import occam.benchmarks.harness.Timed;
import occam.core.Execution;
import occam.core.data.Dataset;
import occam.core.data.Layout;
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
    public void run(Bench bench) throws IOException {
        Optional<Command> peer = bench.python("bayesian_ridge.py", "sklearn");
        ridge(bench, peer);
        relevance(bench, peer);
        growth(bench, Noise.AR1);
        growth(bench, Noise.clusters("cluster"));
    }

    private static void ridge(Bench bench, Optional<Command> peer) throws IOException {
        String name = "Scalar fit, 1,000,000 × 100";
        Dataset data = Generator.of(Kind.SPARSE, 1_000_000, 100).generate(1).data();
        Timed<Fit> fit = Timed.best(3, () -> Fit.of(data, FitOptions.DEFAULTS, Execution.DEFAULTS));
        if (peer.isEmpty()) {
            bench.figure(name, Quantity.seconds(fit.seconds()), Goal.NONE);
            return;
        }
        Run theirs = peer.get().run("ridge", PeerInput.writeDoubles(data, bench.scratch("ridge.bin")), data.size());
        bench.speedUp(name, fit.seconds(), "BayesianRidge", theirs.number("seconds"), Goal.atLeast(10));
    }

    private static void relevance(Bench bench, Optional<Command> peer) throws IOException {
        String name = "ARD, 10,000 × 500";
        Dataset data = Generator.of(Kind.SPARSE, 10_000, 500).generate(1).data();
        FitOptions options = FitOptions.DEFAULTS.withWeightPrior(WeightPrior.DIAGONAL);
        Timed<Fit> fit = Timed.best(10, () -> Fit.of(data, options, Execution.DEFAULTS));
        if (peer.isEmpty()) {
            bench.figure(name, Quantity.seconds(fit.seconds()), Goal.NONE);
            return;
        }
        Run theirs = peer.get().best(10, "ard", PeerInput.writeDoubles(data, bench.scratch("ard.bin")), data.size());
        bench.speedUp(name, fit.seconds(), "ARDRegression", theirs.number("seconds"), Goal.atLeast(2));
        bench.difference(
                name + ", log evidence",
                Quantity.of(fit.result().logEvidence()),
                "ARDRegression",
                Quantity.of(theirs.number("logEvidence")),
                Goal.atLeast(0));
    }

    /** One thread does all the work, so what it allocates bounds the memory that the fit needs. */
    private static void growth(Bench bench, Noise noise) {
        FitOptions options = FitOptions.DEFAULTS.withNoise(noise);
        Timed<Double> large = allocation(clustered(1_000_000), options);
        Timed<Double> small = allocation(clustered(100_000), options);
        String name = "`--noise " + noise + "`, 1,000,000 × 10, ";
        bench.times(name + "one thread", large.seconds(), "100,000 rows", small.seconds(), Goal.LINEAR);
        bench.ratio(
                name + "memory allocated",
                Quantity.megabytes(large.result()),
                "100,000 rows",
                Quantity.megabytes(small.result()),
                Goal.LINEAR);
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
        int width = data.layout().width();
        double[] clusters = Dense.tabulate(rows, i -> Math.floorDiv(i, CLUSTER_ROWS));
        double[][] columns = IntStream.rangeClosed(0, width + 1)
                .mapToObj(j -> j > width ? clusters : data.column(j))
                .toArray(double[][]::new);
        Layout layout = new Layout("y", data.layout().terms(), List.of(Role.label("cluster")));
        return Dataset.wrap(layout, columns, LongStream.range(0, rows).toArray());
    }
}
