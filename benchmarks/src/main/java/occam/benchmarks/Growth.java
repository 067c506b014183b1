package occam.benchmarks;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import occam.benchmarks.harness.Bench;
import occam.benchmarks.harness.PeerInput;
import occam.benchmarks.harness.Run;
import occam.core.Execution;
import occam.core.table.Column;
import occam.core.table.MemoryTable;
import occam.core.table.Table;
import occam.datasets.Datasets;

/** The fls table of economic growth, on which searches are timed. */
final class Growth {
    static final int ROWS = 72;
    static final int FEATURES = 41;

    private Growth() {}

    /** Writes the target and the first features, and returns the file. */
    static Path firstColumns(int features, Bench bench) throws IOException {
        Table table = Datasets.load("fls");
        Stream<Column> first = table.columns().stream()
                .filter(column -> !column.name().equals("y"))
                .limit(features);
        List<Column> columns =
                Stream.concat(first, Stream.of(table.column("y"))).toList();
        return PeerInput.write(
                MemoryTable.copyOf(table, columns, Execution.SERIAL), bench.scratch("fls-" + features + ".csv"));
    }

    /** Runs {@code select} on such a file in a new JVM with a 256 MB heap, and returns the quickest run. */
    static Run select(Path file, String options, int repeats, Bench bench) {
        return bench.occam("-Xmx256m")
                .with("select", file, "--target", "y", "--json")
                .best(repeats, (Object[]) options.split(" ", -1));
    }

    /** Returns the largest difference between two results' inclusion probabilities. */
    static double largestGap(JsonNode result, JsonNode reference) {
        JsonNode own = result.required("inclusion");
        return reference
                .required("inclusion")
                .propertyStream()
                .mapToDouble(feature -> Math.abs(feature.getValue().asDouble()
                        - own.required(feature.getKey()).asDouble()))
                .max()
                .orElseThrow();
    }
}
