package occam.pipeline;

import java.util.Arrays;
import java.util.List;
import occam.core.Decision;
import occam.core.data.Dataset;
import occam.core.stats.ColumnProducts;
import occam.multilevel.BlockFit;
import occam.multilevel.MultilevelFit;
import occam.multilevel.PartitionOptions;
import occam.multilevel.fit.Multilevel;
import occam.pipeline.model.Model;
import occam.selection.NearRows;

/**
 * Which rows follow which regression. The common questions are answered here, and all the others by {@link #fit}.
 *
 * @param fit the whole result: ranked partitions, scores, memberships and breaks
 * @param options those that were asked for
 * @param data the rows that were used, encoded and numbered as in the fit. Each knows its place in the table
 * @param decisions what was chosen about the rows, and why
 * @param summary what was read, the warnings and the times
 * @param model the average of the ranked partitions; {@link Model#best} keeps the best one alone
 */
public record Partitioning(
        MultilevelFit fit,
        PartitionOptions options,
        Dataset data,
        List<Decision> decisions,
        Summary summary,
        Model model)
        implements Analysis {
    static Partitioning of(Problem problem, PartitionOptions given) {
        PartitionOptions options = given.naming(problem.table().names());
        options.requireConsistent();
        List<String> joined = options.joined() ? List.of(options.by().column()) : List.of();
        Job job = Job.start(problem, options.roles(), joined, options.intercept());
        NearRows near = NearRows.of(
                job.load(problem.execution()), options.intercept(), options.outliers(), problem.execution());
        List<Decision> decisions = near.decisions();
        Dataset data = Multilevel.keyed(near.rows(), options.by());
        MultilevelFit fit = Multilevel.fit(data, options, problem.execution());
        List<String> reasons = decisions.stream().map(Decision::reason).toList();
        Intake intake = job.intake();
        Summary summary = intake.summary(data.size(), decisions, List.of(reasons, asNumber(data), fit.warnings()));
        Model model = intake.model("partition", options.provenance(), fit.averagedPredictor())
                .withAverage(new Model.Average(fit.bestPredictor(), fit.ranked().size(), fit.rankedProbability()))
                .withRelations(ColumnProducts.of(data), fit.averagedPredictor().usedColumns());
        return new Partitioning(fit, options, data, decisions, summary, model);
    }

    /** Returns K, the number of blocks in the best partition. */
    public int blockCount() {
        return fit.blockCount();
    }

    /** Returns each block's regression. */
    public List<BlockFit> blocks() {
        return fit.blocks();
    }

    /** Returns the place in {@link #blocks} of each row of {@link #data}, in a new array. */
    public int[] assignment() {
        return fit.best().assignment();
    }

    /** Returns the far rows that were set aside, as data rows counted from 1. */
    public List<Long> setAside() {
        return Decision.SetAside.among(decisions);
    }

    /** Counts are whole numbers of which many are 0 or 1. */
    private static List<String> asNumber(Dataset data) {
        double[] y = data.target();
        boolean whole = Arrays.stream(y).allMatch(value -> value == Math.rint(value));
        boolean counts = whole
                && Arrays.stream(y).allMatch(value -> value >= 0)
                && 10 * Arrays.stream(y).filter(value -> value <= 1).count() >= y.length;
        long values = Arrays.stream(y).distinct().limit(6).count();
        boolean classes = values > 1 && (values == 2 || (whole && values <= 5)) && y.length >= 5 * values;
        if (!classes && !(counts && values > 1)) {
            return List.of();
        }
        return List.of("The target \"" + data.layout().target() + "\" looks like " + (classes ? "classes" : "counts")
                + ", but partition treats it as a number with normal noise, so blocks may only mirror its values.");
    }
}
