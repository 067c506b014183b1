package occam.benchmarks;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import occam.benchmarks.harness.Bench;
import occam.benchmarks.harness.Command;
import occam.benchmarks.harness.Goal;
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
        List<Double> plain = new ArrayList<>();
        List<Double> saved = new ArrayList<>();
        List<Double> warm = new ArrayList<>();
        for (SplitTable table : SplitTable.write(bench, 1, "gaussian", "shape", "categories")) {
            Command command = table.command(bench, "select");
            Run select = command.best(2, "--json");
            if (table.kind().equals("categories")) {
                double fit = table.command(bench, "fit").best(2).seconds();
                bench.times(table.toString(), select.seconds(), "`fit`", fit, Goal.atMost(3));
            } else if (glmnet.isPresent()) {
                Run peer = glmnet.get().best(2, table.train(1), table.target(), "gaussian");
                double process = peer.number("processSeconds");
                double saving =
                        command.best(2, "--save", bench.scratch("model.json")).seconds();
                double inJvm = Timed.seconds(3, () -> Occam.select(Tables.read(table.train(1)), table.target()));
                String name = String.format(Locale.ROOT, "%s, error %.3f", table, select.number("search/error"));
                bench.times(name, select.seconds(), "glmnet", process, Goal.atMost(2));
                bench.times("… with `--save`", saving, "glmnet", process, Goal.atMost(2));
                plain.add(select.seconds() / process);
                saved.add(saving / process);
                warm.add(inJvm / peer.number("fitSeconds"));
            }
        }
        bench.geometricMean("Geometric mean of the ratios", plain, Goal.atMost(1));
        bench.geometricMean("… with `--save`", saved, Goal.atMost(1));
        bench.geometricMean("… in a warm JVM, reading included, against glmnet's fit alone", warm, Goal.atMost(1));
    }
}
