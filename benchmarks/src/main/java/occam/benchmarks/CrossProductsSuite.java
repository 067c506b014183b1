package occam.benchmarks;

import java.nio.file.Path;
import java.util.Optional;
import occam.benchmarks.harness.Bench;
import occam.benchmarks.harness.Goal;
import occam.benchmarks.harness.PeerInput;
import occam.benchmarks.harness.Run;
import occam.benchmarks.harness.Suite;
import occam.benchmarks.harness.Timed;
import occam.core.Execution;
import occam.core.data.Dataset;
import occam.core.stats.Statistics;
import occam.datasets.synthetic.Generator;
import occam.datasets.synthetic.Generator.Kind;

/** How fast rows in memory become centred cross-products, against numpy's BLAS on as many threads. */
public final class CrossProductsSuite implements Suite {
    @Override
    public void run(Bench bench) {
        Dataset data = Generator.of(Kind.SPARSE, 1_000_000, 100).generate(1).data();
        double seconds = Timed.seconds(8, () -> Statistics.of(data, Execution.DEFAULTS));
        Path file = bench.scratch("columns.bin");
        Optional<Run> numpy = bench.python("cross_products.py", "numpy")
                .map(peer -> peer.run(PeerInput.writeDoubles(data, file), data.size()));
        String name = "Cross-products of 1,000,000 × 100 in memory";
        bench.speedUp(name, seconds, "numpy, uncentred", numpy, Goal.atLeast(1.5));
    }
}
