package occam.multilevel.fit;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.stream.IntStream;
import occam.core.linalg.Vector;
import occam.core.predict.LinearPosterior;
import occam.multilevel.BlockFit;
import occam.multilevel.block.BlockPosterior;
import occam.multilevel.search.FoundPartition;
import occam.multilevel.search.PartitionTask;
import occam.selection.ModelAverage;

/**
 * Turns blocks' estimates into their regressions in the user's units.
 *
 * @param task the rows
 * @param runnerUp whether the partition serves only in averaged forecasts, so that a rough selection will do
 */
record BlockRegressions(PartitionTask task, boolean runnerUp) {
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
            ModelAverage average = new BlockSelection(task).search(estimate, runnerUp);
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
}
