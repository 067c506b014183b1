package occam.core.encoding;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import occam.core.Execution;
import occam.core.Seeds;
import occam.core.data.Dataset;
import occam.core.data.Design;
import occam.core.table.Cells;
import occam.core.table.Column;
import occam.core.table.Table;

/** Reads part of the rows, for what an encoding cannot learn from a survey of each column, or needs none for. */
final class Samples {
    private static final int LEAST_ROWS = 1000;
    private static final int MOST_CELLS = 4_000_000;

    private Samples() {}

    private static final class SeenEnough extends RuntimeException {
        private static final long serialVersionUID = 1L;
    }

    /** Shows a table's batches in order for as long as more are wanted, and returns whether they still were at the end. */
    static boolean readWhile(Table table, List<Column> columns, Execution execution, Predicate<Cells> wantsMore) {
        try {
            table.scan(columns, execution, cells -> cells, cells -> {
                if (!wantsMore.test(cells)) {
                    throw new SeenEnough();
                }
            });
            return true;
        } catch (SeenEnough e) {
            return false;
        }
    }

    /** Keeps the rows whose places hash lowest, so that the sample does not depend on the batches. */
    static Dataset of(Design design, int most, Execution execution) {
        int wanted = Math.max(
                LEAST_ROWS, Math.min(most, MOST_CELLS / (design.layout().width() + 1)));
        List<Dataset> held = new ArrayList<>();
        long[] limit = {Long.MAX_VALUE};
        Runnable thin = () -> {
            Dataset all = Dataset.join(design.layout(), held);
            limit[0] = IntStream.range(0, all.size())
                    .mapToLong(row -> key(all, row))
                    .sorted()
                    .skip(wanted - 1)
                    .findFirst()
                    .orElse(limit[0]);
            held.clear();
            held.add(upTo(limit[0], all));
        };
        design.scan(execution, batch -> batch, batch -> {
            held.add(upTo(limit[0], batch));
            if (held.stream().mapToInt(Dataset::size).sum() > 2 * wanted) {
                thin.run();
            }
        });
        thin.run();
        return held.get(0);
    }

    private static Dataset upTo(long limit, Dataset rows) {
        return rows.rows(IntStream.range(0, rows.size())
                .filter(row -> key(rows, row) <= limit)
                .toArray());
    }

    private static long key(Dataset rows, int row) {
        return Seeds.derive(Seeds.DEFAULT, rows.sourceRow(row));
    }
}
