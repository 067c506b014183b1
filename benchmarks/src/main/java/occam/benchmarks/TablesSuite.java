package occam.benchmarks;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.Stream;
import occam.benchmarks.harness.Bench;
import occam.benchmarks.harness.Command;
import occam.benchmarks.harness.Goal;
import occam.benchmarks.harness.Quantity;
import occam.benchmarks.harness.Run;
import occam.benchmarks.harness.SplitTable;
import occam.benchmarks.harness.Suite;
import occam.benchmarks.harness.Timed;
import occam.datasets.Tables;
import occam.pipeline.Occam;

/** {@code select} with no options on real and awkward tables, beside glmnet's cross-validated lasso. */
public final class TablesSuite implements Suite {
    @Override
    public void run(Bench bench) {
        Optional<Command> glmnet = bench.r("glmnet.R", "glmnet", "jsonlite");
        List<double[]> ratios = new ArrayList<>();
        for (SplitTable table : SplitTable.write(bench, 1, "gaussian", "shape", "categories")) {
            Run select = run(bench, table, "select", "--json");
            if (table.kind().equals("categories")) {
                bench.times(
                        table.toString(),
                        select.seconds(),
                        "`fit`",
                        run(bench, table, "fit").seconds(),
                        Goal.atMost(3));
            } else if (glmnet.isPresent()) {
                Run peer = glmnet.get().best(2, table.train(1), table.target(), "gaussian");
                double process = peer.number("processSeconds");
                double saving = run(bench, table, "select", "--save", bench.scratch("model.json"))
                        .seconds();
                double warm = Timed.best(3, () -> Occam.select(Tables.read(table.train(1)), table.target()))
                        .seconds();
                bench.times(
                        String.format(Locale.ROOT, "%s, error %.3f", table, select.number("search/error")),
                        select.seconds(),
                        "glmnet",
                        process,
                        Goal.atMost(2));
                bench.times("… with `--save`", saving, "glmnet", process, Goal.atMost(2));
                ratios.add(
                        new double[] {select.seconds() / process, saving / process, warm / peer.number("fitSeconds")});
            }
        }
        List<String> names = List.of(
                "Geometric mean of the ratios",
                "… with `--save`",
                "… in a warm JVM, reading included, against glmnet's fit alone");
        for (int i = 0; i < names.size() && !ratios.isEmpty(); i++) {
            int which = i;
            bench.figure(
                    names.get(i),
                    Quantity.of(Math.exp(ratios.stream()
                            .mapToDouble(row -> Math.log(row[which]))
                            .average()
                            .orElseThrow())),
                    Goal.atMost(1));
        }
    }

    private static Run run(Bench bench, SplitTable table, String command, Object... more) {
        return bench.occam()
                .best(
                        2,
                        Stream.concat(Stream.of(command, table.train(1), "--target", table.target()), Stream.of(more))
                                .toArray());
    }
}
