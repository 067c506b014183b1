package occam.multilevel;

import java.util.List;
import java.util.TreeMap;
import java.util.stream.Collectors;
import occam.core.probability.LogSum;

/**
 * How well one number of blocks does, over all its explanations. The most probable is chosen.
 *
 * @param blockCount K
 * @param score log evidence + log prior, summed over the partitions and explanations with K blocks
 * @param probability the posterior probability of K, among the numbers that were weighed
 * @param best the most probable explanation with K blocks
 */
public record BlockCountScore(int blockCount, double score, double probability, Explanation best) {
    /** Sums explanations, which come best first, by their number of blocks, ascending. */
    public static List<BlockCountScore> of(List<Explanation> explanations) {
        return explanations.stream()
                .collect(Collectors.groupingBy(Explanation::blockCount, TreeMap::new, Collectors.toList()))
                .values()
                .stream()
                .map(same -> new BlockCountScore(
                        same.get(0).blockCount(),
                        LogSum.of(same.stream().mapToDouble(Explanation::score).toArray()),
                        Math.min(
                                1,
                                same.stream()
                                        .mapToDouble(Explanation::probability)
                                        .sum()),
                        same.get(0)))
                .toList();
    }

    /** Returns the noise of the best explanation: "AR(1)", "heavy-tailed", "skewed" or "normal". */
    public String noise() {
        List<Explanation.Trait> traits = best.traits();
        return traits.contains(Explanation.Trait.SERIAL)
                ? "AR(1)"
                : traits.contains(Explanation.Trait.HEAVY_TAILED)
                        ? "heavy-tailed"
                        : traits.contains(Explanation.Trait.SKEWED) ? "skewed" : "normal";
    }
}
