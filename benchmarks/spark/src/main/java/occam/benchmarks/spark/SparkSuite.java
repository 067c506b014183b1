package occam.benchmarks.spark;

import occam.benchmarks.harness.Bench;
import occam.benchmarks.harness.Goal;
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
        bench.times("Select, 1 million × 100", small.number("occam"), PEER, small.number("peer"), Goal.atMost(1.5));
        bench.times("Select, 10 million × 100", large.number("occam"), PEER, large.number("peer"), Goal.atMost(1.5));
        bench.times(
                "Time at 10 million rows", large.number("occam"), "1 million", small.number("occam"), Goal.atMost(11));
        bench.memory(
                "Live heap at 10 million rows",
                large.number("heap"),
                "1 million",
                small.number("heap"),
                Goal.atMost(1.2));
        bench.remark(
                "Rows are generated in the tasks, 250,000 to a partition, so both times include that. One JVM with a 1 GB heap is driver and"
                        + " executor; the larger input is 8 GB. Live heap is the most found by a full collection each second while 10 million more rows are fitted.");
        bench.version("Spark " + small.json().required("spark").asText());
    }

    private static Run measure(Bench bench, int rows, int repeats) {
        return bench.java(Fits.class, ("-Xmx1g " + JavaModuleOptions.defaultModuleOptions()).split(" ", -1))
                .run(rows, repeats);
    }
}
