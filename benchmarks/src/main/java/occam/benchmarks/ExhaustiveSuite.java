package occam.benchmarks;

import java.io.IOException;
import java.nio.file.Path;
import java.util.Optional;
import occam.benchmarks.harness.Bench;
import occam.benchmarks.harness.Command;
import occam.benchmarks.harness.Goal;
import occam.benchmarks.harness.PeerInput;
import occam.benchmarks.harness.Quantity;
import occam.benchmarks.harness.Suite;
import occam.datasets.Datasets;

/** How fast every subset is scored, and how soon a small job is answered, against BAS and BMS. */
public final class ExhaustiveSuite implements Suite {
    private static final int FEATURES = 30;
    private static final String FIXED_G = "--search exhaustive --g n --model-prior uniform";
    private static final int CRIME_ROWS = 47;

    @Override
    public void run(Bench bench) throws IOException {
        Optional<Command> bas = bench.r("bas.R", "BAS", "jsonlite");
        Optional<Command> bms = bench.r("bms.R", "BMS", "jsonlite");
        Path file = Growth.firstColumns(FEATURES, bench);
        String name = "All 2³⁰ models of 30 fls columns, 256 MB heap";

        double seconds = Growth.select(file, FIXED_G + " --threads 2", 3, bench).work();
        bench.figure(name, Quantity.seconds(seconds), Goal.NONE);
        if (bas.isPresent()) {
            bench.ratio(
                    "… against BAS", rate(FEATURES, seconds), "BAS", rate(bas.get(), 18, bench), Goal.atLeast(1000));
        }
        if (bms.isPresent()) {
            bench.ratio(
                    "… against BMS", rate(FEATURES, seconds), "BMS", rate(bms.get(), 16, bench), Goal.atLeast(5000));
        }
        double usual =
                Growth.select(file, "--search exhaustive --threads 2", 3, bench).work();
        bench.times("… under the default prior", usual, "fixed g", seconds, Goal.atMost(2));
        double alone = Growth.select(file, FIXED_G + " --threads 1", 3, bench).work();
        bench.speedUp("… on two threads", seconds, "one thread", alone, Goal.atLeast(1.7));

        Path crime = PeerInput.write(Datasets.load("uscrime"), bench.scratch("uscrime.csv"));
        double whole = bench.occam().best(10, "select", "uscrime").seconds();
        String job = "`./occam select uscrime`, whole process";
        bas.map(peer -> peer.best(10, crime, CRIME_ROWS))
                .ifPresent(run -> bench.times(job, whole, "Rscript with BAS", run.seconds(), Goal.atMost(1.5)));
        bms.map(peer -> peer.best(3, crime, CRIME_ROWS))
                .ifPresent(run -> bench.times(job, whole, "Rscript with BMS", run.seconds(), Goal.atMost(1 / 3.0)));
        bench.remark(
                "BAS enumerates the first 18 columns and BMS the first 16, each on the one thread that it can use.");
    }

    private static Quantity rate(Command peer, int features, Bench bench) throws IOException {
        return rate(
                features,
                peer.best(3, Growth.firstColumns(features, bench), Growth.ROWS).work());
    }

    private static Quantity rate(int features, double seconds) {
        return new Quantity(Math.pow(2, features) / seconds, "models/s");
    }
}
