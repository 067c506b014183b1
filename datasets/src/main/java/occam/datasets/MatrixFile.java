package occam.datasets;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import occam.core.InvalidInputException;
import occam.core.fit.GivenMatrix;
import occam.core.linalg.Matrix;
import occam.datasets.cells.Decimals;

/**
 * Reads a square matrix from text, as a spreadsheet, R, pandas or NumPy saves one: with commas, semicolons, tabs or
 * spaces between the numbers, and with or without a header and row names.
 */
public final class MatrixFile {

    private final Path file;

    private final List<double[]> rows = new ArrayList<>();
    private List<String> first = List.of();

    /** Known from the first line on. */
    private char separator;

    private MatrixFile(Path file) {
        this.file = file;
    }

    /** Reads the file. A header that names the feature columns says which row stands for which. */
    public static GivenMatrix read(Path file) {
        if (!Files.isRegularFile(file)) {
            throw new InvalidInputException("There is no matrix file \"%s\". Check the name after matrix:.", file);
        }
        MatrixFile matrix = new MatrixFile(file);
        try (Stream<String> lines = Files.lines(file)) {
            lines.filter(line -> !line.isBlank() && !line.startsWith("#"))
                    .forEach(line -> matrix.add(matrix.cells(line.replace("\uFEFF", ""))));
        } catch (IOException | UncheckedIOException e) {
            throw new InvalidInputException("Cannot read the matrix \"%s\". Save it as CSV in UTF-8.", file);
        }
        return matrix.assemble();
    }

    /** Splits at the separators that are not inside quotes. */
    private List<String> cells(String line) {
        if (separator == 0) {
            separator = (char)
                    "\t;,".chars().filter(c -> line.indexOf(c) >= 0).findFirst().orElse(' ');
        }
        List<String> cells = new ArrayList<>();
        boolean quoted = false;
        int start = 0;
        for (int i = 0; i <= line.length(); i++) {
            if (i == line.length() || (line.charAt(i) == separator && !quoted)) {
                cells.add(line.substring(start, i).replace("\"", "").strip());
                start = i + 1;
            } else if (line.charAt(i) == '"') {
                quoted = !quoted;
            }
        }
        cells.removeIf(cell -> separator == ' ' && cell.isEmpty());
        return cells;
    }

    private void add(List<String> cells) {
        if (cells.stream().allMatch(String::isEmpty)) {
            return;
        }
        if (Math.max(cells.size() - 1, rows.size()) > GivenMatrix.MAX_SIZE) {
            throw new InvalidInputException(
                    "The matrix \"%s\" is too large: a given matrix has at most %,d rows and columns.",
                    file, GivenMatrix.MAX_SIZE);
        }
        first = rows.isEmpty() ? cells : first;
        rows.add(cells.stream().mapToDouble(this::number).toArray());
    }

    /** Returns NaN for text. */
    private double number(String cell) {
        return Decimals.parse(separator == ',' ? cell : cell.replace(',', '.'), (byte) '.');
    }

    /** A header holds text, or counts its columns from 0 or 1 above a square. Row names are one column too many. */
    private GivenMatrix assemble() {
        if (rows.isEmpty()) {
            throw new InvalidInputException("The matrix \"%s\" is empty. Give a row of numbers on each line.", file);
        }
        double[] top = rows.get(0);
        boolean counts = top.length == rows.size() - 1
                && (top[0] == 0 || top[0] == 1)
                && IntStream.range(0, top.length).allMatch(j -> top[j] == top[0] + j);
        boolean header = rows.size() > 1
                && (counts
                        || first.get(0).isEmpty()
                        || IntStream.range(0, top.length).allMatch(j -> Double.isNaN(top[j])));
        List<double[]> body = rows.subList(header ? 1 : 0, rows.size());
        boolean named = body.stream().allMatch(row -> Double.isNaN(row[0]))
                || (header
                        && body.get(0).length == body.size() + 1
                        && (top.length == body.size() || first.get(0).isEmpty()));
        int skip = named ? 1 : 0;
        int width = body.get(0).length - skip;
        for (int i = 0; i < body.size(); i++) {
            requireNumbers(body.get(i), i, skip, width);
        }
        Matrix entries = Matrix.tabulate(body.size(), width, (i, j) -> body.get(i)[j + skip]);
        List<String> labels = header ? first.subList(Math.max(0, first.size() - width), first.size()) : List.of();
        return new GivenMatrix(file.toString(), Optional.of(entries), labels);
    }

    private void requireNumbers(double[] row, int index, int skip, int width) {
        if (row.length - skip != width) {
            throw new InvalidInputException(
                    "The matrix \"%s\" has %d entries in row %d but %d in row 1. Make the rows equally long.",
                    file, row.length - skip, index + 1, width);
        }
        for (int j = skip; j < row.length; j++) {
            if (!Double.isFinite(row[j])) {
                throw new InvalidInputException(
                        "The matrix \"%s\" has no number at row %d, column %d. Fill it in.",
                        file, index + 1, j - skip + 1);
            }
        }
    }
}
