package occam.benchmarks.spark;

import occam.benchmarks.harness.Bench;
import occam.benchmarks.harness.Goal;
import occam.benchmarks.harness.Quantity;
import occam.benchmarks.harness.Run;
import occam.benchmarks.harness.Suite;
import org.apache.spark.launcher.JavaModuleOptions;

/** Selection among 100 features at two sizes in local mode, beside LinearRegression with the normal solver. */
public final class SparkSuite implements Suite {
    private static final String PEER = "LinearRegression, normal solver";

    @Override
    public void run(Bench bench) {
        Run small = measure(bench, 1_000_000, 3);
        Run large = measure(bench, 10_000_000, 1);
        bench.ratio("Select, 1 million × 100", seconds(small, "occam"), PEER, seconds(small, "peer"), Goal.atMost(1.5));
        bench.ratio(
                "Select, 10 million × 100", seconds(large, "occam"), PEER, seconds(large, "peer"), Goal.atMost(1.5));
        bench.ratio(
                "Time at 10 million rows",
                seconds(large, "occam"),
                "1 million",
                seconds(small, "occam"),
                Goal.atMost(11));
        bench.ratio("Live heap at 10 million rows", heap(large), "1 million", heap(small), Goal.atMost(1.2));
        bench.remark(
                "Rows are generated in the tasks, 250,000 to a partition, so both times include that. One JVM with a 1 GB heap is driver and"
                        + " executor; the larger input is 8 GB. Live heap is the most found by a full collection each second while 10 million more rows are fitted.");
        bench.version("Spark " + small.json().required("spark").asText());
    }

    private static Run measure(Bench bench, int rows, int repeats) {
        return bench.java(Fits.class, ("-Xmx1g " + JavaModuleOptions.defaultModuleOptions()).split(" ", -1))
                .run(rows, repeats);
    }

    private static Quantity seconds(Run run, String who) {
        return Quantity.seconds(run.number(who));
    }

    private static Quantity heap(Run run) {
        return Quantity.megabytes(run.number("heap"));
    }
}
