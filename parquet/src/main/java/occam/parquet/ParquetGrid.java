package occam.parquet;

import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Iterator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CancellationException;
import java.util.concurrent.Semaphore;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.Stream;
import occam.core.Execution;
import occam.core.InvalidInputException;
import occam.core.Words;
import occam.datasets.grid.CellBlock;
import occam.datasets.grid.CellGrid;
import occam.datasets.grid.StoredBlock;
import occam.datasets.grid.StoredValues;
import occam.datasets.source.Limits;
import occam.datasets.source.Source;

/** The rows of Parquet files, in blocks that run on across row groups and parts, so that their layout changes no result. */
final class ParquetGrid implements CellGrid {
    /** A thread holds a block and a few copies of it, beside the pages that all threads share. */
    private static final long MEMORY_A_THREAD = 96L * Limits.MEGABYTE;

    private final List<String> names = new ArrayList<>();
    private final List<List<Stretch>> columns = new ArrayList<>();
    private final Set<String> setAside = new LinkedHashSet<>();
    private final List<String> warnings = new ArrayList<>();
    private long rows;

    ParquetGrid(PartFiles parts) throws IOException {
        List<Footer> footers = new ArrayList<>();
        for (PartFiles.PartFile part : parts.all) {
            Footer footer = Footer.read(part.source());
            part.partition().forEach((name, text) -> {
                if (!footer.names.contains(name)) {
                    Stretch constant = new Stretch(footer.rows, () -> (into, row) -> into.setText(row, text));
                    footer.add(footer.names.size(), name, List.of(constant));
                }
            });
            if (footers.isEmpty()) {
                names.addAll(footer.names);
                names.forEach(name -> columns.add(new ArrayList<>()));
            }
            append(footer, part.source(), parts.all.get(0).source());
            footers.add(footer);
        }
        addNamelessIndex(footers);
        warn("Left out of the folder, as not Parquet files: %s.", parts.others.stream());
        warn(
                "Read as seconds, as the cells are durations: %s.",
                footers.stream().flatMap(footer -> footer.durations.stream()));
        warn(
                "Left out, as pandas stored only its range, and that for other rows: the index %s. Write it with index=True.",
                footers.stream().flatMap(footer -> footer.lost.stream()));
    }

    /** pandas stores the index of only those parts in which it is no range. */
    private void addNamelessIndex(List<Footer> footers) {
        int levels = footers.get(0).nameless.size();
        if (footers.stream().anyMatch(footer -> footer.nameless.size() != levels)) {
            warnings.add("A row index without a name was left out, as not all parts have it.");
            return;
        }
        for (int level = 0; level < levels; level++) {
            List<Stretch> column = new ArrayList<>();
            for (Footer footer : footers) {
                column.addAll(footer.nameless.get(level));
            }
            names.add(level, "");
            columns.add(level, column);
        }
    }

    private void warn(String sentence, Stream<String> about) {
        List<String> named = about.distinct().toList();
        if (!named.isEmpty()) {
            warnings.add(sentence.formatted(Words.quoted(named)));
        }
    }

    private void append(Footer footer, Source part, Source first) {
        boolean sameOrder = footer.names.equals(names);
        if (!sameOrder) {
            List<String> differing = Stream.concat(names.stream(), footer.names.stream())
                    .filter(name ->
                            Collections.frequency(names, name) != 1 || Collections.frequency(footer.names, name) != 1)
                    .distinct()
                    .toList();
            if (!differing.isEmpty()) {
                throw new InvalidInputException(
                        "%s and %s are not parts of one table: they differ in %s. Name one file, or give all parts the same columns.",
                        first.name(), part.name(), Words.quoted(differing));
            }
        }
        for (int cell = 0; cell < names.size(); cell++) {
            columns.get(cell).addAll(footer.columns.get(sameOrder ? cell : footer.names.indexOf(names.get(cell))));
        }
        setAside.addAll(footer.setAside);
        rows += footer.rows;
    }

    @Override
    public List<String> names() {
        return names;
    }

    @Override
    public List<String> setAside() {
        return List.copyOf(setAside);
    }

    @Override
    public List<String> warnings() {
        return warnings;
    }

    @Override
    public <R> R sample(Function<CellBlock, R> work) {
        int size = (int) Math.min(rows, StoredBlock.sampleRows(names.size()));
        StoredValues[] values = new StoredValues[names.size()];
        Arrays.setAll(values, cell -> new ColumnReader(columns.get(cell)).next(size));
        return work.apply(new StoredBlock(0, size, size == rows, values));
    }

    /**
     * A column must be read in order, so each block follows its predecessor one column behind. That started earlier,
     * and passes a permit for each column that it has read.
     */
    @Override
    public <R> void scan(int[] cells, Execution execution, Function<CellBlock, R> work, Consumer<R> inOrder) {
        List<ColumnReader> readers = Arrays.stream(cells)
                .mapToObj(cell -> new ColumnReader(columns.get(cell)))
                .toList();
        int step = StoredBlock.blockRows(cells.length);
        Iterator<Turn> turns = Stream.iterate(
                        new Turn(0, new Semaphore(cells.length), new Semaphore(0)),
                        turn -> turn.row() < rows,
                        turn -> new Turn(turn.row() + step, turn.after(), new Semaphore(0)))
                .iterator();
        AtomicLong failedAt = new AtomicLong(Long.MAX_VALUE);
        long affordable = Math.max(1, Runtime.getRuntime().maxMemory() / MEMORY_A_THREAD);
        Execution bounded = execution.withThreads((int) Math.min(execution.threads(), affordable));
        bounded.forEach(turns, turn -> work.apply(read(turn, cells, readers, failedAt)), inOrder);
    }

    /** A block that fails lets those behind it through, to fail too, so that nobody is left waiting. */
    private CellBlock read(Turn turn, int[] cells, List<ColumnReader> readers, AtomicLong failedAt) {
        int size = (int) Math.min(StoredBlock.blockRows(cells.length), rows - turn.row());
        StoredValues[] values = new StoredValues[names.size()];
        try {
            for (int j = 0; j < cells.length; j++) {
                turn.before().acquireUninterruptibly();
                if (failedAt.get() < turn.row()) {
                    throw new CancellationException("An earlier block failed.");
                }
                values[cells[j]] = readers.get(j).next(size);
                turn.after().release();
            }
        } catch (RuntimeException | Error e) {
            failedAt.accumulateAndGet(turn.row(), Math::min);
            turn.after().release(cells.length);
            throw e;
        }
        return new StoredBlock(turn.row(), size, turn.row() + size == rows, values);
    }

    private record Turn(long row, Semaphore before, Semaphore after) {}

    /** A place in one column. */
    private static final class ColumnReader {
        private final Iterator<Stretch> stretches;
        private Stretch.Cursor cursor = (into, row) -> {};
        private long left;

        ColumnReader(List<Stretch> column) {
            stretches = column.iterator();
        }

        StoredValues next(int size) {
            StoredValues values = new StoredValues(size);
            for (int row = 0; row < size; row++, left--) {
                while (left == 0) {
                    Stretch stretch = stretches.next();
                    cursor = stretch.opener().get();
                    left = stretch.rows();
                }
                cursor.copy(values, row);
            }
            return values;
        }
    }
}
