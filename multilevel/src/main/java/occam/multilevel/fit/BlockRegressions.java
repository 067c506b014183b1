package occam.multilevel.fit;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.stream.IntStream;
import occam.core.data.Layout;
import occam.core.linalg.Dense;
import occam.core.linalg.Vector;
import occam.core.predict.LinearPosterior;
import occam.core.stats.Statistics;
import occam.multilevel.BlockFit;
import occam.multilevel.block.BlockPosterior;
import occam.multilevel.block.Moments;
import occam.multilevel.block.Scaling;
import occam.multilevel.search.FoundPartition;
import occam.multilevel.search.PartitionTask;
import occam.selection.ModelAverage;
import occam.selection.Search;
import occam.selection.SelectOptions;
import occam.selection.Subsets;

/**
 * Turns blocks' estimates into their regressions in the user's units, each with the features that it selects if asked to.
 *
 * @param task the rows
 * @param runnerUp whether the partition serves only in averaged forecasts, so that a rough selection will do
 */
record BlockRegressions(PartitionTask task, boolean runnerUp) {
    /** A column whose centred squares are below this share of its raw ones is constant within the block. */
    private static final double ROUNDING = 1e-11;

    /** Up to this many features, searching every subset is quicker than any heuristic. */
    private static final int FEW_FEATURES = 12;

    /** Takes the estimates in the order of the partition's blocks. */
    List<BlockFit> of(FoundPartition partition, List<BlockPosterior> estimates) {
        int[] sizes = new int[estimates.size()];
        double[] values = new double[estimates.size()];
        int target = task.data().layout().width();
        for (int row = 0; row < task.sample().rows(); row++) {
            int block = partition.blockOf().applyAsInt(row);
            double value = task.value(target, row);
            values[block] = sizes[block]++ == 0 || values[block] == value ? value : Double.NaN;
        }
        List<BlockFit> blocks = new ArrayList<>();
        for (int k = 0; k < sizes.length; k++) {
            OptionalDouble constant = Double.isNaN(values[k]) ? OptionalDouble.empty() : OptionalDouble.of(values[k]);
            blocks.add(fit(sizes[k], estimates.get(k), constant));
        }
        return blocks;
    }

    private BlockFit fit(int rows, BlockPosterior estimate, OptionalDouble constant) {
        LinearPosterior posterior = task.scaling().posterior(estimate);
        Optional<BlockFit.Features> features = Optional.empty();
        List<String> terms = task.data().layout().termNames();
        if (task.options().select()
                && (constant.isPresent() || task.scaling().features().isEmpty())) {
            features = Optional.of(new BlockFit.Features(List.of(), Vector.tabulate(terms.size(), term -> 0)));
        } else if (task.options().select()) {
            SelectOptions options = SelectOptions.DEFAULTS
                    .withIntercept(task.options().intercept())
                    .withSeed(task.options().seed());
            boolean rough = runnerUp && terms.size() > FEW_FEATURES;
            ModelAverage average = Subsets.search(
                    statistics(estimate), rough ? options.withSearch(Search.STEPWISE) : options, task.execution());
            posterior = average.posterior(average.best().features());
            features = Optional.of(new BlockFit.Features(
                    average.best().features(),
                    Vector.tabulate(terms.size(), term -> average.inclusion().getOrDefault(terms.get(term), 0.0))));
        }
        return new BlockFit(
                rows,
                estimate.moments().count() / task.sample().rows(),
                posterior.intercept(),
                IntStream.range(0, task.data().layout().width())
                        .mapToObj(posterior::coefficient)
                        .toList(),
                constant.isPresent() && rows > 1 ? 0 : Math.sqrt(posterior.noiseVariance()),
                constant,
                features,
                posterior);
    }

    /** Returns a block's sums in the user's units. Rows that may belong to another block count for less than their memberships add up to. */
    private Statistics statistics(BlockPosterior estimate) {
        Moments moments = estimate.moments();
        Layout layout = task.data().layout();
        int target = layout.width();
        // A column that is constant in all the rows has no place in the sample, and no scale. Without an intercept it
        // is 0.
        int[] places = new int[target + 1];
        double[] scales = new double[target + 1];
        double[] means = Dense.tabulate(target + 1, j -> task.options().intercept() ? task.value(j, 0) : 0);
        for (int place = 1; place <= moments.size(); place++) {
            Scaling.Axis axis = task.scaling().axis(place);
            boolean varies = moments.centred(place, place) > ROUNDING * moments.get(place, place);
            places[axis.column()] = varies ? place : 0;
            scales[axis.column()] = axis.scale();
            means[axis.column()] = axis.centre() + axis.scale() * moments.get(0, place) / moments.count();
        }
        long rows = Math.max(task.minRows(), Math.round(moments.count() * estimate.efficiency()));
        double share = rows / moments.count();
        return Statistics.ofSums(layout, rows, (double) rows, 0, Vector.of(means), (i, j) -> {
            double product = places[i] > 0 && places[j] > 0 ? moments.centred(places[i], places[j]) : 0;
            double rounding = i == target && j == target
                    ? moments.count() * task.evidence().roundingVariance()
                    : 0;
            return share * ((product + rounding) * scales[i] * scales[j]);
        });
    }
}
