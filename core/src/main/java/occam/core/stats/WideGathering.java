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
    private final List<Dataset> held = new ArrayList<>();
    private @Nullable Accumulator sums;
    private long rows;

    WideGathering(Design design) {
        this.design = design;
    }

    static boolean suits(Design design) {
        return design.layout().width() > NARROW;
    }

    CrossProducts read(Execution execution) {
        design.scan(execution, batch -> batch, this::take);
        if (sums != null) {
            return sums.statistics();
        }
        Dataset all = held.size() == 1 ? held.get(0) : Dataset.join(design.layout(), held);
        held.clear();
        return ColumnProducts.of(all);
    }

    private void take(Dataset batch) {
        held.add(batch);
        rows += batch.size();
        int width = design.layout().width();
        if (rows > width && width <= Statistics.MAX_WIDTH) {
            Accumulator total = sums == null ? new Accumulator(design.layout()) : sums;
            held.forEach(rowsHeld -> total.add(rowsHeld, 0, rowsHeld.size(), null));
            held.clear();
            sums = total;
        }
    }
}
