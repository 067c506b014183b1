package occam.multilevel;

import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalInt;
import occam.core.InvalidInputException;
import occam.core.Require;
import occam.core.Seeds;
import occam.core.Words;
import occam.core.data.Role;

/**
 * What to partition and how.
 *
 * @param by the kind of partition
 * @param blocks the number of blocks, if the user fixes it
 * @param maxBlocks the most blocks to try; if empty, more are tried for as long as they help
 * @param partitionPrior how partitions are weighed before the data are seen
 * @param search exact or heuristic
 * @param select whether each block of the partition then selects its own features
 * @param intercept whether each block has an intercept
 * @param top how many partitions to rank
 * @param seed for the heuristics' random starts
 */
public record PartitionOptions(
        PartitionBy by,
        OptionalInt blocks,
        OptionalInt maxBlocks,
        PartitionPrior partitionPrior,
        PartitionSearch search,
        boolean select,
        boolean intercept,
        int top,
        long seed) {
    /** The most blocks that a partition can have. */
    public static final int MOST_BLOCKS = 100;

    /** The most partitions that can be ranked. */
    public static final int MOST_RANKED = 1000;

    /** Free rows, with the number of blocks chosen by evidence. */
    public static final PartitionOptions DEFAULTS = new PartitionOptions(
            PartitionBy.ROWS,
            OptionalInt.empty(),
            OptionalInt.empty(),
            PartitionPrior.AUTO,
            PartitionSearch.AUTO,
            false,
            true,
            10,
            Seeds.DEFAULT);

    private static final String AUTO = "auto";

    /** Checks each value. How they go together is checked when a model is fitted. */
    public PartitionOptions {
        blocks.ifPresent(count -> requireWithin("--blocks", count, MOST_BLOCKS));
        maxBlocks.ifPresent(count -> requireWithin("--max-blocks", count, MOST_BLOCKS));
        requireWithin("--top", top, MOST_RANKED);
    }

    /** Returns the names that {@link #with} takes. */
    public static List<String> optionNames() {
        return List.copyOf(DEFAULTS.describe().keySet());
    }

    /** Returns the roles that the data's layout must hold. */
    public List<Role> roles() {
        return by.roles();
    }

    /** Returns a copy with this kind of partition. */
    public PartitionOptions withBy(PartitionBy kind) {
        return new PartitionOptions(kind, blocks, maxBlocks, partitionPrior, search, select, intercept, top, seed);
    }

    /** Returns a copy that asks for exactly this many blocks. */
    public PartitionOptions withBlocks(int count) {
        return withCounts(OptionalInt.of(count), maxBlocks);
    }

    /** Returns a copy that tries at most this many blocks. */
    public PartitionOptions withMaxBlocks(int count) {
        return withCounts(blocks, OptionalInt.of(count));
    }

    /** Returns a copy with this prior on partitions. */
    public PartitionOptions withPartitionPrior(PartitionPrior prior) {
        return new PartitionOptions(by, blocks, maxBlocks, prior, search, select, intercept, top, seed);
    }

    /** Returns a copy with this search. */
    public PartitionOptions withSearch(PartitionSearch method) {
        return new PartitionOptions(by, blocks, maxBlocks, partitionPrior, method, select, intercept, top, seed);
    }

    /** Returns a copy in which each block selects its own features, or keeps them all. */
    public PartitionOptions withSelect(boolean own) {
        return new PartitionOptions(by, blocks, maxBlocks, partitionPrior, search, own, intercept, top, seed);
    }

    /** Returns a copy with or without an intercept in each block. */
    public PartitionOptions withIntercept(boolean present) {
        return new PartitionOptions(by, blocks, maxBlocks, partitionPrior, search, select, present, top, seed);
    }

    /** Returns a copy that ranks this many partitions. */
    public PartitionOptions withTop(int count) {
        return new PartitionOptions(by, blocks, maxBlocks, partitionPrior, search, select, intercept, count, seed);
    }

    /** Returns a copy with this seed. */
    public PartitionOptions withSeed(long value) {
        return new PartitionOptions(by, blocks, maxBlocks, partitionPrior, search, select, intercept, top, value);
    }

    /** Returns a copy with one option set from text, both as on the command line but without the dashes. */
    public PartitionOptions with(String option, String text) {
        return switch (Words.resolve("option", option, optionNames())) {
            case "by" -> withBy(PartitionBy.parse(text));
            case "blocks" -> withCounts(count("--blocks", text), maxBlocks);
            case "max-blocks" -> withCounts(blocks, count("--max-blocks", text));
            case "partition-prior" -> withPartitionPrior(PartitionPrior.parse(text));
            case "search" -> withSearch(PartitionSearch.parse(text));
            case "select" -> withSelect(flag("--select", text));
            case "no-intercept" -> withIntercept(!flag("--no-intercept", text));
            case "top" -> withTop(Words.count("--top", text));
            default -> withSeed(Words.wholeNumber("--seed", text));
        };
    }

    /** Returns every option as text that {@link #with} reads back. */
    public Map<String, String> describe() {
        Map<String, String> options = new LinkedHashMap<>();
        options.put("by", by.toString());
        options.put("blocks", spelling(blocks));
        options.put("max-blocks", spelling(maxBlocks));
        options.put("partition-prior", partitionPrior.toString());
        options.put("search", search.toString());
        options.put("select", String.valueOf(select));
        options.put("no-intercept", String.valueOf(!intercept));
        options.put("top", String.valueOf(top));
        options.put("seed", String.valueOf(seed));
        return Collections.unmodifiableMap(options);
    }

    /** Fails if the options contradict each other. */
    public void requireConsistent() {
        if (partitionPrior == PartitionPrior.NONE && blocks.isEmpty()) {
            throw new InvalidInputException("--partition-prior none cannot choose the number of blocks, since the bare"
                    + " product of evidences slices noise into ever more bands. Fix it with --blocks K.");
        }
        if (blocks.isPresent() && maxBlocks.isPresent() && blocks.getAsInt() > maxBlocks.getAsInt()) {
            throw new InvalidInputException(
                    "--blocks %d is more than --max-blocks %d. Give only one of them.",
                    blocks.getAsInt(), maxBlocks.getAsInt());
        }
    }

    private PartitionOptions withCounts(OptionalInt fixed, OptionalInt most) {
        return new PartitionOptions(by, fixed, most, partitionPrior, search, select, intercept, top, seed);
    }

    private static OptionalInt count(String name, String text) {
        return text.strip().equalsIgnoreCase(AUTO) ? OptionalInt.empty() : OptionalInt.of(Words.count(name, text));
    }

    private static String spelling(OptionalInt count) {
        return count.isPresent() ? String.valueOf(count.getAsInt()) : AUTO;
    }

    private static boolean flag(String name, String text) {
        return Boolean.parseBoolean(Words.resolve("value of " + name, text, List.of("true", "false")));
    }

    private static void requireWithin(String name, int count, int most) {
        if (Require.atLeast(name, count, 1) > most) {
            throw new InvalidInputException("%s can be at most %d, not %d.", name, most, count);
        }
    }
}
