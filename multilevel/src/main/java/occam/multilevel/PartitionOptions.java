package occam.multilevel;

import java.util.List;
import java.util.Map;
import java.util.OptionalInt;
import occam.core.InvalidInputException;
import occam.core.data.Role;
import occam.core.fit.FitOptions;
import occam.core.option.Option;
import occam.core.option.OptionTable;
import occam.core.option.Options;
import occam.core.option.Syntax;
import occam.core.option.Topic;
import occam.selection.Outliers;
import occam.selection.SelectOptions;

/** What to partition and how. */
public final class PartitionOptions extends Options<PartitionOptions> {
    private static final long serialVersionUID = 1L;
    private static final OptionTable TABLE =
            new OptionTable(FitOptions.NO_INTERCEPT, SelectOptions.SEED, SelectOptions.OUTLIERS);

    /** The most blocks that a partition can have. */
    public static final int MOST_BLOCKS = 100;

    /** The most partitions that can be ranked. */
    public static final int MOST_RANKED = 1000;

    private static final int FEWEST_TO_SELECT = 4;

    private static final Option<PartitionBy> BY = TABLE.add(
                    Topic.COMMON, "by KIND", Syntax.of(PartitionBy::parse), PartitionBy.ROWS)
            .meaning("rows, order or order:COL for change points, groups:COL for sets of levels, or tree");
    private static final Option<Integer> BLOCKS = TABLE.add(
                    Topic.COMMON, "blocks K", Syntax.count(1, MOST_BLOCKS).orAuto(), null)
            .meaning("Exactly this many blocks (default: by evidence)");
    private static final Option<Integer> MAX_BLOCKS = TABLE.add(
                    Topic.SEARCH, "max-blocks K", Syntax.count(1, MOST_BLOCKS).orAuto(), null)
            .meaning("Try at most this many blocks");
    private static final Option<Integer> MIN_ROWS = TABLE.add(
                    Topic.MODEL, "min-rows N", Syntax.count(1).orAuto(), null)
            .meaning("The smallest block (default: by its number of coefficients)");
    private static final Option<List<String>> SHARED = TABLE.add(Topic.MODEL, "shared COLS", Syntax.names(), List.of())
            .meaning("Features whose coefficients all the blocks share");
    private static final Option<Boolean> JOINED =
            TABLE.flag(Topic.MODEL, "joined").meaning("With order:COL, lines along COL that meet at the breaks");
    private static final Option<PartitionPrior> PARTITION_PRIOR = TABLE.add(
                    Topic.MODEL, "partition-prior PRIOR", Syntax.choice(PartitionPrior.class), PartitionPrior.AUTO)
            .meaning("none for the bare product of evidences, which needs --blocks");
    private static final Option<PartitionSearch> SEARCH = TABLE.add(
                    Topic.SEARCH, "search METHOD", Syntax.choice(PartitionSearch.class), PartitionSearch.AUTO)
            .meaning("exhaustive, heuristic, or auto to be exact where the size allows");
    private static final Option<Boolean> SELECT =
            TABLE.flag(Topic.MODEL, "select").meaning("Let each block select its own features");
    private static final Option<Integer> TOP = TABLE.add(Topic.OUTPUT, "top N", Syntax.count(1, MOST_RANKED), 10)
            .meaning("How many partitions to rank and average");

    /** Free rows, with the number of blocks chosen by evidence. */
    public static final PartitionOptions DEFAULTS = new PartitionOptions(Map.of());

    private PartitionOptions(Map<String, Object> given) {
        super(TABLE, given, PartitionOptions::new);
    }

    /** Returns the kind of partition. */
    public PartitionBy by() {
        return get(BY);
    }

    /** Returns a copy with this {@link #by()}. */
    public PartitionOptions withBy(PartitionBy value) {
        return with(BY, value);
    }

    /** Returns the number of blocks, if the user fixes it. */
    public OptionalInt blocks() {
        return find(BLOCKS).map(OptionalInt::of).orElse(OptionalInt.empty());
    }

    /** Returns a copy with this {@link #blocks()}. */
    public PartitionOptions withBlocks(int value) {
        return with(BLOCKS, value);
    }

    /** Returns the most blocks to try; if empty, more are tried for as long as they help. */
    public OptionalInt maxBlocks() {
        return find(MAX_BLOCKS).map(OptionalInt::of).orElse(OptionalInt.empty());
    }

    /** Returns a copy with this {@link #maxBlocks()}. */
    public PartitionOptions withMaxBlocks(int value) {
        return with(MAX_BLOCKS, value);
    }

