package occam.pipeline;

import java.util.List;
import java.util.function.Function;
import occam.core.Execution;
import occam.core.stats.CrossProducts;
import occam.core.stats.Statistics;
import occam.pipeline.model.Model;
import occam.pipeline.model.Provenance;
import occam.selection.ModelAverage;
import occam.selection.SelectOptions;
import occam.selection.ShardRunner;
import occam.selection.Subsets;

/** Runs a selection: reads the rows, searches, and wraps up the result. */
final class Selecting {
    private static final String COMMAND = "select";

    private Selecting() {}

    static Selection run(Problem problem, SelectOptions options) {
        Execution execution = problem.execution();
        Job job = Job.start(problem, List.of(), options.intercept());
        CrossProducts products = CrossProducts.of(job, execution);
        Function<SelectOptions, ModelAverage> search = changed -> Subsets.search(products, changed, execution);
        ModelAverage average = search.apply(options);
        Model best = job.model(
                COMMAND, options.describe(), average.posterior(average.best().features()));
        return new Selection(average, job.summary(average.warnings()), best, search);
    }

    static Selection run(Statistics statistics, SelectOptions options, Execution execution, ShardRunner runner) {
        long started = System.nanoTime();
        Function<SelectOptions, ModelAverage> search =
                changed -> Subsets.search(statistics, changed, execution, runner);
        ModelAverage average = search.apply(options);
        Model best = Model.of(
                statistics.layout(),
                average.posterior(average.best().features()),
                Provenance.of(COMMAND, options.describe(), statistics.rows(), ""));
        Summary summary = Summary.of(statistics.rows(), average.warnings(), (System.nanoTime() - started) / 1e9);
        return new Selection(average, summary, best, search);
    }
}
