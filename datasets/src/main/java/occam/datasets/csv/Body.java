package occam.datasets.csv;

import java.io.IOException;
import java.io.InputStream;
import java.util.Iterator;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.Stream;
import occam.core.Execution;
import occam.datasets.grid.CellBlock;
import occam.datasets.grid.CellGrid;
import occam.datasets.grid.Dialect;
import occam.datasets.records.Chunks;
import occam.datasets.records.Chunks.Chunk;
import occam.datasets.records.Records;
import occam.datasets.records.Tokenizer;
import occam.datasets.source.Limits;
import occam.datasets.source.Source;
import occam.datasets.source.Text;

/**
 * The rows below a header, read chunk by chunk in parallel.
 *
 * @param keepsEmptyRows whether a row of empty cells counts as a row
 */
public record Body(Text text, Shape shape, Dialect dialect, boolean keepsEmptyRows) implements CellGrid {

    /** Wide rows get larger chunks, since a batch costs something for each column. */
    private static final int FEWEST_ROWS = 32;

    /** A thread has three chunks under way, each of which may grow tenfold as it is read. */
    private static final int MEMORY_PER_CHUNK_BYTE = 30;

    public static CellGrid of(Text text, Dialect dialect) {
        try {
            return new Body(text, Shape.find(text, dialect), dialect, false);
        } catch (IOException e) {
            throw Source.unreadable(text.name(), e);
        }
    }

    @Override
    public List<String> names() {
        return shape.names();
    }

    @Override
    public List<String> warnings() {
        return Stream.concat(text.warnings().stream(), shape.warnings().stream())
                .toList();
    }

    @Override
    public Optional<Byte> separator() {
        return text.isSheet() ? Optional.empty() : Optional.of(shape.separator());
    }

    @Override
    public String format(int cell) {
        return text.isSheet() ? text.formats().get(cell) : "";
    }

    @Override
    public CellGrid withEmptyRows() {
        return new Body(text, shape, dialect, true);
    }

    @Override
    public <R> R sample(Function<CellBlock, R> work) {
        return reading(jobs -> work.apply(split(jobs.next())));
    }

    @Override
    public <R> void scan(int[] cells, Execution execution, Function<CellBlock, R> work, Consumer<R> inOrder) {
        long size = text.source().size();
        long affordable = Runtime.getRuntime().maxMemory() / MEMORY_PER_CHUNK_BYTE / chunkBytes();
        long useful = size > 0 && size < chunkBytes() ? 1 : Math.max(1, affordable);
        Execution bounded = execution.withThreads((int) Math.min(execution.threads(), useful));
        reading(jobs -> {
            bounded.forEach(jobs, job -> work.apply(split(job)), inOrder);
            return this;
        });
    }

    private int chunkBytes() {
        return (int) Math.min(Limits.ROW_BYTES, Math.max(Limits.CHUNK_BYTES, (long) FEWEST_ROWS * shape.rowBytes()));
    }

    private <R> R reading(Function<Iterator<Job>, R> reader) {
        try (InputStream in = text.source().open()) {
            in.skipNBytes(shape.offset());
            Chunks chunks = new Chunks(text.name(), in, shape.separator(), chunkBytes());
            Job first = new Job(
                    chunks.next(),
                    CompletableFuture.completedFuture(new Position(0, shape.line())),
                    new CompletableFuture<>());
            return reader.apply(Stream.iterate(
                            first,
                            Objects::nonNull,
                            job -> chunks.hasNext()
                                    ? new Job(chunks.next(), job.end(), new CompletableFuture<>())
                                    : null)
                    .iterator());
        } catch (IOException e) {
            throw Source.unreadable(text.name(), e);
        }
    }

    /**
     * Numbering a chunk's rows needs the count of all before it. Its predecessor started earlier and publishes that as
     * soon as it is split, before any cell is parsed, so the wait is short.
     */
    private ChunkRows split(Job job) {
        try {
            Chunk chunk = job.chunk();
            Records records =
                    new Tokenizer(text, chunk.bytes(), shape.separator(), chunk.whole()).split(0, Integer.MAX_VALUE);
            int[] rows = ChunkRows.rowsAmong(records, this);
            Position start = job.start().get();
            job.end().complete(new Position(start.row + rows.length, start.line + records.line(records.size())));
            records.requireSound(text, start.line);
            return new ChunkRows(this, records, rows, start.row, start.line, chunk.last());
        } catch (InterruptedException | ExecutionException e) {
            Thread.currentThread().interrupt();
            throw new CancellationException("Interrupted.");
        } finally {
            job.end().complete(new Position(0, 0)); // after a failure, which ends the scan, nobody may be left waiting
        }
    }

    private record Job(Chunk chunk, CompletableFuture<Position> start, CompletableFuture<Position> end) {}

    /** How many rows and lines come before a chunk. */
    private record Position(long row, long line) {}
}
