package occam.benchmarks.harness;

import de.siegmar.fastcsv.writer.CsvWriter;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.channels.FileChannel;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import occam.core.Execution;
import occam.core.data.Dataset;
import occam.core.data.Design;
import occam.core.table.Cells;
import occam.core.table.Column;
import occam.core.table.Table;
import occam.pipeline.Problem;

/** Writes data at full precision for a peer to read. Each method returns the file. */
public final class PeerInput {
    private PeerInput() {}

    /** Writes every column. Dates become days since 1970, and missing cells are empty. */
    public static Path write(Table table, Path file) throws IOException {
        List<Column> columns = table.columns();
        try (CsvWriter csv = CsvWriter.builder().build(file)) {
            csv.writeRecord(table.names());
            table.scan(columns, Execution.DEFAULTS, cells -> cells, cells -> {
                for (int row = 0; row < cells.size(); row++) {
                    csv.writeRecord(record(cells, columns, row));
                }
            });
        }
        return file;
    }

    /** Writes the features, then the target, then the roles. */
    public static Path write(Design design, Path file) throws IOException {
        return write(Problem.of(design).table(), file);
    }

    private static String[] record(Cells cells, List<Column> columns, int row) {
        String[] fields = new String[columns.size()];
        Arrays.setAll(
                fields,
                j -> columns.get(j).type().isNumeric()
                        ? text(cells.numbers(j)[row])
                        : Objects.toString(cells.text(j)[row], ""));
        return fields;
    }

    private static String text(double value) {
        return Double.isNaN(value) ? "" : Double.toString(value);
    }

    /** Writes little-endian doubles, column after column with the target last, and returns the file. */
    public static Path writeDoubles(Dataset data, Path file) {
        ByteBuffer bytes = ByteBuffer.allocate(Double.BYTES * data.size()).order(ByteOrder.LITTLE_ENDIAN);
        try (FileChannel channel = FileChannel.open(file, StandardOpenOption.CREATE, StandardOpenOption.WRITE)) {
            for (int j = 0; j <= data.layout().width(); j++) {
                bytes.clear().asDoubleBuffer().put(data.column(j));
                while (bytes.hasRemaining()) {
                    channel.write(bytes);
                }
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return file;
    }
}
