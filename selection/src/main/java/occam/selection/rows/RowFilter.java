package occam.selection.rows;

import java.util.Collections;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import occam.core.Execution;
import occam.core.data.Dataset;
import occam.core.data.Design;
import occam.core.data.Layout;

/** The rows of a design that pass a test, chosen as they stream past. */
final class RowFilter implements Design {
    private final Design design;
    private final Function<Dataset, IntPredicate> keeps;

    private RowFilter(Design design, Function<Dataset, IntPredicate> keeps) {
        this.design = design;
        this.keeps = keeps;
    }

    /** Rows that are in memory stay there. */
    static Design of(Design design, Function<Dataset, IntPredicate> keeps) {
        return design instanceof Dataset rows ? kept(rows, keeps.apply(rows)) : new RowFilter(design, keeps);
    }

    static Dataset kept(Dataset rows, IntPredicate keeps) {
        int[] kept = IntStream.range(0, rows.size()).filter(keeps).toArray();
        return kept.length == rows.size() ? rows : rows.rows(kept);
    }

    @Override
    public Layout layout() {
        return design.layout();
    }

    @Override
    public <R> void scan(Execution execution, Function<Dataset, R> work, Consumer<R> inOrder) {
        design.scan(
                execution,
                batch -> {
                    Dataset rows = kept(batch, keeps.apply(batch));
                    return rows.size() == 0 ? List.<R>of() : Collections.singletonList(work.apply(rows));
                },
                results -> results.forEach(inOrder));
    }
}
