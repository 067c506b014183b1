package occam.benchmarks;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.IntStream;
import occam.benchmarks.harness.Bench;
import occam.benchmarks.harness.Command;
import occam.benchmarks.harness.Goal;
import occam.benchmarks.harness.Quantity;
import occam.benchmarks.harness.Run;
import occam.benchmarks.harness.SplitTable;
import occam.benchmarks.harness.Suite;
import occam.core.Execution;
import occam.core.family.ClassForecast;
import occam.core.probability.Distribution;
import occam.core.table.Column;
import occam.core.table.Table;
import occam.datasets.Tables;
import occam.pipeline.Occam;

/** {@code select} with no options on real tables of classes: its time and log loss beside glmnet's. */
public final class ClassesSuite implements Suite {
    private static final int SPLITS = 5;

    @Override
    public void run(Bench bench) {
        Optional<Command> glmnet = bench.r("glmnet.R", "glmnet", "jsonlite");
        if (glmnet.isEmpty()) {
            return;
        }
        List<Double> logRatios = new ArrayList<>();
        for (SplitTable table : SplitTable.write(bench, SPLITS, "binomial", "multinomial")) {
            List<Run> peer = IntStream.rangeClosed(1, SPLITS)
                    .mapToObj(split ->
                            glmnet.get().run(table.train(split), table.target(), table.kind(), table.test(split)))
                    .toList();
            Run select = bench.occam()
                    .run(
                            "select",
                            table.train(1),
                            "--target",
                            table.target(),
                            "--json",
                            "--save",
                            bench.scratch("model.json"));
            bench.times(
                    String.format(Locale.ROOT, "%s with `--save`, error %.3f", table, select.number("search/error")),
                    select.seconds(),
                    "glmnet",
                    peer.get(0).number("processSeconds"),
                    Goal.atMost(3));
            double ours = IntStream.rangeClosed(1, SPLITS)
                    .mapToDouble(split -> logLoss(table, split))
                    .average()
                    .orElseThrow();
            double theirs = Math.min(mean(peer, "lasso"), mean(peer, "ridge"));
            bench.ratio(
                    "… log loss",
                    Quantity.of(ours),
                    "the better of lasso and ridge",
                    Quantity.of(theirs),
                    Goal.atMost(1.1));
            logRatios.add(Math.log(ours / theirs));
        }
        logRatios.stream()
                .mapToDouble(log -> log)
                .average()
                .ifPresent(log -> bench.figure(
                        "Geometric mean of the log loss's ratios", Quantity.of(Math.exp(log)), Goal.atMost(1.02)));
    }

    private static double mean(List<Run> runs, String key) {
        return runs.stream().mapToDouble(run -> run.number(key)).average().orElseThrow();
    }

    private static double logLoss(SplitTable table, int split) {
        Table test = Tables.read(table.test(split));
        List<String> seen = new ArrayList<>();
        test.scan(
                List.of(new Column(table.target(), Column.Type.LABEL)),
                Execution.SERIAL,
                cells -> Arrays.stream(cells.text(0)).map(String::valueOf).toList(),
                seen::addAll);
        List<Optional<Distribution>> forecasts = Occam.select(Tables.read(table.train(split)), table.target())
                .model()
                .predict(test);
        return IntStream.range(0, seen.size())
                .mapToDouble(i -> -Math.log(((ClassForecast) forecasts.get(i).orElseThrow()).probability(seen.get(i))))
                .average()
                .orElseThrow();
    }
}
