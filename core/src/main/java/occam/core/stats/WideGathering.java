package occam.core.stats;

import java.util.ArrayList;
import java.util.List;
import occam.core.Execution;
import occam.core.data.Dataset;
import occam.core.data.Design;
import org.jspecify.annotations.Nullable;

/** Reads a design with many columns into whichever is smaller, its rows or their products, in one pass. */
final class WideGathering {
    /** Up to this many columns the products take 1 MB, which is not worth avoiding. */
    private static final int NARROW = 500;

    private final Design design;
    private final @Nullable String weightColumn;
    private final List<Dataset> held = new ArrayList<>();
    private @Nullable Accumulator sums;
    private long rows;

    WideGathering(Design design, @Nullable String weightColumn) {
        this.design = design;
        this.weightColumn = weightColumn;
    }

    CrossProducts read(Execution execution) {
        int width = design.layout().width();
        if (width <= NARROW || (design instanceof Dataset data && isTall(data.size(), width))) {
            return Statistics.gather(design, weightColumn, execution);
        }
        design.scan(execution, batch -> batch, this::take);
        if (sums != null) {
            return sums.statistics();
        }
        Dataset all = design instanceof Dataset data ? data : Dataset.join(design.layout(), held);
        held.clear();
        return weightColumn == null ? ColumnProducts.of(all) : ColumnProducts.weighted(all, all.role(weightColumn));
    }

    private static boolean isTall(long rows, int width) {
        return rows > width && width <= Statistics.MAX_WIDTH;
    }

    private void take(Dataset batch) {
        held.add(batch);
        rows += batch.size();
        if (isTall(rows, design.layout().width())) {
            Accumulator total = sums == null ? new Accumulator(design.layout()) : sums;
            for (Dataset part : held) {
                total.add(part, 0, part.size(), weightColumn == null ? null : part.role(weightColumn));
            }
            held.clear();
            sums = total;
        }
    }
}
