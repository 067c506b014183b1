package occam.datasets.csv;

import java.io.IOException;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import occam.core.InvalidInputException;
import occam.datasets.grid.CellGrid;
import occam.datasets.grid.Dialect;
import occam.datasets.records.Records;
import occam.datasets.source.Text;

/**
 * Where a table lies in its text.
 *
 * @param names the header's cells, with "" over a column that has no name
 * @param labelRows how many rows between the header and the data are skipped
 * @param strayLabels for each of the first rows that looks like further labels, a cell that shows it
 * @param usualWidth how many cells most rows have
 * @param offset the number of bytes before the first row
 * @param line the number of lines before the first row
 * @param rowBytes about how long a row is
 */
record Shape(
        byte separator,
        List<String> names,
        int labelRows,
        List<Integer> strayLabels,
        int usualWidth,
        int offset,
        int line,
        int rowBytes,
        List<String> warnings) {

    static Shape find(Text text, Dialect dialect) throws IOException {
        Head head = Head.read(text, dialect);
        Outline outline = head.outline();
        Records records = outline.records;
        List<String> names = new ArrayList<>();
        List<String> warnings = new ArrayList<>();
        int firstRow = outline.lines.get(0).record();
        int labelRows = 0;
        List<Integer> strayLabels = List.of();
        if (!dialect.header().orElse(true)) {
            IntStream.range(0, outline.width).mapToObj(CellGrid::byPosition).forEach(names::add);
        } else {
            Heading heading = Heading.of(outline, header(text, head, outline, dialect), dialect);
            LineSketch header = heading.names();
            if (header.record() > firstRow) {
                warnings.add("The column names were found in "
                        + text.place((long) head.skippedLines + records.line(header.record()))
                        + "; what stands above them was skipped.");
            }
            names.addAll(names(text, outline, header));
            labelRows = heading.labels().size();
            strayLabels = dialect.labelRows().isEmpty() ? heading.strayLabels(outline) : strayLabels;
            firstRow = heading.last().record() + 1;
            if (labelRows > 0) {
                int label = heading.labels().get(0).record();
                for (int cell = 1; cell < names.size(); cell++) { // a nameless first column is an index
                    names.set(
                            cell, names.get(cell).isEmpty() ? name(records.word(label, cell), cell) : names.get(cell));
                }
            }
            if (labelRows > 0 && dialect.labelRows().isEmpty()) {
                warnings.add("The " + (labelRows == 1 ? "row" : labelRows + " rows")
                        + " of a survey's labels under the header " + (labelRows == 1 ? "was" : "were") + " skipped.");
            }
        }
        int rowBytes =
                (records.offset(records.size()) - records.offset(firstRow)) / Math.max(1, records.size() - firstRow);
        return new Shape(
                outline.separator,
                names,
                labelRows,
                strayLabels,
                outline.width,
                records.offset(firstRow),
                head.skippedLines + records.line(firstRow),
                rowBytes,
                warnings);
    }

    /** Returns how many cells a row needs to reach the last column with a name. */
    int namedWidth() {
        int width = names.size();
        while (width > 0 && names.get(width - 1).isEmpty()) {
            width--;
        }
        return width;
    }

    private static LineSketch header(Text text, Head head, Outline outline, Dialect dialect) {
        LineSketch first = outline.lines.get(0);
        LineSketch header = dialect.skip().isPresent() ? first : outline.header();
        if (header != null) {
            return header;
        }
        LineSketch full = outline.firstFullLine();
        LineSketch top = full == null ? first : full;
        if (dialect.header().isPresent()) {
            return top;
        }
        throw new InvalidInputException(
                "%s: this looks like data, and no row above it names the columns. Add a header row, or use --header no"
                        + " to call them column_1, column_2 and so on, or --header yes if these are their names.",
                text.at((long) head.skippedLines + outline.records.line(top.record())));
    }

    private static List<String> names(Text text, Outline outline, LineSketch header) {
        List<String> names = new ArrayList<>();
        if (!text.isSheet() && header.width() == outline.width - 1 && hasRowNames(outline, header)) {
            names.add("");
        }
        for (int cell = 0; cell < Math.max(header.width(), text.sheetWidth()); cell++) {
            names.add(name(outline.records.word(header.record(), cell), cell));
        }
        return names;
    }

    /** R writes no name over its row names, so its header is one cell short. So is one whose rows end in a separator. */
    private static boolean hasRowNames(Outline outline, LineSketch header) {
        Records records = outline.records;
        Set<String> seen = new HashSet<>();
        boolean lastIsUsed = false;
        for (LineSketch line : outline.lines) {
            if (line.record() > header.record()) {
                String name = records.word(line.record(), 0);
                boolean likeRowName = records.startsWithQuote(line.record(), 0)
                        || name.equals(Integer.toString(seen.size() + 1))
                        || (line.kind(0) == LineSketch.Kind.WORD && outline.width > 2);
                if (!likeRowName || !seen.add(name)) {
                    return false;
                }
                lastIsUsed |= !records.isEmptyFrom(line.record(), outline.width - 1);
            }
        }
        return lastIsUsed;
    }

    /** Returns a header cell on one line, or "" if it only stands in for a name, as pandas' "Unnamed: 0" does. */
    private static String name(String word, int cell) {
        if ((word.startsWith("Unnamed: ") || word.startsWith("...")) && word.matches("(Unnamed: |\\.{3})[\\d.]+")) {
            return "";
        }
        if (cell == 0 && word.startsWith("# ") && word.indexOf(' ', 2) < 0) {
            return word.substring(2); // numpy writes its header as a comment
        }
        return word.indexOf('\n') < 0 && word.indexOf('\r') < 0 ? word : word.replaceAll("\\s+", " ");
    }
}
