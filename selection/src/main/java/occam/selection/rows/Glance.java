package occam.selection.rows;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Function;
import occam.core.Execution;
import occam.core.Seeds;
import occam.core.data.Dataset;
import occam.core.data.Design;
import occam.core.data.Layout;
import occam.core.stats.CrossProducts;
import occam.core.stats.Statistics;

/**
 * What one pass keeps of a design, in bounded memory: its cross-products, each column's extremes, the signs of copies,
 * and runs of rows. None of it depends on the order in which threads deliver batches.
 */
public final class Glance {
    /** The runs take 16 MB, unless the rows are very wide. */
    private static final int MOST_CELLS = 1 << 21;

    private static final int LEAST_ROWS = 2048;
    private static final int RUN = 32;

    private final Design source;
    private final Tails tails;
    private final Copies copies;
    private final List<Dataset> runs = new ArrayList<>();
    private final CrossProducts products;
    private final Dataset sample;
    private int held;

    /** A run is kept if its hash ends in this many zeros. Workers may see an earlier value, and offer more. */
    private volatile int sieve;

    private Glance(Design design, Execution execution) {
        this.source = design;
        this.tails =
                new Tails(design.layout().width() + 1, design instanceof Dataset rows ? rows.size() : Long.MAX_VALUE);
        this.copies = new Copies();
        if (design instanceof Dataset rows) {
            note(rows);
            this.products = CrossProducts.of(rows, execution);
            this.sample = rows;
        } else {
            this.products = CrossProducts.of(new Tap(), execution);
            this.sample = Dataset.join(design.layout(), runs);
            runs.clear();
        }
    }

    /** Reads a design once. One too wide for sums is held in memory in any case. */
    public static Glance of(Design design, Execution execution) {
        return new Glance(design.layout().width() > Statistics.MAX_WIDTH ? design.load(execution) : design, execution);
    }

    /** Returns the cross-products with every row counting alike. */
    public CrossProducts products() {
        return products;
    }

    /** Returns all the rows, from memory if they fitted there. */
    public Design design() {
        return sieve == 0 ? sample : source;
    }

    /** Returns all the rows if they are few, and otherwise runs of them from all over the table. */
    public Dataset sample() {
        return sample;
    }

    /** Returns whether a row of the sample comes straight after the one before it. */
    boolean follows(int row) {
        return sieve == 0 || sample.sourceRow(row) / RUN == sample.sourceRow(row - 1) / RUN;
    }

    Tails tails() {
        return tails;
    }

    /** Returns a glance at the rows with each copied one counted once, which is this one if there are no copies. */
    public Glance withoutCopies(Execution execution) {
        return copies.removed(this, execution)
                .map(distinct -> of(distinct, execution))
                .orElse(this);
    }

    private void note(Dataset batch) {
        tails.add(batch);
        copies.add(batch);
    }

    private Dataset sifted(Dataset rows) {
        int zeros = sieve;
        return RowFilter.kept(
                rows, row -> Long.numberOfTrailingZeros(Seeds.derive(0, rows.sourceRow(row) / RUN)) >= zeros);
    }

    private synchronized void hold(Dataset offered) {
        Dataset rows = sifted(offered);
        if (rows.size() > 0) {
            runs.add(rows);
            held += rows.size();
        }
        while (held > Math.max(LEAST_ROWS, MOST_CELLS / (source.layout().width() + 1))) {
            sieve = sieve + 1;
            runs.replaceAll(this::sifted);
            runs.removeIf(run -> run.size() == 0);
            held = runs.stream().mapToInt(Dataset::size).sum();
        }
    }

    private record Tapped<R>(R result, Dataset runs) {}

    /** The design, looked at on its way to the cross-products. */
    private final class Tap implements Design {
        @Override
        public Layout layout() {
            return source.layout();
        }

        @Override
        public <R> void scan(Execution execution, Function<Dataset, R> work, Consumer<R> inOrder) {
            source.scan(
                    execution,
                    batch -> {
                        note(batch);
                        return new Tapped<>(work.apply(batch), sifted(batch));
                    },
                    tapped -> {
                        hold(tapped.runs());
                        inOrder.accept(tapped.result());
                    });
        }
    }
}
