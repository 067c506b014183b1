package occam.multilevel.search;

import java.util.Locale;
import java.util.Optional;
import java.util.OptionalInt;
import occam.core.InvalidInputException;
import occam.multilevel.PartitionOptions;

/** How many blocks the data have room for, and what to tell the user who meets a limit. */
public record BlockLimits(PartitionTask task) {
    /** How many blocks to try at first, and at most. */
    public record Reach(int usual, int utmost) {}

    /** Returns the user's limit or else the kind's own, within the number of blocks that there is room for. */
    public Reach reach(int room) {
        PartitionOptions options = task.options();
        Reach own = switch (options.by().kind()) {
            case ROWS -> new Reach(5, 12);
            case GROUPS -> new Reach(8, 32);
            case TREE -> new Reach(6, 24);
            case ORDER -> options.joined() ? new Reach(6, 24) : new Reach(10, PartitionOptions.MOST_BLOCKS);
        };
        OptionalInt asked = options.maxBlocks();
        return new Reach(Math.min(room, asked.orElse(own.usual)), Math.min(room, asked.orElse(own.utmost)));
    }

    /** Returns a bound on the number of blocks. Ties may make the true limit lower. */
    public int mostBlocks() {
        return Math.min(task.sample().rows() / task.minRows(), separableParts());
    }

    public void require(int blockCount) {
        if (blockCount > mostBlocks()) {
            throw cannotMake(blockCount);
        }
    }

    public InvalidInputException cannotMake(int blockCount) {
        return new InvalidInputException(
                "The rows cannot be split into %d blocks. %s Ask for fewer blocks.", blockCount, obstacle(blockCount));
    }

    /** Returns a warning if there was no choice, or if the most blocks tried were chosen and more were possible. */
    public Optional<String> limitWarning(int chosen, int tried) {
        if (mostBlocks() == 1) {
            return Optional.of("The rows were not split. " + obstacle(2));
        }
        return chosen == tried && tried < mostBlocks() && tried > 1
                ? Optional.of("The most blocks tried, " + tried + ", scored best, so more may do better still."
                        + (tried < PartitionOptions.MOST_BLOCKS ? " Raise --max-blocks to see." : ""))
                : Optional.empty();
    }

    public String shortOfRows(int blockCount, int rowsEach) {
        if (task.options().minRows().isPresent()) {
            return String.format(
                    Locale.ROOT,
                    "With --min-rows %d, %d blocks need %,d rows, but there are %,d.",
                    rowsEach,
                    blockCount,
                    (long) blockCount * rowsEach,
                    task.sample().rows());
        }
        int parameters = task.scaling().parameters();
        return String.format(
                Locale.ROOT,
                "A block with %d coefficient%s needs %d rows, so %d blocks need %,d, but there are %,d.",
                parameters,
                parameters == 1 ? "" : "s",
                rowsEach,
                blockCount,
                blockCount * rowsEach,
                task.sample().rows());
    }

    private String obstacle(int blockCount) {
        int rowsEach = task.rowsNeeded();
        String column = task.options().by().column();
        if (blockCount > separableParts()) {
            return column.isEmpty()
                    ? "A tree splits on features, and there is none that varies."
                    : String.format(
                            Locale.ROOT,
                            "Column \"%s\" has only %d different value%s.",
                            column,
                            separableParts(),
                            separableParts() == 1 ? "" : "s");
        }
        if ((long) blockCount * rowsEach > task.sample().rows()) {
            return shortOfRows(blockCount, rowsEach);
        }
        return "Each needs " + rowsEach
                + " rows, and no way was found to give it as many without parting rows that have" + " the same "
                + (column.isEmpty() ? "features." : "\"" + column + "\".");
    }

    private int separableParts() {
        return switch (task.options().by().kind()) {
            case ORDER, GROUPS -> task.key().count();
            case TREE -> task.scaling().features().isEmpty() ? 1 : Integer.MAX_VALUE;
            case ROWS -> Integer.MAX_VALUE;
        };
    }
}
