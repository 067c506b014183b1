package occam.benchmarks.harness;

import com.fasterxml.jackson.databind.JsonNode;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;

/**
 * A table that {@code peers/tables.R} has split into training and test rows.
 *
 * @param kind its family if it is real; {@code shape} or {@code categories} if it is synthetic
 * @param rows how many train
 * @param columns how many there are besides the target
 */
public record SplitTable(Path folder, String name, String target, String kind, int rows, int columns) {
    /** Writes so many splits of the tables of these kinds, or reports a skip and returns none. */
    public static List<SplitTable> write(Bench bench, int splits, String... kinds) {
        Path folder = bench.scratch("tables");
        List<SplitTable> tables = new ArrayList<>();
        bench.r("tables.R", "modeldata", "jsonlite").ifPresent(script -> {
            for (JsonNode table :
                    script.run(folder, splits, String.join(",", kinds)).json().required("tables")) {
                tables.add(new SplitTable(
                        folder,
                        table.required("name").asText(),
                        table.required("target").asText(),
                        table.required("kind").asText(),
                        table.required("rows").asInt(),
                        table.required("columns").asInt()));
            }
        });
        return tables;
    }

    /** Returns the training rows of a split, counting from 1. */
    public Path train(int split) {
        return folder.resolve(name + "-train-" + split + ".csv");
    }

    /** Returns its test rows. */
    public Path test(int split) {
        return folder.resolve(name + "-test-" + split + ".csv");
    }

    @Override
    public String toString() {
        return String.format(Locale.ROOT, "`%s`, %,d × %,d", name, rows, columns);
    }
}
