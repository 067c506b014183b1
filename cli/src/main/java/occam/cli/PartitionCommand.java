package occam.cli;

import static occam.cli.AnalysisJson.byName;
import static occam.cli.AnalysisJson.each;
import static occam.cli.AnalysisJson.ends;
import static occam.cli.AnalysisJson.withCoefficients;

import java.util.List;
import java.util.function.Function;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import occam.core.cells.DateStyle;
import occam.core.data.Layout;
import occam.core.data.Role;
import occam.core.fit.GivenMatrix;
import occam.core.linalg.Vector;
import occam.core.probability.Interval;
import occam.multilevel.BlockCountScore;
import occam.multilevel.BlockFit;
import occam.multilevel.Break;
import occam.multilevel.ChangePoints;
import occam.multilevel.Explanation;
import occam.multilevel.Hyperparameters;
import occam.multilevel.MultilevelFit;
import occam.multilevel.Partition;
import occam.multilevel.PartitionOptions;
import occam.pipeline.Occam;
import occam.pipeline.Partitioning;
import occam.pipeline.Problem;
import occam.pipeline.format.JsonOut;
import occam.report.text.PartitionText;
import occam.report.text.SelectionDetails;

/** {@code occam partition}. Its JSON numbers blocks and rows from 1, as the text does. */
final class PartitionCommand extends AnalysisCommand<Partitioning> {

    PartitionCommand() {
        super(
                "Split the rows into blocks, each with its own regression, as the evidence supports.",
                PartitionOptions.DEFAULTS);
    }

    @Override
    Function<Problem, Partitioning> prepare(Invocation call, Function<String, GivenMatrix> matrices) {
        PartitionOptions partition = call.over(PartitionOptions.DEFAULTS);
        return problem -> Occam.partition(problem, partition);
    }

    @Override
    String text(Partitioning result, Invocation call) {
        return PartitionText.of(result);
    }

    @Override
    JsonOut json(Partitioning result, Invocation call) {

        MultilevelFit fit = result.fit();
        int rows = result.data().size();
        var search = fit.search();
        JsonOut json = new JsonOut()
                .put("by", result.options().by().toString())
                .put("blockCount", fit.blockCount())
                .put("blockCountPosterior", blockCountPosterior(fit))
                .put("explanation", fit.chosen().best().name())
                .put("explanations", each(fit.explanations(), PartitionCommand::explanation))
                .put("setAside", result.setAside())
                .put("logEvidence", fit.best().logEvidence())
                .put("logPrior", fit.best().logPrior())
                .put("logBayesFactor", fit.logBayesFactor())
                .put("search", new JsonOut().put("method", search.method()).put("exact", search.exact()))
                .put("blocks", numbered(fit.blockCount(), k -> block(fit, k)))
                .put("scores", each(fit.scores(), PartitionCommand::score))
                .put("topPartitions", each(fit.ranked(), PartitionCommand::partition))
                .put("hyperparameters", hyperparameters(fit.hyperparameters()));
        fit.changePoints().ifPresent(points -> putChangePoints(json, points));
        return json.put("assignment", numbered(rows, row -> fit.best().blockOf(row) + 1))
                .put("dataRow", numbered(rows, row -> result.data().sourceRow(row) + 1))
                .put("membership", numbered(rows, fit::membershipOf));
    }

    private static JsonOut block(MultilevelFit fit, int k) {
        BlockFit block = fit.blocks().get(k);
        Layout layout = fit.layout();

        JsonOut json = new JsonOut()
                .put("block", k + 1)
                .put("rows", block.rows())
                .put("share", block.share())
                .put("rule", fit.best().rules().get(k))
                .put("interceptInterval", ends(block.intercept().interval(SelectionDetails.LEVEL)))
                .put("noiseSd", block.noiseSd());
        withCoefficients(json, layout, block.intercept(), block.coefficients()::get);
        block.constant().ifPresent(value -> json.put("constant", value));
        block.features()
                .ifPresent(own -> json.put("selected", own.selected())
                        .put("inclusion", byName(layout.termNames(), own.inclusion()::get)));
        return json;
    }

    private static JsonOut score(BlockCountScore score) {
        return new JsonOut()
                .put("blockCount", score.blockCount())
                .put("score", score.score())
                .put("noise", score.noise())
                .put("probability", score.probability());
    }

    private static JsonOut blockCountPosterior(MultilevelFit fit) {
        JsonOut json = new JsonOut();
        fit.scores().forEach(score -> json.put(String.valueOf(score.blockCount()), score.probability()));
        return json;
    }

    private static JsonOut explanation(Explanation explanation) {
        return new JsonOut()
                .put("name", explanation.name())
                .put("blockCount", explanation.blockCount())
                .put("traits", explanation.traits())
                .put("score", explanation.score())
                .put("probability", explanation.probability());
    }

    private static JsonOut partition(Partition partition) {
        return new JsonOut()
                .put("blockCount", partition.blockCount())
                .put("probability", partition.probability())
                .put("logEvidence", partition.logEvidence())
                .put("logPrior", partition.logPrior())
                .put("sizes", partition.sizes())
                .put("rules", partition.rules());
    }

    private static JsonOut hyperparameters(Hyperparameters prior) {
        return new JsonOut()
                .put("interceptPrecision", prior.interceptPrecision())
                .put("slopePrecision", prior.slopePrecision())
                .put("shape", prior.shape())
                .put("rate", prior.rate())
                .put("roundingVariance", prior.roundingVariance());
    }

    private static void putChangePoints(JsonOut json, ChangePoints points) {
        Vector positions = points.positions();
        Iterable<Object> after = numbered(positions.size(), i -> position(points, positions.get(i)));
        json.put("breaks", each(points.breaks(), point -> changePoint(points, point)));
        json.put("breakPosterior", new JsonOut().put("after", after).put("probability", points.probabilities()));
    }

    private static JsonOut changePoint(ChangePoints points, Break point) {
        Interval interval = point.interval();
        return new JsonOut()
                .put("rowsBefore", point.rowsBefore())
                .put("after", position(points, point.lastBefore()))
                .put("before", position(points, point.firstAfter()))
                .put("probability", point.probability())
                .put("interval", List.of(position(points, interval.lower()), position(points, interval.upper())))
                .put("posterior", point.posterior());
    }

    private static Object position(ChangePoints points, double value) {
        return points.column().kind() == Role.Kind.DATE ? DateStyle.ISO.write(value) : value;
    }

    /** Returns values that are computed as they are printed, since there may be one for each of millions of rows. */
    private static Iterable<Object> numbered(int count, IntFunction<Object> value) {
        return () -> IntStream.range(0, count).mapToObj(value).iterator();
    }
}
