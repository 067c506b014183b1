package occam.datasets.xlsx;

import java.io.IOException;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.IntStream;
import javax.xml.stream.XMLStreamException;
import occam.core.InvalidInputException;
import occam.datasets.source.Limits;

/** Streams the rows of a sheet that hold something. A formula gives its saved value, and is itself never read. */
final class SheetRows implements AutoCloseable {
    private static final int MOST_COLUMNS = 16_384;
    private static final int LETTERS = 26;

    /** A cell's row, from 1, and its column, from 0. */
    record Place(int row, int column) {}

    private final String name;
    private final Xml xml;
    private final CellText text;
    private final BitSet uncalculated;
    private final BitSet savedZeros = new BitSet();
    private final BitSet calculated = new BitSet();

    /** By column, the last row of an array formula, which stands only in its first cell. */
    private final Map<Integer, Integer> arrayEnds = new HashMap<>();

    /** The row's cells as fields of delimited text, up to the last that is not empty. */
    final List<String> cells = new ArrayList<>();

    /** The last row of each cell that is merged downwards. The sheet lists them after its rows. */
    final Map<Place, Integer> merged = new HashMap<>();

    private final Map<Integer, Map<String, Integer>> unitCounts = new HashMap<>();
    int number;

    /** The address of the first formula so far that had no saved value, or "". */
    String firstUnsavedFormula = "";

    /** Takes the columns whose formulas' saved values do not count. */
    SheetRows(String name, Xml xml, CellText text, BitSet uncalculated) {
        this.uncalculated = uncalculated;
        this.name = name;
        this.xml = xml;
        this.text = text;
    }

    boolean next() throws XMLStreamException {
        cells.clear();
        while (cells.isEmpty() && xml.next(0)) {
            if (xml.is("row") && xml.depth == 3) { // drawings have rows too, deeper down
                readRow();
            } else if (xml.is("mergeCell")) {
                String[] corners = xml.attribute("ref").split(":", -1);
                int last = row(corners[corners.length - 1]);
                if (last > row(corners[0])) {
                    merged.put(new Place(row(corners[0]), column(corners[0])), last);
                }
            }
        }
        return !cells.isEmpty();
    }

    void put(int column, String cell) {
        while (cells.size() <= column) {
            cells.add("");
        }
        cells.set(column, cell);
    }

    /** Returns the unit that most of a column's stored numbers so far are shown in, or "". */
    String format(int column) {
        return Collections.max(unitCounts.getOrDefault(column, Map.of("", 0)).entrySet(), Map.Entry.comparingByValue())
                .getKey();
    }

    /**
     * Returns the columns whose formulas so far were all saved as 0. A library that cannot calculate saves no value, or saves
     * 0 and asks for a calculation. Some that can calculate ask too, so only these columns are doubted.
     */
    BitSet zeroFormulas() {
        BitSet columns = (BitSet) savedZeros.clone();
        columns.andNot(calculated);
        return columns;
    }

    /** A row or cell without an address follows the one before. */
    private void readRow() throws XMLStreamException {
        String stated = xml.attribute("r");
        number = stated.isEmpty() ? number + 1 : Integer.parseInt(stated);
        int column = -1;
        long length = 0;
        for (int row = xml.depth; xml.next(row); ) {
            if (xml.is("c")) {
                String address = xml.attribute("r");
                column = address.isEmpty() ? column + 1 : column(address);
                if (column >= MOST_COLUMNS) {
                    throw new InvalidInputException(
                            "%s has more columns than the limit of %,d in a workbook. Save the table as CSV.",
                            name, MOST_COLUMNS);
                }
                String cell = readCell(column);
                length += cell.length();
                if (length > Limits.ROW_BYTES) {
                    throw new InvalidInputException(
                            "%s, sheet row %d is longer than the limit of %d MB. Shorten its cells.",
                            name, number, Limits.ROW_BYTES / Limits.MEGABYTE);
                }
                if (!cell.isEmpty()) {
                    put(column, cell);
                }
            }
        }
    }

    private String readCell(int column) throws XMLStreamException {
        String type = xml.attribute("t");
        String style = xml.attribute("s");
        String cell = "";
        boolean formula = !arrayEnds.isEmpty() && number <= arrayEnds.getOrDefault(column, 0);
        boolean saved = false;
        for (int depth = xml.depth; xml.next(depth); ) {
            if (xml.is("f")) {
                formula = true;
                if (xml.attribute("t").equals("array")) {
                    String last = xml.attribute("ref").replaceFirst(".*:", "");
                    IntStream.rangeClosed(column, Math.min(column(last), MOST_COLUMNS))
                            .forEach(each -> arrayEnds.put(each, row(last)));
                }
            } else if (xml.is("is")) {
                cell = CellText.quoted(xml.richText());
                saved = true;
            } else if (xml.is("v") && !(formula && uncalculated.get(column))) {
                String value = xml.text();
                if (formula && !value.isEmpty()) {
                    (value.equals("0") || value.equals("0.0") ? savedZeros : calculated).set(column);
                }
                cell = value.isEmpty() ? cell : text.of(type, style, value);
                saved |= !value.isEmpty() || type.equals("str");
            }
        }
        if (!cell.isEmpty() && cell.charAt(0) != '"') {
            unitCounts.computeIfAbsent(column, first -> new TreeMap<>()).merge(text.unit(style), 1, Integer::sum);
        }
        if (formula && !saved && firstUnsavedFormula.isEmpty()) {
            firstUnsavedFormula = letters(column) + number;
        }
        return cell;
    }

    private static String letters(int column) {
        return column < 0 ? "" : letters(column / LETTERS - 1) + (char) ('A' + column % LETTERS);
    }

    private static int column(String address) {
        int column = 0;
        for (int i = 0; i < address.length() && address.charAt(i) >= 'A' && column <= MOST_COLUMNS; i++) {
            column = LETTERS * column + Character.toUpperCase(address.charAt(i)) - 'A' + 1;
        }
        return column - 1;
    }

    private static int row(String address) {
        return Integer.parseInt("0" + address.replaceAll("\\D", ""));
    }

    @Override
    public void close() throws IOException {
        xml.close();
    }
}
