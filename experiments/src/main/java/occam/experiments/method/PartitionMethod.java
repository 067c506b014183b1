package occam.experiments.method;

import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import occam.core.data.Layout;
import occam.core.data.Role;
import occam.core.fit.Noise;
import occam.core.option.Option;
import occam.core.probability.LogSum;
import occam.multilevel.BlockCountScore;
import occam.multilevel.PartitionOptions;
import occam.pipeline.ModelUse;
import occam.pipeline.Occam;
import occam.pipeline.Partitioning;
import occam.pipeline.Problem;

/** {@code partition}, whose models are the numbers of blocks. Each block has its own coefficients, so it reports none. */
final class PartitionMethod extends CommandMethod<PartitionOptions> {
    PartitionMethod(PartitionOptions options, Map<Option<?>, String> extras) {
        super(options, extras);
    }

    @Override
    Method create(PartitionOptions changed, Map<Option<?>, String> changedExtras) {
        return new PartitionMethod(changed, changedExtras);
    }

    @Override
    List<Noise> noises() {
        return List.of();
    }

    @Override
    public List<Role> roles() {
        return options.roles();
    }

    @Override
    public void check(Layout layout) {
        options.requireConsistent();
    }

    @Override
    public Fitted fit(Problem training, long seed) {
        Partitioning partitioning = Occam.partition(training, options.withSeed(seed));
        return new FittedModel(
                extra(ModelUse.OPTION).of(partitioning.model()),
                partitioning.summary().warnings(),
                Map::of,
                () -> blockCounts(partitioning));
    }

    private static Map<String, Double> blockCounts(Partitioning partitioning) {
        List<BlockCountScore> scores = partitioning.fit().scores().stream()
                .filter(score -> !score.overruled())
                .sorted(Comparator.comparingDouble(BlockCountScore::score).reversed())
                .toList();
        double total =
                LogSum.of(scores.stream().mapToDouble(BlockCountScore::score).toArray());
        Map<String, Double> models = new LinkedHashMap<>();
        scores.forEach(score -> models.put("K = " + score.blockCount(), Math.exp(score.score() - total)));
        return models;
    }
}