    /** Returns the fewest rows that a block may have, if the user sets that. */
    public OptionalInt minRows() {
        return find(MIN_ROWS).map(OptionalInt::of).orElse(OptionalInt.empty());
    }

    /** Returns a copy with this {@link #minRows()}. */
    public PartitionOptions withMinRows(int value) {
        return with(MIN_ROWS, value);
    }

    /** Returns the features whose coefficients are the same in all the blocks. */
    public List<String> shared() {
        return get(SHARED);
    }

    /** Returns a copy with this {@link #shared()}. */
    public PartitionOptions withShared(List<String> value) {
        return with(SHARED, List.copyOf(value));
    }

    /** Returns whether segments meet at the breaks, so that only the slope of the ordered column changes there. */
    public boolean joined() {
        return get(JOINED);
    }

    /** Returns a copy with this {@link #joined()}. */
    public PartitionOptions withJoined(boolean value) {
        return with(JOINED, value);
    }

    /** Returns how partitions are weighed before the data are seen. */
    public PartitionPrior partitionPrior() {
        return get(PARTITION_PRIOR);
    }

    /** Returns a copy with this {@link #partitionPrior()}. */
    public PartitionOptions withPartitionPrior(PartitionPrior value) {
        return with(PARTITION_PRIOR, value);
    }

    /** Returns whether the search is exact or heuristic. */
    public PartitionSearch search() {
        return get(SEARCH);
    }

    /** Returns a copy with this {@link #search()}. */
    public PartitionOptions withSearch(PartitionSearch value) {
        return with(SEARCH, value);
    }

    /** Returns whether each block of the partition then selects its own features. */
    public boolean select() {
        return get(SELECT);
    }

    /** Returns a copy with this {@link #select()}. */
    public PartitionOptions withSelect(boolean value) {
        return with(SELECT, value);
    }

    /** Returns what becomes of far rows. */
    public Outliers outliers() {
        return get(SelectOptions.OUTLIERS);
    }

    /** Returns a copy with this {@link #outliers()}. */
    public PartitionOptions withOutliers(Outliers value) {
        return with(SelectOptions.OUTLIERS, value);
    }

    /** Returns how many partitions are ranked. */
    public int top() {
        return get(TOP);
    }

    /** Returns a copy with this {@link #top()}. */
    public PartitionOptions withTop(int value) {
        return with(TOP, value);
    }

    /** Returns the seed of the heuristics' random starts. */
    public long seed() {
        return get(SelectOptions.SEED);
    }

    /** Returns a copy with this {@link #seed()}. */
    public PartitionOptions withSeed(long value) {
        return with(SelectOptions.SEED, value);
    }

    /** Returns whether there is an intercept, which has a flat prior. */
    public boolean intercept() {
        return !get(FitOptions.NO_INTERCEPT);
    }

    /** Returns a copy with or without an intercept. */
    public PartitionOptions withIntercept(boolean present) {
        return with(FitOptions.NO_INTERCEPT, !present);
    }

    /** Returns the roles that the data's layout must hold. */
    public List<Role> roles() {
        return by().roles();
    }

    /** Fails if the options contradict each other. */
    public void requireConsistent() {
        if (partitionPrior() == PartitionPrior.NONE && !isGiven(BLOCKS)) {
            throw new InvalidInputException("--partition-prior none cannot choose the number of blocks, since the bare"
                    + " product of evidences slices noise into ever more bands. Fix it with --blocks K.");
        }
        if (joined() && (by().kind() != PartitionBy.Kind.ORDER || by().equals(PartitionBy.ORDER))) {
            throw new InvalidInputException(
                    "--joined needs the column along which the lines run. Add --by order:COLUMN.");
        }
        if (joined() && search() == PartitionSearch.EXHAUSTIVE) {
            throw new InvalidInputException("--joined has no exhaustive search. Use --search auto.");
        }
        if (select() && minRows().orElse(FEWEST_TO_SELECT) < FEWEST_TO_SELECT) {
            throw new InvalidInputException(
                    "--select needs blocks of at least %d rows. Raise --min-rows.", FEWEST_TO_SELECT);
        }
        if (select() && (joined() || !shared().isEmpty())) {
            throw new InvalidInputException(
                    "--select gives each block features of its own, so it cannot go with --shared or --joined. Give only one.");
        }
        if (blocks().orElse(1) > maxBlocks().orElse(MOST_BLOCKS)) {
            throw new InvalidInputException(
                    "--blocks %d is more than --max-blocks %d. Give only one of them.", get(BLOCKS), get(MAX_BLOCKS));
        }
    }
}
