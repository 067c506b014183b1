package occam.pipeline;

import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import occam.core.Decision;
import occam.core.data.Dataset;
import occam.core.stats.ColumnProducts;
import occam.multilevel.BlockFit;
import occam.multilevel.MultilevelFit;
import occam.multilevel.PartitionOptions;
import occam.multilevel.fit.Multilevel;
import occam.pipeline.model.Model;
import occam.selection.NearRows;

/** Which rows follow which regression. The common questions are answered here, and all the others by {@link #fit}. */
public final class Partitioning implements Analysis {
    private final MultilevelFit fit;
    private final PartitionOptions options;
    private final Dataset data;
    private final List<Decision> decisions;
    private final Summary summary;
    private final Model model;

    private Partitioning(MultilevelFit fit, PartitionOptions options, Dataset data, NearRows near, Job job) {
        this.decisions = near.decisions();
        this.fit = fit;
        this.options = options;
        this.data = data;
        this.summary = job.summary(
                data.size(),
                Decision.SetAside.among(decisions).size(),
                Stream.of(decisions.stream().map(Decision::reason), asNumber(data).stream(), fit.warnings().stream())
                        .flatMap(each -> each)
                        .toList());
        this.model = job.model("partition", options.provenance(), fit.averagedPredictor())
                .withAverage(new Model.Average(fit.bestPredictor(), fit.ranked().size(), fit.rankedProbability()))
                .withRelations(ColumnProducts.of(data), fit.averagedPredictor().usedColumns());
    }

    static Partitioning of(Problem problem, PartitionOptions given) {
        PartitionOptions options = given.naming(problem.table().names());
        options.requireConsistent();
        Job job = Job.start(
                problem,
                options.roles(),
                options.joined() ? List.of(options.by().column()) : List.of(),
                options.intercept());
        NearRows near = NearRows.of(
                job.load(problem.execution()), options.intercept(), options.outliers(), problem.execution());
        Dataset data = Multilevel.keyed(near.rows(), options.by());
        return new Partitioning(Multilevel.fit(data, options, problem.execution()), options, data, near, job);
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

    /** Returns the whole result: ranked partitions, scores, memberships and breaks. */
    public MultilevelFit fit() {
        return fit;
    }

    /** Returns the far rows that were set aside, as data rows counted from 1. */
    public List<Long> setAside() {
        return Decision.SetAside.among(decisions);
    }

    @Override
    public List<Decision> decisions() {
        return decisions;
    }

    /** Returns the options that were asked for. */
    public PartitionOptions options() {
        return options;
    }

    /** Returns the rows that were used, encoded and numbered as in the fit. Each knows its place in the table. */
    public Dataset data() {
        return data;
    }

    @Override
    public Summary summary() {
        return summary;
    }

    /** Returns the model, which averages the ranked partitions; {@link Model#best} keeps the best one alone. */
    @Override
    public Model model() {
        return model;
    }

    /** Counts are whole numbers of which many are 0 or 1. */
    private static Optional<String> asNumber(Dataset data) {
        double[] y = data.target();
        boolean whole = Arrays.stream(y).allMatch(value -> value == Math.rint(value));
        boolean counts = whole
                && Arrays.stream(y).allMatch(value -> value >= 0)
                && 10 * Arrays.stream(y).filter(value -> value <= 1).count() >= y.length;
        long values = Arrays.stream(y).distinct().limit(6).count();
        boolean classes = values > 1 && (values == 2 || (whole && values <= 5)) && y.length >= 5 * values;
        return Optional.of(
                        "The target \"" + data.layout().target() + "\" looks like " + (classes ? "classes" : "counts")
                                + ", but partition treats it as a number with normal noise, so blocks may only mirror its values.")
                .filter(any -> classes || (counts && values > 1));
    }
}
