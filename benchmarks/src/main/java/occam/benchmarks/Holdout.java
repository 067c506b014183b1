package occam.benchmarks;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.IntToDoubleFunction;
import java.util.stream.IntStream;
import occam.benchmarks.harness.Command;
import occam.benchmarks.harness.Run;
import occam.benchmarks.harness.SplitTable;
import occam.core.Execution;
import occam.core.family.ClassForecast;
import occam.core.probability.Distribution;
import occam.core.table.MemoryTable;
import occam.core.table.Table;
import occam.datasets.Tables;
import occam.pipeline.model.Model;

/**
 * The default forecast's scores on a table's test rows beside glmnet's, as means over its splits.
 *
 * @param loss the log loss of classes, and otherwise the RMSE
 * @param coverage the share of the rows inside their 95% interval, or 0 for classes
 */
record Holdout(List<Model> models, List<Run> glmnet, double loss, double coverage) {
    static Holdout of(SplitTable table, int splits, Command glmnet) {
        boolean classes = table.kind().endsWith("nomial");
        List<Model> models = new ArrayList<>();
        List<Run> peer = new ArrayList<>();
        double loss = 0;
        double coverage = 0;
        for (int split = 1; split <= splits; split++) {
            peer.add(glmnet.run(
                    table.train(split), table.target(), classes ? table.kind() : "gaussian", table.test(split)));
            models.add(table.model(split));
            Table test = Tables.read(table.test(split));
            List<Distribution> forecasts = models.get(split - 1).predict(test).stream()
                    .map(Optional::orElseThrow)
                    .toList();
            if (classes) {
                List<String> seen = test.labels(table.target(), Execution.SERIAL).stream()
                        .map(String::valueOf)
                        .toList();
                loss -= mean(seen.size(), i -> Math.log(((ClassForecast) forecasts.get(i)).probability(seen.get(i))));
            } else {
                double[] y = MemoryTable.copyOf(test).numbers(table.target());
                loss += Math.sqrt(mean(
                        y.length, i -> Math.pow(y[i] - forecasts.get(i).mean(), 2)));
                coverage += mean(y.length, i -> forecasts.get(i).interval(0.95).contains(y[i]) ? 1 : 0);
            }
        }
        return new Holdout(models, peer, loss / splits, coverage / splits);
    }

    /** Returns the loss of glmnet's "lasso" or "ridge". */
    double lossOf(String penalty) {
        return mean(glmnet.size(), i -> glmnet.get(i).number(penalty));
    }

    /** Returns the better of those two. */
    String rival() {
        return lossOf("lasso") < lossOf("ridge") ? "lasso" : "ridge";
    }

    private static double mean(int count, IntToDoubleFunction value) {
        return IntStream.range(0, count).mapToDouble(value).average().orElseThrow();
    }
}
