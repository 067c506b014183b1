package occam.report.html;

import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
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

    private record Batch(Dataset chosen, List<Integer> places, int size) {}

    final Dataset data;
    private final long[] places;
    private final long total;

    /** Reads about {@code rows} rows, for a model of so many columns. The choice depends only on a row's place in the table. */
    RowSample(Design design, long rows, Set<Long> setAside, int columns, Execution execution) {
        int wanted = columns > WIDE ? MOST_DRAWN / 4 : MOST_DRAWN;
        List<Batch> batches = new ArrayList<>();
        design.scan(execution, batch -> choose(batch, wanted, rows, setAside), batches::add);
        LongStream.Builder found = LongStream.builder();
        long before = 0;
        for (Batch batch : batches) {
            for (int place : batch.places()) {
                found.add(before + place);
            }
            before += batch.size();
        }
        data = Dataset.join(design.layout(), batches.stream().map(Batch::chosen).toList());
        places = found.build().toArray();
        total = before - setAside.size();
    }

    private static Batch choose(Dataset batch, int wanted, long rows, Set<Long> setAside) {
        int[] chosen = IntStream.range(0, batch.size())
                .filter(i -> Long.remainderUnsigned(Seeds.derive(Seeds.DEFAULT, batch.sourceRow(i)), rows) < wanted
                        && !setAside.contains(batch.sourceRow(i) + 1))
                .toArray();
        return new Batch(batch.rows(chosen), IntStream.of(chosen).boxed().toList(), batch.size());
    }

    /** Returns where a row of {@link #data} stands among all the design's rows. */
    long place(int row) {
        return places[row];
    }

    /** Returns a sentence for a caption, with a space before it, or nothing if every row is drawn. */
    String remark() {
        return data.size() == total
                ? ""
                : " A random " + Numbers.count(data.size()) + " of the " + Numbers.count(total) + " rows are drawn.";
    }
}
