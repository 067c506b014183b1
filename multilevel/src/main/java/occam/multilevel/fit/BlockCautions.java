package occam.multilevel.fit;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.stream.IntStream;
import occam.core.Words;
import occam.multilevel.BlockFit;
import occam.multilevel.MultilevelFit;
import occam.multilevel.PartitionBy;
import occam.multilevel.PartitionOptions;
import occam.multilevel.PartitionPrior;

/** What a user must know before reading a fit's blocks as regimes. */
final class BlockCautions {
    /** Kass and Raftery (1995) call a Bayes factor strong from 20. */
    private static final double STRONG = Math.log(20);

    /** A free block with at most this share of the rows, and this many times the others' noise, holds outliers. */
    private static final double FEW_ROWS = 0.25;

    private static final double NOISIER = 2.5;

    private BlockCautions() {}

    static List<String> of(MultilevelFit fit, PartitionOptions options, double logBayesFactor) {
        List<String> warnings = new ArrayList<>();
        if (fit.blockCount() > 1 && options.partitionPrior() != PartitionPrior.NONE && logBayesFactor < STRONG) {
            warnings.add(
                    logBayesFactor < 0
                            ? "The evidence prefers one block to the " + fit.blockCount() + " that were asked for."
                            : "The evidence for " + fit.blockCount() + " blocks rather than one is not strong: the"
                                    + " Bayes factor is below 20.");
        }
        for (int k = 0; k < fit.blockCount(); k++) {
            BlockFit block = fit.blocks().get(k);
            if (block.constant().isPresent()) {
                warnings.add(String.format(
                        Locale.ROOT,
                        "Block %d is not a regression: \"%s\" is %s in all its %,d rows.",
                        k + 1,
                        fit.layout().target(),
                        Words.spelling(block.constant().getAsDouble()),
                        block.rows()));
            } else if (options.by().equals(PartitionBy.ROWS) && holdsOutliers(fit.blocks(), k)) {
                warnings.add("Block " + (k + 1) + " is small and much noisier than the others, so it may hold their"
                        + " outliers rather than a regime.");
            }
        }
        return warnings;
    }

    private static boolean holdsOutliers(List<BlockFit> blocks, int k) {
        double others = IntStream.range(0, blocks.size())
                .filter(l -> l != k)
                .mapToDouble(l -> blocks.get(l).share() * blocks.get(l).noiseSd())
                .sum();
        BlockFit block = blocks.get(k);
        return block.share() <= FEW_ROWS && block.noiseSd() > NOISIER * others / (1 - block.share());
    }
}
