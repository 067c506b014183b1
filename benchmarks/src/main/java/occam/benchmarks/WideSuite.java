package occam.benchmarks;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.IntStream;
import occam.benchmarks.harness.Bench;
import occam.benchmarks.harness.Goal;
import occam.benchmarks.harness.PeerInput;
import occam.benchmarks.harness.Quantity;
import occam.benchmarks.harness.Run;
import occam.benchmarks.harness.Suite;
import occam.datasets.synthetic.Generator;
import occam.datasets.synthetic.Generator.Kind;
import occam.datasets.synthetic.Sample;
import occam.pipeline.Occam;
import occam.pipeline.Problem;
import occam.selection.SelectOptions;

/** What the defaults find among more features than rows, and what that costs. */
public final class WideSuite implements Suite {
    private static final int SEEDS = 20;

    @Override
    public void run(Bench bench) throws IOException {
        recovery(bench);
        noise(100, 12, bench);
        noise(20, 17, bench);
        noise(20, 500, bench);
        noise(100, 2000, bench);
        Run small = file(5_000, bench);
        Run large = file(50_000, bench);
        bench.times(
                "`select` on a 1,000 × 50,000 file, whole process, 2 GB heap",
                large.seconds(),
                "5,000 features",
                small.seconds(),
                Goal.LINEAR);
        bench.remark("Precision, recall and the features kept from noise are means over " + SEEDS + " seeds.");
    }

    private static void recovery(Bench bench) {
        double precision = 0;
        double recall = 0;
        for (int seed = 0; seed < SEEDS; seed++) {
            Sample sample = Generator.of(Kind.SPARSE, 200, 2000).generate(seed);
            List<String> found = selected(sample);
            double hits = hits(found, sample);
            precision += hits / Math.max(1, found.size()) / SEEDS;
            recall += hits / sample.truth().features().size() / SEEDS;
        }
        bench.figure("Ten true features at 200 × 2,000: precision", precision, Goal.atLeast(0.9));
        bench.figure("… recall", recall, Goal.atLeast(0.9));
    }

    private static void noise(int rows, int features, Bench bench) {
        double kept = IntStream.range(0, SEEDS)
                .map(seed -> selected(Generator.of(Kind.NOISE, rows, features).generate(seed))
                        .size())
                .average()
                .orElseThrow();
        bench.figure(
                "Features kept from pure noise at " + rows + " × " + Quantity.of(features), kept, Goal.atMost(0.2));
    }

    private static Run file(int features, Bench bench) throws IOException {
        Sample sample = Generator.of(Kind.SPARSE, 1000, features).generate(1);
        Path file = PeerInput.write(sample.data(), bench.scratch("wide.csv"));
        Run run = bench.occam("-Xmx2g").run("select", file, "--target", "y", "--json");
        List<String> found = run.json()
                .required("selected")
                .valueStream()
                .map(JsonNode::asText)
                .toList();
        double wrong = found.size() + sample.truth().features().size() - 2 * hits(found, sample);
        bench.figure("False or missed features at 1,000 × " + Quantity.of(features), wrong, Goal.atMost(1));
        return run;
    }

    private static List<String> selected(Sample sample) {
        return Occam.select(Problem.of(sample.data()), SelectOptions.DEFAULTS).selected();
    }

    private static double hits(List<String> found, Sample sample) {
        return (double)
                found.stream().filter(sample.truth().features()::contains).count();
    }
}
