package occam.datasets;

import de.siegmar.fastcsv.reader.CsvReader;
import de.siegmar.fastcsv.reader.CsvRecord;
import java.io.IOException;
import java.io.InputStreamReader;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.IntStream;
import occam.core.Execution;
import occam.core.InvalidInputException;
import occam.core.table.Cells;
import occam.core.table.Column;
import occam.core.table.Table;
import org.jspecify.annotations.Nullable;

/** A clean comma-separated file, held in memory. */
final class CsvTable implements Table {
    private final List<List<String>> rows;
    private final List<Column> columns;

    CsvTable(Source source, ReadOptions options) {
        try (CsvReader<CsvRecord> reader =
                CsvReader.builder().ofCsvRecord(new InputStreamReader(source.open(), options.encoding()))) {
            List<List<String>> all = reader.stream().map(CsvRecord::getFields).toList();
            rows = all.subList(1, all.size());
            columns = IntStream.range(0, all.get(0).size())
                    .mapToObj(j -> new Column(all.get(0).get(j), type(j)))
                    .toList();
        } catch (IOException e) {
            throw new InvalidInputException("Cannot read %s: %s.", source.name(), e.getMessage());
        }
    }

    private Column.Type type(int column) {
        long words = rows.stream()
                .map(row -> row.get(column))
                .filter(cell -> !missing(cell) && Double.isNaN(number(cell)))
                .count();
        return 2 * words > rows.size() ? Column.Type.LABEL : Column.Type.NUMBER;
    }

    private static boolean missing(String cell) {
        return cell.isBlank() || cell.equals("NA") || cell.equals("NaN");
    }

    private static double number(String cell) {
        try {
            return new BigDecimal(cell.strip()).doubleValue();
        } catch (NumberFormatException e) {
            return Double.NaN;
        }
    }

    @Override
    public List<Column> columns() {
        return columns;
    }

    @Override
    public <R> void scan(List<Column> wanted, Execution execution, Function<Cells, R> work, Consumer<R> inOrder) {
        List<String> names = names();
        int[] positions =
                wanted.stream().mapToInt(column -> names.indexOf(column.name())).toArray();
        inOrder.accept(work.apply(new Cells() {
            @Override
            public int size() {
                return rows.size();
            }

            @Override
            public double[] numbers(int column) {
                return rows.stream()
                        .mapToDouble(row -> number(row.get(positions[column])))
                        .toArray();
            }

            @Override
            public @Nullable String[] text(int column) {
                boolean verbatim = wanted.get(column).type() == Column.Type.VERBATIM;
                return rows.stream()
                        .map(row -> row.get(positions[column]))
                        .map(cell -> verbatim ? cell : missing(cell) ? null : cell.strip())
                        .toArray(String[]::new);
            }

            @Override
            public List<Fault> faults() {
                List<Fault> faults = new ArrayList<>();
                for (int i = 0; i < size(); i++) {
                    for (int j = 0; j < positions.length; j++) {
                        String cell = rows.get(i).get(positions[j]);
                        if (wanted.get(j).type() == Column.Type.NUMBER
                                && !missing(cell)
                                && Double.isNaN(number(cell))) {
                            faults.add(new Fault(
                                    i,
                                    "Column \"" + wanted.get(j).name() + "\", data row " + (i + 1) + ": \"" + cell
                                            + "\" is not a number."));
                        }
                    }
                }
                return faults;
            }

            @Override
            public long firstRow() {
                return 0;
            }
        }));
    }
}
