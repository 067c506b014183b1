package occam.cli;

import occam.multilevel.PartitionOptions;
import occam.pipeline.Occam;
import occam.pipeline.Partitioning;
import occam.pipeline.Problem;
import occam.report.text.PartitionText;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

/** {@code occam partition}. Each option is handed, as typed, to {@link PartitionOptions#with}. */
@Command(description = "Split the rows into blocks, each with its own regression, as the evidence supports.")
final class PartitionCommand extends AnalysisCommand<Partitioning> {
    @Option(
            names = "--by",
            paramLabel = "KIND",
            description = "rows (default), order:COL for change points, groups:COL for sets of levels, or tree.")
    private @Nullable String by;

    @Option(names = "--blocks", paramLabel = "K", description = "Exactly this many blocks (default: by evidence).")
    private @Nullable String blocks;

    @Option(names = "--max-blocks", paramLabel = "K", description = "Try at most this many blocks.")
    private @Nullable String maxBlocks;

    @Option(
            names = "--partition-prior",
            paramLabel = "PRIOR",
            description = "auto (default), or none for the bare product of evidences, which needs --blocks.")
    private @Nullable String partitionPrior;

    @Option(
            names = "--search",
            paramLabel = "METHOD",
            description = "auto (default: exact where the size allows), exhaustive or heuristic.")
    private @Nullable String search;

    @Option(names = "--select", description = "Let each block select its own features.")
    private boolean select;

    @Option(names = "--no-intercept", description = "Fit each block through the origin.")
    private boolean noIntercept;

    @Option(names = "--top", paramLabel = "N", description = "How many partitions to rank and average (default: 10).")
    private @Nullable String top;

    @Option(names = "--seed", paramLabel = "N", description = "The seed for random starts (default: 1).")
    private @Nullable String seed;

    @Override
    Partitioning analyse(Problem problem) {
        Setter<PartitionOptions> with = PartitionOptions::with;
        PartitionOptions options = PartitionOptions.DEFAULTS.withSelect(select).withIntercept(!noIntercept);
        options = with.ifGiven(options, "by", by);
        options = with.ifGiven(options, "blocks", blocks);
        options = with.ifGiven(options, "max-blocks", maxBlocks);
        options = with.ifGiven(options, "partition-prior", partitionPrior);
        options = with.ifGiven(options, "search", search);
        options = with.ifGiven(options, "top", top);
        return Occam.partition(problem, with.ifGiven(options, "seed", seed));
    }

    @Override
    String text(Partitioning result) {
        return PartitionText.of(result);
    }

    @Override
    Json json(Partitioning result) {
        return PartitionJson.of(result);
    }
}
