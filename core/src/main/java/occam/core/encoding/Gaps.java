package occam.core.encoding;

import java.io.Serializable;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import occam.core.InvalidInputException;
import occam.core.Words;
import occam.core.table.Cells;
import occam.core.table.Column;
import org.jspecify.annotations.Nullable;

/** Counts missing cells and the rows that they cost. Each thread counts its own batches, and the counts are added. */
final class Gaps implements Serializable {
    private static final long serialVersionUID = 1L;

    private final List<Column> inputs;
    private final int features;
    private final Missing rule;
    private final long[] missing;
    private long rows;
    private long kept;

    /** The first {@code features} inputs may be imputed; the roles and the target follow them. */
    Gaps(List<Column> inputs, int features, Missing rule) {
        this.inputs = inputs;
        this.features = features;
        this.rule = rule;
        this.missing = new long[inputs.size()];
    }

    /** Counts a batch and returns the rows to keep. A cell that could not be read is an error. */
    int[] keep(Cells cells) {
        cells.requireSound();
        boolean[] lost = new boolean[cells.size()];
        for (int j = 0; j < missing.length; j++) {
            boolean required = j >= features || rule != Missing.IMPUTE;
            IntPredicate isGap = in(cells, j, inputs.get(j));
            for (int i = 0; i < lost.length; i++) {
                if (isGap.test(i)) {
                    lost[i] |= required;
                    missing[j]++;
                }
            }
        }
        int[] keep = IntStream.range(0, lost.length).filter(i -> !lost[i]).toArray();
        if (rule == Missing.FAIL && keep.length < lost.length) {
            throw missingCell(
                    cells,
                    IntStream.range(0, lost.length).filter(i -> lost[i]).min().orElseThrow());
        }
        rows += lost.length;
        kept += keep.length;
        return keep;
    }

    void add(Gaps other) {
        rows += other.rows;
        kept += other.kept;
        Arrays.setAll(missing, j -> missing[j] + other.missing[j]);
    }

    Gaps emptied() {
        return new Gaps(inputs, features, rule);
    }

    long kept() {
        return kept;
    }

    long dropped() {
        return rows - kept;
    }

    long missing(int input) {
        return missing[input];
    }

    /** Returns the number of missing cells in each input that has any. */
    Map<String, Long> byColumn() {
        return byColumn(0, missing.length);
    }

    private Map<String, Long> byColumn(int from, int to) {
        Map<String, Long> counts = new LinkedHashMap<>();
        for (int j = from; j < to; j++) {
            if (missing[j] > 0) {
                counts.put(inputs.get(j).name(), missing[j]);
            }
        }
        return counts;
    }

    void requireEnough() {
        if (rows == 0) {
            throw new InvalidInputException("The table has no data rows. Give it a header and at least one row.");
        }
        if (rule == Missing.DROP && 2 * kept < rows) {
            throw new InvalidInputException(
                    "Dropping incomplete rows would lose %,d of %,d. Cells are missing in %s. Use --missing impute,"
                            + " which fills in features and drops only rows without a target, or --ignore the"
                            + " emptiest columns.",
                    dropped(), rows, emptiest(0, missing.length));
        }
        if (kept == 0) {
            throw new InvalidInputException(
                    "No row can be used: cells are missing in %s, which cannot be imputed.",
                    emptiest(features, missing.length));
        }
    }

    List<String> warnings() {
        List<String> warnings = new ArrayList<>();
        int firstRequired = rule == Missing.IMPUTE ? features : 0;
        if (kept < rows) {
            warnings.add(String.format(
                    Locale.ROOT,
                    "Dropped %,d of %,d rows for missing cells in %s.",
                    dropped(),
                    rows,
                    emptiest(firstRequired, missing.length)));
        }
        if (!byColumn(0, firstRequired).isEmpty()) {
            warnings.add("Filled in missing cells in " + emptiest(0, firstRequired)
                    + " from the other features of their rows.");
        }
        return warnings;
    }

    private String emptiest(int from, int to) {
        List<String> counts = byColumn(from, to).entrySet().stream()
                .sorted(Map.Entry.comparingByValue(Comparator.reverseOrder()))
                .map(count -> String.format(Locale.ROOT, "\"%s\" (%,d)", count.getKey(), count.getValue()))
                .toList();
        return Words.listed(counts, ", ");
    }

    private InvalidInputException missingCell(Cells cells, int row) {
        int j = 0;
        while (!in(cells, j, inputs.get(j)).test(row)) {
            j++;
        }
        return new InvalidInputException(
                "Column \"%s\", data row %d: the value is missing. Fill it in, or use --missing drop or impute.",
                inputs.get(j).name(), cells.firstRow() + row + 1);
    }

    /** Returns which rows have no value in an input. */
    static IntPredicate in(Cells cells, int input, Column column) {
        if (column.type().isNumeric()) {
            double[] values = cells.numbers(input);
            return row -> Double.isNaN(values[row]);
        }
        @Nullable String[] labels = cells.text(input);
        return row -> labels[row] == null;
    }
}
