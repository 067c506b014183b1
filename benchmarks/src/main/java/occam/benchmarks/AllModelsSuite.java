package occam.benchmarks;

import java.io.IOException;
import java.nio.file.Path;
import occam.benchmarks.harness.Bench;
import occam.benchmarks.harness.Goal;
import occam.benchmarks.harness.Quantity;
import occam.benchmarks.harness.Run;
import occam.benchmarks.harness.Suite;

/** A guarantee on all 2⁴¹ models of the growth data, under the prior of the published analyses and the default. */
public final class AllModelsSuite implements Suite {
    private static final int SECONDS = 600;

    @Override
    public void run(Bench bench) throws IOException {
        Path file = Growth.firstColumns(Growth.FEATURES, bench);
        Run published = bounded("`" + SearchSuite.PRIOR + "`", SearchSuite.PRIOR + " ", file, bench);
        bench.figure(
                "… largest difference from a long Gibbs run",
                Growth.largestGap(published.json(), SearchSuite.reference(bench)),
                Goal.NONE);
        bounded("the default prior", "", file, bench);
    }

    private static Run bounded(String prior, String options, Path file, Bench bench) {
        Run run = Growth.select(file, options + "--search bounded --time-limit " + SECONDS, 1, bench);
        bench.figure(
                "Bounded search of all 2⁴¹ fls models under " + prior,
                Quantity.seconds(run.work()),
                Goal.atMost(SECONDS));
        boolean guaranteed = run.json().requiredAt("/search/method").asText().equals("bounded");
        bench.figure("… its guaranteed error", guaranteed ? run.number("search/error") : 1, Goal.atMost(0.01));
        return run;
    }
}
