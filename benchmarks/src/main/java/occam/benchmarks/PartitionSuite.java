package occam.benchmarks;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import occam.benchmarks.harness.Bench;
import occam.benchmarks.harness.Command;
import occam.benchmarks.harness.Goal;
import occam.benchmarks.harness.PeerInput;
import occam.benchmarks.harness.Quantity;
import occam.benchmarks.harness.Run;
import occam.benchmarks.harness.Suite;
import occam.benchmarks.harness.Timed;
import occam.core.Words;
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
                bench.figure(
                        "False blocks by " + by + " in " + FalseBlocks.SEEDS + " tables, " + Words.spelling(noise),
                        Quantity.of((double) noise.count(by)),
                        Goal.atMost(5));
            }
        }
    }

    private static void regimes(Bench bench) throws IOException {
        String name = "Three regimes at 10,000 × 10, K from 1 to 5";
        Sample sample = Generator.of(Kind.REGIMES, 10_000, 10).generate(1);
        Timed<Partitioning> ours = regimes(sample, 5);
        bench.figure(name + ": K", Quantity.of(ours.result().blockCount()), Goal.exactly(3));
        Optional<Command> flexmix = bench.r("flexmix.R", "flexmix", "jsonlite");
        if (flexmix.isPresent()) {
            Path file = PeerInput.write(sample.data(), bench.scratch("regimes.csv"));
            Run theirs = flexmix.get().run(file);
            Run cold = bench.occam().best(3, "partition", file, "--target", "y", "--max-blocks", 5, "--json");
            bench.speedUp("… time", ours.seconds(), "stepFlexmix", theirs.number("seconds"), Goal.atLeast(10));
            bench.speedUp(
                    "… time in a new JVM",
                    cold.number("seconds/compute"),
                    "stepFlexmix",
                    theirs.number("seconds"),
                    Goal.atLeast(10));
            int[] assignment = theirs.json()
                    .required("assignment")
                    .valueStream()
                    .mapToInt(JsonNode::asInt)
                    .toArray();
            bench.difference(
                    "… adjusted Rand index",
                    adjustedRand(ours.result().assignment(), sample),
                    "stepFlexmix",
                    adjustedRand(assignment, sample),
                    Goal.atLeast(-0.01));
        }
        double before = ours.seconds();
        for (int rows : new int[] {100_000, 1_000_000}) {
            Timed<Partitioning> larger =
                    regimes(Generator.of(Kind.REGIMES, rows, 10).generate(1), 2);
            bench.times(
                    "… at " + Quantity.of(rows) + " rows, K = "
                            + larger.result().blockCount(),
                    larger.seconds(),
                    "a tenth of the rows",
                    before,
                    Goal.LINEAR);
            before = larger.seconds();
        }
    }

    private static Timed<Partitioning> regimes(Sample sample, int repeats) {
        return Timed.best(
                repeats, () -> Occam.partition(Problem.of(sample.data()), PartitionOptions.DEFAULTS.withMaxBlocks(5)));
    }

    private static void changePoints(Bench bench) throws IOException {
        Path small =
                PeerInput.write(Generator.of(Kind.BREAKS, 2000, 3).generate(1).data(), bench.scratch("breaks.csv"));
        Run ours = bench.occam()
                .best(3, "partition", small, "--target", "y", "--by", "order:time", "--search", "exhaustive", "--json");
        bench.r("strucchange.R", "strucchange", "jsonlite")
                .map(peer -> peer.run(small))
                .ifPresent(theirs -> {
                    bench.speedUp(
                            "Exact change points at 2,000 × 3, in a new JVM",
                            ours.number("seconds/compute"),
                            "strucchange",
                            theirs.number("seconds"),
                            Goal.atLeast(20));
                    for (int k = 0; k < 2; k++) {
                        bench.difference(
                                "… rows before break " + (k + 1),
                                Quantity.of(ours.number("breaks/" + k + "/rowsBefore")),
                                "strucchange",
                                Quantity.of(theirs.number("rowsBefore/" + k)),
                                Goal.NONE);
                    }
                });
        Path large = PeerInput.write(
                Generator.of(Kind.BREAKS, 100_000, 3).generate(1).data(), bench.scratch("long.csv"));
        Run run = bench.occam("-Xmx1g").run("partition", large, "--target", "y", "--by", "order:time", "--json");
        bench.figure(
                "Change points at 100,000 × 3, whole process, 1 GB heap", Quantity.seconds(run.seconds()), Goal.NONE);
        bench.figure("… segments found, of three", Quantity.of(run.number("blockCount")), Goal.exactly(3));
    }

    /** Hubert and Arabie's index: the pairs of rows that two partitions both join, corrected for chance. */
    private static Quantity adjustedRand(int[] blocks, Sample sample) {
        List<Integer> regimes = sample.truth().regimes();
        double ours = pairsWithin(blocks.length, row -> blocks[row]);
        double truth = pairsWithin(blocks.length, regimes::get);
        double both = pairsWithin(blocks.length, row -> List.of(blocks[row], regimes.get(row)));
        double chance = ours * truth / pairsWithin(blocks.length, row -> 0);
        return Quantity.of((both - chance) / ((ours + truth) / 2 - chance));
    }

    private static double pairsWithin(int rows, Function<Integer, Object> block) {
        return IntStream.range(0, rows)
                .boxed()
                .collect(Collectors.groupingBy(block, Collectors.counting()))
                .values()
                .stream()
                .mapToDouble(size -> size * (size - 1) / 2.0)
                .sum();
    }
}
