package occam.benchmarks;

import java.io.IOException;
import java.util.Optional;
import occam.benchmarks.harness.Bench;
import occam.benchmarks.harness.Command;
import occam.benchmarks.harness.Goal;
import occam.benchmarks.harness.PeerInput;
import occam.benchmarks.harness.Quantity;
import occam.benchmarks.harness.Run;
import occam.benchmarks.harness.Suite;
import occam.core.Execution;
import occam.core.data.Dataset;
import occam.core.stats.Statistics;
import occam.datasets.synthetic.Generator;
import occam.datasets.synthetic.Generator.Kind;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.BenchmarkMode;
import org.openjdk.jmh.annotations.Fork;
import org.openjdk.jmh.annotations.Measurement;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.Warmup;
import org.openjdk.jmh.runner.Runner;
import org.openjdk.jmh.runner.RunnerException;
import org.openjdk.jmh.runner.options.OptionsBuilder;
import org.openjdk.jmh.runner.options.VerboseMode;

/** How fast rows in memory become centred cross-products, against numpy's BLAS on as many threads. */
public final class CrossProductsSuite implements Suite {
    /** The timed work, for JMH. */
    @State(Scope.Benchmark)
    public static class Kernel {
        private final Dataset data = data();

        /** Gathers the statistics once. */
        @Benchmark
        @BenchmarkMode(Mode.SingleShotTime)
        @Fork(1)
        @Warmup(iterations = 3)
        @Measurement(iterations = 5)
        public Statistics gather() {
            return Statistics.of(data, Execution.DEFAULTS);
        }
    }

    @Override
    public void run(Bench bench) throws IOException, RunnerException {
        String name = "Cross-products of 1,000,000 × 100 in memory";
        double seconds = new Runner(new OptionsBuilder()
                        .include("Kernel.gather")
                        .verbosity(VerboseMode.SILENT)
                        .build())
                .runSingle()
                .getPrimaryResult()
                .getStatistics()
                .getMin();
        Optional<Command> numpy = bench.python("cross_products.py", "numpy");
        if (numpy.isEmpty()) {
            bench.figure(name, Quantity.seconds(seconds), Goal.NONE);
            return;
        }
        Dataset data = data();
        Run theirs = numpy.get().run(PeerInput.writeDoubles(data, bench.scratch("columns.bin")), data.size());
        bench.speedUp(name, seconds, "numpy, uncentred", theirs.number("seconds"), Goal.atLeast(1 / 3.0));
    }

    private static Dataset data() {
        return Generator.of(Kind.SPARSE, 1_000_000, 100).generate(1).data();
    }
}
