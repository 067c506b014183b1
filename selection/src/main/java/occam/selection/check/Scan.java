package occam.selection.check;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.IntPredicate;
import java.util.function.LongToDoubleFunction;
import occam.core.Execution;
import occam.core.Seeds;
import occam.core.data.Dataset;
import occam.core.data.Design;
import occam.core.data.Layout;
import occam.core.data.Role;
import occam.core.family.Response;
import occam.core.fit.Noise;
import occam.core.linalg.Dense;
import occam.core.stats.CrossProducts;
import occam.core.stats.Statistics;
import occam.selection.search.Lazy;

/**
 * What one pass keeps of a design, in bounded memory: its cross-products, each column's extremes, the signs of copies, and runs of
 * rows. None of it depends on the order in which threads deliver batches.
 */
public final class Scan {
    /** The runs take 16 MB, unless the rows are very wide. */
    private static final int MOST_CELLS = 1 << 21;

    private static final int LEAST_ROWS = 2048;
    private static final int RUN = 32;

    private final Design source;
    private final Meaning meaning;
    private final Execution execution;

    /** Those of a long table are gathered as it passes, and a short one's if they are asked for. */
    private final Lazy<Tails> passedTails;

    private final CellHashes passedHashes = new CellHashes();
    final Lazy<Tails> tails;
    final Lazy<CellHashes> hashes;
    private final List<Dataset> runs = new ArrayList<>();
    private final CrossProducts products;
    private final Dataset sample;
    private final Lazy<Map<Role, LongToDoubleFunction>> labels =
            new Lazy<>(() -> meaning().labels().apply(sample()));
    private int held;

    /** A run is kept if its hash ends in this many zeros. Workers may see an earlier value, and offer more. */
    private volatile int sieve;

    /**
     * What the rows stand for, which stays the same when some are left out.
     *
     * @param response the target's family, unless it is Gaussian
     * @param weights the role that weighs the rows
     * @param labels reads the {@link Design#lostLabels} of some of them
     */
    public record Meaning(
            Optional<Response> response,
            Optional<String> weights,
            Function<Dataset, Map<Role, LongToDoubleFunction>> labels) {}

    /** Reads a design once. One too wide for sums is held in memory in any case. */
    public Scan(Design design, Meaning meaning, Execution execution) {
        Noise known = meaning.weights().map(Noise::weights).orElse(Noise.SCALAR);
        Design counted = meaning.weights().isPresent() ? design.mapped(design.layout(), known::counted) : design;
        this.source = design.layout().width() > Statistics.MAX_WIDTH ? counted.load(execution) : counted;
        this.meaning = meaning;
        this.execution = execution;
        int columns = design.layout().width() + 1;
        this.passedTails = new Lazy<>(() -> new Tails(columns, Long.MAX_VALUE));
        this.tails = new Lazy<>(
                () -> isWhole() ? new Tails(columns, sample().size()).add(sample(), execution) : passedTails.get());
        this.hashes = new Lazy<>(() -> isWhole() ? passedHashes.add(sample()) : passedHashes);
        if (source instanceof Dataset rows) {
            this.products = known.products(rows, execution);
            this.sample = rows;
        } else {
            this.products = known.products(new Tap(), execution);
            this.sample = Dataset.join(design.layout(), runs);
            runs.clear();
        }
    }

    /** Reads other rows of the same meaning. */
    public Scan of(Design other) {
        return new Scan(other, meaning, execution);
    }

    /** Reads again the rows that pass a test, which is made for each batch. */
    public Scan where(Function<Dataset, IntPredicate> keeps) {
        return of(filtered(keeps));
    }

    /** Holds about this share of the rows, in runs. */
    public Scan thinned(double share) {
        return of(filtered(rows ->
                        row -> Math.floorMod(Seeds.derive(1, rows.sourceRow(row) / RUN), 1 << 20) < share * (1 << 20))
                .load(execution));
    }

    Design filtered(Function<Dataset, IntPredicate> keeps) {
        return design().mapped(source.layout(), rows -> rows.where(keeps.apply(rows)));
    }

    public Meaning meaning() {
        return meaning;
    }

    public boolean hasClasses() {
        return meaning.response()
                .filter(response -> response.family().hasClasses())
                .isPresent();
    }

    public Execution execution() {
        return execution;
    }

    /** Returns the cross-products under the rows' own weights. */
    public CrossProducts products() {
        return products;
    }

    /** Returns the least target of all the rows. */
    public double leastTarget() {
        return tails.get().least(source.layout().width());
    }

    /** Returns whether the sample has all the rows. */
    public boolean isWhole() {
        return sieve == 0;
    }

    /** Returns all the rows, from memory if they fitted there. */
    public Design design() {
        return isWhole() ? sample : source;
    }

    /** Returns all the rows if they are few, and otherwise runs of them from all over the table. */
    public Dataset sample() {
        return sample;
    }

    /** Returns the {@link Design#lostLabels} of the sample, which are read once. */
    public Map<Role, LongToDoubleFunction> labels() {
        return labels.get();
    }

    /** Returns whether a row of the sample comes straight after the one before it. */
    public boolean follows(int row) {
        return isWhole() || sample.sourceRow(row) / RUN == sample.sourceRow(row - 1) / RUN;
    }

    /** Returns the weights of some rows in a new array, scaled as in the products. */
    public double[] weights(Dataset rows) {
        return meaning.weights()
                .map(column -> Dense.scale(rows.role(column).clone(), 1 / products.meanWeight()))
                .orElseGet(() -> Dense.ones(rows.size()));
    }

    private void note(Dataset batch) {
        passedTails.get().add(batch, Execution.SERIAL);
        passedHashes.add(batch);
    }

    private Dataset sifted(Dataset rows) {
        int zeros = sieve;
        return zeros == 0
                ? rows
                : rows.where(row -> Long.numberOfTrailingZeros(Seeds.derive(0, rows.sourceRow(row) / RUN)) >= zeros);
    }

    private synchronized void hold(Dataset offered, boolean noted) {
        if (!noted && !isWhole()) {
            note(offered);
        }
        Dataset rows = sifted(offered);
        if (rows.size() > 0) {
            runs.add(rows);
            held += rows.size();
        }
        while (held > Math.max(LEAST_ROWS, MOST_CELLS / (source.layout().width() + 1))) {
            if (isWhole()) {
                runs.forEach(this::note);
            }
            sieve = sieve + 1;
            runs.replaceAll(this::sifted);
            runs.removeIf(run -> run.size() == 0);
            held = runs.stream().mapToInt(Dataset::size).sum();
        }
    }

    private record Tapped<R>(R result, Dataset runs, boolean noted) {}

    /** The design, looked at on its way to the cross-products. */
    private final class Tap implements Design {
        @Override
        public Layout layout() {
            return source.layout();
        }

        @Override
        public <R> void scan(Execution how, Function<Dataset, R> work, Consumer<R> inOrder) {
            source.scan(
                    how,
                    batch -> {
                        boolean isLong = !isWhole();
                        if (isLong) {
                            note(batch);
                        }
                        return new Tapped<>(work.apply(batch), isLong ? sifted(batch) : batch, isLong);
                    },
                    tapped -> {
                        hold(tapped.runs(), tapped.noted());
                        inOrder.accept(tapped.result());
                    });
        }
    }

    /** Scans rows that are in memory and have no weights. Their family is Gaussian unless it is given. */
    public static Scan of(Dataset data, Optional<Response> response, Execution execution) {
        return new Scan(data, new Meaning(response, Optional.empty(), rows -> Map.of()), execution);
    }
}
