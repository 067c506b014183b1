package occam.benchmarks;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;
import occam.benchmarks.harness.Bench;
import occam.benchmarks.harness.PeerInput;
import occam.benchmarks.harness.Quantity;
import occam.benchmarks.harness.Run;
import occam.core.table.Table;
import occam.datasets.Datasets;
import occam.pipeline.Job;
import occam.pipeline.Problem;

/** The fls table of economic growth, on which searches are timed. */
final class Growth {
    static final int ROWS = 72;
    static final int FEATURES = 41;

    private Growth() {}

    /** Writes the target and the first features, and returns the file. */
    static Path firstColumns(int features, Bench bench) throws IOException {
        Table table = Datasets.load("fls");
        String[] names = table.names().stream()
                .filter(name -> !name.equals("y"))
                .limit(features)
                .toArray(String[]::new);
        Job design = Job.start(Problem.of(table, "y").withFeatures(names), List.of(), true);
        return PeerInput.write(design, bench.scratch("fls-" + features + ".csv"));
    }

    /** Runs {@code select} on such a file in a new JVM with a 256 MB heap, and returns the quickest run. */
    static Run select(Path file, String options, int repeats, Bench bench) {
        Object[] arguments = Stream.concat(
                        Stream.of("select", file, "--target", "y", "--json"), Arrays.stream(options.split(" ", -1)))
                .toArray();
        return bench.occam("-Xmx256m").best(repeats, arguments);
    }

    /** Returns the time that {@code select} took after reading, the JIT's warming up included. */
    static double seconds(Run select) {
        return select.number("seconds/compute");
    }

    /** Returns the largest difference between two results' inclusion probabilities. */
    static Quantity largestGap(JsonNode result, JsonNode reference) {
        return Quantity.of(reference.required("inclusion").properties().stream()
                .mapToDouble(feature -> Math.abs(feature.getValue().asDouble()
                        - result.required("inclusion")
                                .required(feature.getKey())
                                .asDouble()))
                .max()
                .orElseThrow());
    }
}
