package occam.benchmarks;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.function.IntToDoubleFunction;
import java.util.function.ToDoubleFunction;
import occam.benchmarks.harness.Bench;
import occam.benchmarks.harness.Command;
import occam.benchmarks.harness.Goal;
import occam.benchmarks.harness.PeerInput;
import occam.benchmarks.harness.Quantity;
import occam.benchmarks.harness.Run;
import occam.benchmarks.harness.Suite;
import occam.benchmarks.harness.Timed;
import occam.core.Words;
import occam.core.fit.noise.Groups;
import occam.core.linalg.Dense;
import occam.datasets.synthetic.Generator;
import occam.datasets.synthetic.Generator.Kind;
import occam.datasets.synthetic.Sample;
import occam.multilevel.PartitionBy;
import occam.multilevel.PartitionOptions;
import occam.pipeline.Occam;
import occam.pipeline.Partitioning;
import occam.pipeline.Problem;

/** How fast regimes and change points are found, against flexmix and strucchange, and as the rows grow; and how often noise passes for them. */
public final class PartitionSuite implements Suite {
    @Override
    public void run(Bench bench) throws IOException {
        regimes(bench);
        changePoints(bench);
        for (PartitionBy by : List.of(PartitionBy.ROWS, PartitionBy.ORDER)) {
            for (FalseBlocks noise : FalseBlocks.values()) {
                String name =
                        "False blocks by " + by + " in " + FalseBlocks.SEEDS + " tables, " + Words.spelling(noise);
                bench.figure(name, (double) noise.count(by), Goal.atMost(5));
            }
        }
    }

    private static void regimes(Bench bench) throws IOException {
        String name = "Three regimes at 10,000 × 10, K from 1 to 5";
        Sample sample = Generator.of(Kind.REGIMES, 10_000, 10).generate(1);
        Timed<Partitioning> ours = regimes(sample, 5);
        bench.figure(name + ": K", ours.result().blockCount(), Goal.exactly(3));
        Optional<Command> flexmix = bench.r("flexmix.R", "flexmix", "jsonlite");
        if (flexmix.isPresent()) {
            Path file = PeerInput.write(sample.data(), bench.scratch("regimes.csv"));
            Run theirs = flexmix.get().run(file);
            Run cold = bench.occam().best(3, "partition", file, "--target", "y", "--max-blocks", 5, "--json");
            bench.speedUp("… time", ours.seconds(), "stepFlexmix", theirs.work(), Goal.atLeast(10));
            bench.speedUp("… time in a new JVM", cold.work(), "stepFlexmix", theirs.work(), Goal.atLeast(10));
            int[] own = ours.result().assignment();
            JsonNode other = theirs.json().required("assignment");
            double index = adjustedRand(row -> own[row], sample);
            double theirIndex = adjustedRand(row -> other.get(row).asInt(), sample);
            bench.difference("… adjusted Rand index", index, "stepFlexmix", theirIndex, Goal.atLeast(-0.01));
        }
        double before = ours.seconds();
        for (int rows : new int[] {100_000, 1_000_000}) {
            Timed<Partitioning> larger =
                    regimes(Generator.of(Kind.REGIMES, rows, 10).generate(1), 2);
            String size = "… at " + Quantity.of(rows) + " rows, K = "
                    + larger.result().blockCount();
            bench.times(size, larger.seconds(), "a tenth of the rows", before, Goal.LINEAR);
            before = larger.seconds();
        }
    }

    private static Timed<Partitioning> regimes(Sample sample, int repeats) {
        return Timed.best(
                repeats, () -> Occam.partition(Problem.of(sample.data()), PartitionOptions.DEFAULTS.withMaxBlocks(5)));
    }

    private static void changePoints(Bench bench) throws IOException {
        Path small = breaks(2000, bench);
        Run ours = bench.occam()
                .best(3, "partition", small, "--target", "y", "--by", "order:time", "--search", "exhaustive", "--json");
        Optional<Command> peer = bench.r("strucchange.R", "strucchange", "jsonlite");
        if (peer.isPresent()) {
            Run theirs = peer.get().run(small);
            String name = "Exact change points at 2,000 × 3, in a new JVM";
            bench.speedUp(name, ours.work(), "strucchange", theirs.work(), Goal.atLeast(20));
            for (int k = 0; k < 2; k++) {
                double own = ours.number("breaks/" + k + "/rowsBefore");
                double other = theirs.number("rowsBefore/" + k);
                bench.difference("… rows before break " + (k + 1), own, "strucchange", other, Goal.NONE);
            }
        }
        Path large = breaks(100_000, bench);
        Run run = bench.occam("-Xmx1g").run("partition", large, "--target", "y", "--by", "order:time", "--json");
        bench.figure(
                "Change points at 100,000 × 3, whole process, 1 GB heap", Quantity.seconds(run.seconds()), Goal.NONE);
        bench.figure("… segments found, of three", run.number("blockCount"), Goal.exactly(3));
    }

    private static Path breaks(int rows, Bench bench) throws IOException {
        return PeerInput.write(Generator.of(Kind.BREAKS, rows, 3).generate(1).data(), bench.scratch("breaks.csv"));
    }

    /** Hubert and Arabie's index: the pairs of rows that two partitions both join, corrected for chance. */
    private static double adjustedRand(IntToDoubleFunction block, Sample sample) {
        List<Integer> regimes = sample.truth().regimes();
        int rows = regimes.size();
        ToDoubleFunction<IntToDoubleFunction> pairs = group -> new Groups(Dense.tabulate(rows, group)).tiedPairs();
        double found = pairs.applyAsDouble(block);
        double truth = pairs.applyAsDouble(regimes::get);
        double both = pairs.applyAsDouble(row -> block.applyAsDouble(row) * rows + regimes.get(row));
        double chance = found * truth / pairs.applyAsDouble(row -> 0);
        return (both - chance) / ((found + truth) / 2 - chance);
    }
}
