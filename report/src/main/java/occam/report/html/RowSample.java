package occam.report.html;

import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.concurrent.atomic.LongAdder;
import java.util.function.LongPredicate;
import occam.core.Execution;
import occam.core.Seeds;
import occam.core.data.Dataset;
import occam.core.data.Design;
import occam.report.format.Numbers;

/** The rows to draw: all of them, or so many at random that a figure stays legible and small. */
final class RowSample {
    private static final int MOST_DRAWN = 2000;

    /** A forecast takes time quadratic in the model's columns, so past this many a quarter of the rows are drawn. */
    private static final int WIDE = 500;

    final Dataset data;
    private final long total;

    /** Reads about {@code rows} rows, for a model of so many columns. The choice depends only on a row's place in the table. */
    RowSample(Design design, long rows, Set<Long> setAside, int columns, Execution execution) {
        int wanted = columns > WIDE ? MOST_DRAWN / 4 : MOST_DRAWN;
        LongPredicate drawn = place -> Long.remainderUnsigned(Seeds.derive(Seeds.DEFAULT, place), rows) < wanted
                && !setAside.contains(place + 1);
        LongAdder read = new LongAdder();
        List<Dataset> batches = new ArrayList<>();
        design.scan(
                execution,
                batch -> {
                    read.add(batch.size());
                    return batch.where(i -> drawn.test(batch.sourceRow(i)));
                },
                batches::add);
        data = Dataset.join(design.layout(), batches);
        total = read.sum() - setAside.size();
    }

    /** Returns a sentence for a caption, with a space before it, or nothing if every row is drawn. */
    String remark() {
        return data.size() == total
                ? ""
                : " A random " + Numbers.count(data.size()) + " of the " + Numbers.count(total) + " rows are drawn.";
    }
}
