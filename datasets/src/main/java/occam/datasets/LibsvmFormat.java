package occam.datasets;

import ch.randelshofer.fastdoubleparser.JavaDoubleParser;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.Optional;
import occam.core.InvalidInputException;
import occam.core.table.Column;
import occam.core.table.SparseTable;
import occam.core.table.Table;
import occam.datasets.source.Source;

/** Lines of a target and then {@code INDEX:VALUE} pairs, known by the file's name or its start. The target is y, and feature j is xj. */
final class LibsvmFormat {
    private static final int HEAD_BYTES = 200;

    private LibsvmFormat() {}

    static boolean recognises(Source source) throws IOException {
        return isNamed(source.name())
                || source.head(HEAD_BYTES).matches("(?s)[-+.\\deE]+([ \\t]+(\\d+|qid):[-+.\\deE]+){2}\\s.*");
    }

    static boolean isNamed(String name) {
        return name.matches("(?is).*\\.(lib)?svm(\\.gz)?");
    }

    static Table read(Source source, ReadOptions options) throws IOException {
        options.describeGiven().keySet().stream().findFirst().ifPresent(option -> {
            throw new InvalidInputException(
                    "%s is a LIBSVM file, which has one spelling. Leave out --%s.", source.name(), option);
        });
        List<SparseTable.Row> rows = new ArrayList<>();
        try (BufferedReader lines = new BufferedReader(new InputStreamReader(source.open(), StandardCharsets.UTF_8))) {
            long number = 1;
            for (String line = lines.readLine(); line != null; line = lines.readLine(), number++) {
                try {
                    row(line.replace("\uFEFF", "")).ifPresent(rows::add);
                } catch (NumberFormatException e) {
                    throw new InvalidInputException(
                            "%s, line %d: %s A LIBSVM line is a number and then pairs such as 7:0.5, each index once.",
                            source.name(), number, e.getMessage());
                }
            }
        }
        if (rows.isEmpty()) {
            throw new InvalidInputException("%s has no rows. Check the file.", source.name());
        }
        return table(rows);
    }

    /** The target is the first value, and the other places are the file's indices for now. */
    private static Optional<SparseTable.Row> row(String line) {
        int end = line.indexOf('#') < 0 ? line.length() : line.indexOf('#');
        int[] places = new int[end / 4 + 2];
        double[] values = new double[places.length];
        int count = 0;
        boolean ascends = true;
        for (int from = 0, to = 0; from < end; from = ++to) {
            int colon = -1;
            for (; to < end && line.charAt(to) > ' '; to++) {
                colon = line.charAt(to) == ':' ? to : colon;
            }
            if (to > from && !line.startsWith("qid:", from)) {
                try {
                    places[count] = count == 0 ? -1 : Integer.parseInt(line, from, Math.max(from, colon), 10);
                    int start = count == 0 ? from : colon + 1;
                    values[count] = JavaDoubleParser.parseDouble(line, start, to - start);
                } catch (NumberFormatException e) {
                    values[count] = Double.NaN;
                }
                if (!Double.isFinite(values[count]) || (count > 0 && places[count] < 0)) {
                    throw new NumberFormatException(
                            '"' + line.substring(from, Math.min(to, from + 40)) + "\" cannot be read.");
                }
                ascends &= count == 0 || places[count] > places[count - 1];
                count++;
            }
        }
        if (!ascends && Arrays.stream(places, 0, count).distinct().count() < count) {
            throw new NumberFormatException("an index repeats.");
        }
        return count == 0
                ? Optional.empty()
                : Optional.of(new SparseTable.Row(Arrays.copyOf(places, count), Arrays.copyOf(values, count)));
    }

    /** Only the indices that occur get a column, since hashed ones run to millions. A target of −1 and 1 is two classes. */
    private static SparseTable table(List<SparseTable.Row> rows) {
        BitSet met = new BitSet();
        for (SparseTable.Row row : rows) {
            for (int a = 1; a < row.places().length; a++) {
                met.set(row.places()[a]);
            }
        }
        int[] indices = met.stream().toArray();
        for (SparseTable.Row row : rows) {
            int[] places = row.places();
            places[0] = indices.length;
            for (int a = 1; a < places.length; a++) {
                places[a] = Arrays.binarySearch(indices, places[a]);
            }
        }
        List<Column> columns = new ArrayList<>();
        Arrays.stream(indices).forEach(index -> columns.add(new Column("x" + index, Column.Type.NUMBER)));
        boolean classes = rows.stream().allMatch(row -> Math.abs(row.values()[0]) == 1);
        columns.add(new Column("y", classes ? Column.Type.LABEL : Column.Type.NUMBER));
        return SparseTable.of(columns, rows);
    }
}
