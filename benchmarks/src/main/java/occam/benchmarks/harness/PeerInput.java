package occam.benchmarks.harness;

import de.siegmar.fastcsv.writer.CsvWriter;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.channels.FileChannel;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.List;
import java.util.Objects;
import java.util.stream.IntStream;
import occam.core.Execution;
import occam.core.data.Dataset;
import occam.core.data.Design;
import occam.core.data.Rows;
import occam.core.table.Cells;
import occam.core.table.Column;
import occam.core.table.Table;

/** Writes data at full precision for a peer to read. Each method returns the file. */
public final class PeerInput {
    private PeerInput() {}

    /** Writes every column. Dates become days since 1970, and missing cells are empty. */
    public static Path write(Table table, Path file) throws IOException {
        List<Column> columns = table.columns();
        try (CsvWriter csv = CsvWriter.builder().build(file)) {
            csv.writeRecord(table.names());
            table.scan(
                    columns,
                    Execution.DEFAULTS,
                    cells -> records(cells.size(), columns.size(), (i, j) -> cell(cells, columns.get(j), i, j)),
                    records -> records.forEach(csv::writeRecord));
        }
        return file;
    }

    /** Writes the features, then the target, then the roles. */
    public static Path write(Design design, Path file) throws IOException {
        int width = design.layout().width() + 1 + design.layout().roles().size();
        try (CsvWriter csv = CsvWriter.builder().build(file)) {
            records(1, width, (i, j) -> Rows.name(design.layout(), j)).forEach(csv::writeRecord);
            design.scan(
                    Execution.DEFAULTS,
                    batch -> records(batch.size(), width, (i, j) -> Double.toString(batch.column(j)[i])),
                    records -> records.forEach(csv::writeRecord));
        }
        return file;
    }

    private interface Text {
        String at(int row, int column);
    }

    private static List<List<String>> records(int rows, int columns, Text text) {
        return IntStream.range(0, rows)
                .mapToObj(i ->
                        IntStream.range(0, columns).mapToObj(j -> text.at(i, j)).toList())
                .toList();
    }

    private static String cell(Cells cells, Column column, int i, int j) {
        if (column.type() == Column.Type.LABEL) {
            return Objects.toString(cells.text(j)[i], "");
        }
        double value = cells.numbers(j)[i];
        return Double.isNaN(value) ? "" : Double.toString(value);
    }

    /** Writes little-endian doubles, column after column with the target last, and returns the file. */
    public static Path writeDoubles(Dataset data, Path file) throws IOException {
        ByteBuffer bytes = ByteBuffer.allocate(Double.BYTES * data.size()).order(ByteOrder.LITTLE_ENDIAN);
        try (FileChannel channel = FileChannel.open(file, StandardOpenOption.CREATE, StandardOpenOption.WRITE)) {
            for (int j = 0; j <= data.layout().width(); j++) {
                bytes.clear().asDoubleBuffer().put(data.column(j));
                while (bytes.hasRemaining()) {
                    channel.write(bytes);
                }
            }
        }
        return file;
    }
}
