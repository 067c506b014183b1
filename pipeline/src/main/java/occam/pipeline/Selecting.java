package occam.pipeline;

import java.util.List;
import java.util.stream.Stream;
import occam.core.Execution;
import occam.core.encoding.Names;
import occam.core.stats.CrossProducts;
import occam.pipeline.model.Model;
import occam.pipeline.model.Provenance;
import occam.selection.NoiseSearch;
import occam.selection.SelectOptions;
import occam.selection.ShardRunner;

/** Runs a selection: reads the rows, searches, and wraps up the result. */
final class Selecting {
    private static final String COMMAND = "select";

    private Selecting() {}

    static Selection run(Problem problem, SelectOptions options) {
        Job job = NoiseJobs.start(problem, List.of(options.noise()), forced(options), options.intercept());
        NoiseSearch search = NoiseSearch.run(job, options, problem.execution());
        Model best = job.model(COMMAND, options.provenance(), search.bestPredictor());
        return new Selection(search, NoiseJobs.summary(job, search.average().rows(), search.warnings()), best);
    }

    static Selection run(CrossProducts statistics, SelectOptions options, Execution execution, ShardRunner runner) {
        long started = System.nanoTime();
        NoiseSearch search = NoiseSearch.run(statistics, options, execution, runner);
        Model best = Model.of(
                statistics.layout(),
                search.bestPredictor(),
                Provenance.of(COMMAND, options.provenance(), statistics.rows(), ""));
        Summary summary = Summary.of(statistics.rows(), search.warnings(), (System.nanoTime() - started) / 1e9);
        return new Selection(search, summary, best);
    }

    /** Returns the forced features, with the groups that they bring. */
    static List<String> forced(SelectOptions options) {
        Names always = new Names("feature", options.always());
        return Stream.concat(Stream.of(options.always()), options.groups().stream())
                .filter(group ->
                        group.stream().anyMatch(name -> always.find(name).isPresent()))
                .flatMap(List::stream)
                .toList();
    }
}
