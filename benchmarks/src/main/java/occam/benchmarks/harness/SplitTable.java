package occam.benchmarks.harness;

import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import occam.datasets.Tables;
import occam.pipeline.Occam;
import occam.pipeline.model.Model;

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
        return bench.r("tables.R", "modeldata", "jsonlite").stream()
                .flatMap(script -> script.run(folder, splits, String.join(",", kinds))
                        .json()
                        .required("tables")
                        .valueStream())
                .map(table -> new SplitTable(
                        folder,
                        table.required("name").asText(),
                        table.required("target").asText(),
                        table.required("kind").asText(),
                        table.required("rows").asInt(),
                        table.required("columns").asInt()))
                .toList();
    }

    /** Returns the training rows of a split, counting from 1. */
    public Path train(int split) {
        return folder.resolve(name + "-train-" + split + ".csv");
    }

    /** Returns its test rows. */
    public Path test(int split) {
        return folder.resolve(name + "-test-" + split + ".csv");
    }

    /** Returns the default selection's model of a split's training rows. */
    public Model model(int split) {
        return Occam.select(Tables.read(train(split)), target).model();
    }

    /** Returns the launcher's command for the first split's training rows. */
    public Command command(Bench bench, String name) {
        return bench.occam().with(name, train(1), "--target", target);
    }

    @Override
    public String toString() {
        return String.format(Locale.ROOT, "`%s`, %,d × %,d", name, rows, columns);
    }
}
