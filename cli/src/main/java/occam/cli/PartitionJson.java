package occam.cli;

import java.util.List;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import occam.core.data.Layout;
import occam.core.data.Role;
import occam.core.linalg.Vector;
import occam.core.probability.Distribution;
import occam.core.probability.Interval;
import occam.multilevel.BlockCountScore;
import occam.multilevel.BlockFit;
import occam.multilevel.Break;
import occam.multilevel.ChangePoints;
import occam.multilevel.Hyperparameters;
import occam.multilevel.MultilevelFit;
import occam.multilevel.Partition;
import occam.pipeline.Partitioning;

/** A multilevel model for scripts. Blocks and rows are numbered from 1, as in the text. */
final class PartitionJson {
    private static final double LEVEL = 0.95;

    private PartitionJson() {}

    static Json of(Partitioning result) {
        MultilevelFit fit = result.fit();
        int rows = result.data().size();
        Json json = new Json()
                .put("by", result.options().by().toString())
                .put("blockCount", fit.blockCount())
                .put("logEvidence", fit.best().logEvidence())
                .put("logPrior", fit.best().logPrior())
                .put("logBayesFactor", fit.logBayesFactor())
                .put(
                        "search",
                        new Json()
                                .put("method", fit.search().method())
                                .put("exact", fit.search().exact()))
                .put("blocks", each(fit.blockCount(), k -> block(fit, k)))
                .put("scores", fit.scores().stream().map(PartitionJson::score).toList())
                .put(
                        "topPartitions",
                        fit.ranked().stream().map(PartitionJson::partition).toList())
                .put("hyperparameters", hyperparameters(fit.hyperparameters()));
        fit.changePoints().ifPresent(points -> putChangePoints(json, points));
        return json.put("assignment", each(rows, row -> fit.best().blockOf(row) + 1))
                .put("dataRow", each(rows, row -> result.data().sourceRow(row) + 1))
                .put("membership", each(rows, fit::membershipOf));
    }

    private static Json block(MultilevelFit fit, int k) {
        BlockFit block = fit.blocks().get(k);
        Layout layout = fit.layout();
        List<Distribution> coefficients = block.coefficients();
        Json json = new Json()
                .put("block", k + 1)
                .put("rows", block.rows())
                .put("share", block.share())
                .put("rule", fit.best().rules().get(k))
                .put("intercept", block.intercept().mean())
                .put("interceptInterval", ends(block.intercept()))
                .put(
                        "coefMean",
                        Json.byName(layout.columns(), j -> coefficients.get(j).mean()))
                .put(
                        "coefSd",
                        Json.byName(layout.columns(), j -> coefficients.get(j).sd()))
                .put("coefInterval", Json.byName(layout.columns(), j -> ends(coefficients.get(j))))
                .put("noiseSd", block.noiseSd());
        block.constant().ifPresent(value -> json.put("constant", value));
        block.features()
                .ifPresent(own -> json.put("selected", own.selected())
                        .put("inclusion", Json.byName(layout.termNames(), own.inclusion()::get)));
        return json;
    }

    private static Json score(BlockCountScore score) {
        return new Json()
                .put("blockCount", score.blockCount())
                .put("score", score.score())
                .put("noise", score.noise())
                .put("overruled", score.overruled());
    }

    private static Json partition(Partition partition) {
        return new Json()
                .put("blockCount", partition.blockCount())
                .put("probability", partition.probability())
                .put("logEvidence", partition.logEvidence())
                .put("logPrior", partition.logPrior())
                .put("sizes", partition.sizes())
                .put("rules", partition.rules());
    }

    private static Json hyperparameters(Hyperparameters prior) {
        return new Json()
                .put("interceptPrecision", prior.interceptPrecision())
                .put("slopePrecision", prior.slopePrecision())
                .put("shape", prior.shape())
                .put("rate", prior.rate())
                .put("roundingVariance", prior.roundingVariance());
    }

    private static void putChangePoints(Json json, ChangePoints points) {
        Vector positions = points.positions();
        json.put(
                        "breaks",
                        points.breaks().stream()
                                .map(each -> changePoint(points, each))
                                .toList())
                .put(
                        "breakPosterior",
                        new Json()
                                .put("after", each(positions.size(), i -> position(points, positions.get(i))))
                                .put("probability", points.probabilities()));
    }

    private static Json changePoint(ChangePoints points, Break point) {
        Interval interval = point.interval();
        return new Json()
                .put("rowsBefore", point.rowsBefore())
                .put("after", position(points, point.lastBefore()))
                .put("before", position(points, point.firstAfter()))
                .put("probability", point.probability())
                .put("interval", List.of(position(points, interval.lower()), position(points, interval.upper())))
                .put("posterior", point.posterior());
    }

    private static Object position(ChangePoints points, double value) {
        return points.column().kind() == Role.Kind.DATE ? points.label(value) : value;
    }

    private static List<Double> ends(Distribution estimate) {
        Interval interval = estimate.interval(LEVEL);
        return List.of(interval.lower(), interval.upper());
    }

    /** Returns values that are computed as they are printed, since there may be one for each of millions of rows. */
    private static Iterable<Object> each(int count, IntFunction<Object> value) {
        return () -> IntStream.range(0, count).mapToObj(value).iterator();
    }
}
