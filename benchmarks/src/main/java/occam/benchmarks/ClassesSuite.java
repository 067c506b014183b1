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

/** {@code select} with no options on real tables of classes: its time and log loss beside glmnet's. */
public final class ClassesSuite implements Suite {
    private static final int SPLITS = 5;

    @Override
    public void run(Bench bench) {
        Optional<Command> glmnet = bench.r("glmnet.R", "glmnet", "jsonlite");
        if (glmnet.isEmpty()) {
            return;
        }
        List<Double> ratios = new ArrayList<>();
        for (SplitTable table : SplitTable.write(bench, SPLITS, "binomial", "multinomial")) {
            Run select = table.command(bench, "select").run("--json", "--save", bench.scratch("model.json"));
            Holdout scores = Holdout.of(table, SPLITS, glmnet.get());
            String name =
                    String.format(Locale.ROOT, "%s with `--save`, error %.3f", table, select.number("search/error"));
            bench.times(
                    name, select.seconds(), "glmnet", scores.glmnet().get(0).number("processSeconds"), Goal.atMost(3));
            double theirs = scores.lossOf(scores.rival());
            bench.ratio("… log loss", scores.loss(), "the better of lasso and ridge", theirs, Goal.atMost(1.1));
            ratios.add(scores.loss() / theirs);
        }
        bench.geometricMean("Geometric mean of the log loss's ratios", ratios, Goal.atMost(1.02));
    }
}
